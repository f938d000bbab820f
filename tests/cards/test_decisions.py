import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.cards import decisions, files
from companion.cards.decisions import DecisionFile
from companion.errors import BadInputError

# Files like this one are on people's disks, so every later version must read it.
VERSION_1 = {
    "version": 1,
    "approved_art": ["Sol Ring"],
    "same_character": [["Ash", "Bog", "Cub"]],
    "different_characters": [["Doe", "Elk"]],
}


def stored(data, content, encoding="utf-8"):
    saved = DecisionFile(data)
    saved.path.parent.mkdir(parents=True)
    saved.path.write_text(content, encoding=encoding)
    return saved


def verdict(saved, *names):
    return saved.verdicts().get(frozenset(names))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_edited_file_is_read_and_keeps_unknown_fields(data_folder, encoding):
    saved = stored(data_folder, json.dumps({**VERSION_1, "note": "mine"}), encoding)
    saved.change(lambda each: each.approve(["Fog", "SOL RING"]))
    expected = {**VERSION_1, "approved_art": ["Fog", "Sol Ring"], "note": "mine"}
    assert json.loads(saved.path.read_bytes()) == expected


def test_settling_two_cards_keeps_what_was_said_of_the_others(data_folder):
    saved = stored(data_folder, json.dumps(VERSION_1))
    saved.change(lambda each: each.settle(["Ash", "Bog"], "different"))
    saved.change(lambda each: each.settle(["Elk", "Doe"], None))
    assert verdict(saved, "ash", "bog") == "different"
    assert verdict(saved, "ash", "cub") == verdict(saved, "bog", "cub") == "same"
    assert verdict(saved, "doe", "elk") is None


def test_a_playgroup_starts_from_the_hosts_exceptions_and_cannot_change_them(data_folder):
    host, table = stored(data_folder, json.dumps(VERSION_1)), DecisionFile(data_folder, "a" * 16)
    table.change(lambda each: each.settle(["Doe", "Elk"], "same"))
    assert (verdict(table, "ash", "bog"), verdict(table, "doe", "elk")) == ("same", "same")
    assert verdict(host, "doe", "elk") == "different"
    assert table.read().approved_art == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"approved_art": ["Fog",', "host.json.*line 1"), ('{"version": 2}', "newer")],
)
def test_a_file_that_cannot_be_used_is_never_overwritten(data_folder, content, cause):
    saved = stored(data_folder, content)
    with pytest.raises(BadInputError, match=cause):
        saved.change(lambda each: each.approve(["Sol Ring"]))
    assert saved.path.read_text() == content
    assert DecisionFile(data_folder, "a" * 16).verdicts() == decisions.shipped_verdicts()


def test_a_full_disk_loses_nothing(data_folder, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    saved = stored(data_folder, json.dumps(VERSION_1))
    monkeypatch.setattr(files.os, "fsync", fail)
    with pytest.raises(BadInputError, match="No space"):
        saved.change(lambda each: each.approve(["Fog"]))
    assert saved.read().model_dump() == VERSION_1


def test_approvals_at_the_same_moment_are_all_kept(data_folder):
    def approve(number):
        DecisionFile(data_folder).change(lambda each: each.approve([f"Card {number}"]))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(approve, range(18)))
    assert len(DecisionFile(data_folder).read().approved_art) == 18


def test_a_full_server_still_serves_the_playgroups_that_it_has(data_folder, monkeypatch):
    monkeypatch.setattr(decisions, "MOST_PLAYGROUPS", 1)
    first, second = (DecisionFile(data_folder, letter * 16) for letter in "ab")
    first.change(lambda each: each.approve(["Fog"]))
    with pytest.raises(BadInputError, match="no room"):
        second.change(lambda each: each.approve(["Fog"]))
    with pytest.raises(BadInputError, match="all it can"):
        first.change(lambda each: each.approve([f"{n:0200}" for n in range(2000)]))
    assert first.change(lambda each: each.approve(["Opt"])).approved_art == ["Fog", "Opt"]
