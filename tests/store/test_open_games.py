"""Games in memory."""

from companion.store import export_game, import_game, open_games
from tests.store.conftest import play, start


def test_an_idle_game_makes_room_and_comes_back_as_it_was(store, game, monkeypatch):
    monkeypatch.setattr(open_games, "_IDLE_SECONDS", -1)
    monkeypatch.setattr(open_games, "_KEPT_ENTRIES", 1)
    view = store.view(game)
    with store.open_games.using(game) as held:
        pass
    store.view(start(store))
    with store.open_games.using(game) as again:
        assert again is not held
    assert store.view(game) == view


def test_a_game_that_another_process_replaced_is_read_afresh(store, game, data_folder):
    other = type(store)(data_folder)
    earlier, view = export_game(store, game), store.view(game)
    play(store, game, "change_life", seat=0, delta=5)
    other.delete(game)
    import_game(other, earlier)
    other.close()
    assert store.view(game) == view
