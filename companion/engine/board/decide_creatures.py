"""Turns a command about a creature into events."""

from collections.abc import Iterator
from typing import Literal

from companion.engine.board import combat, objections
from companion.engine.board import commands as do
from companion.engine.board import events as did
from companion.engine.board.keywords import KEYWORDS_A_CREATURE, PLACE_NAMES, place_for
from companion.engine.board.state import Board, creature_id
from companion.engine.grid import HOME
from companion.engine.messages import MalformedError, OutdatedError, Refusal, against, impossible
from companion.engine.table.events import LifeChanged
from companion.engine.table.state import Table
from companion.text import listed

CREATURES = 300

Outcome = Iterator[did.BoardEvent | LifeChanged | Refusal]


def decide(board: Board, table: Table, command: do.CreatureCommand) -> Outcome:
    match command:
        case do.Summon():
            yield from _enter(board, table, command, command.at or HOME, "summoned")
            yield from _to_arriving(board, command)
        case do.Add(at=at):
            yield from _enter(board, table, command, at, "added")
        case do.Settle(seat=seat):
            settler = do.Newcomer(seat=seat, name="Settler", power=1, toughness=1)
            yield from _enter(board, table, settler, HOME, "settled")
            yield from _to_settling(board, table, seat)
        case do.Move(to=to):
            board.check_spot(to)
            creature = board.creature(command.creature)
            yield from objections.to_moving(board, table, creature)
            yield from objections.to_moving_to(board, table, creature, to)
            yield did.Moved(creature=creature.id, to=to)
        case do.Scout(land=land):
            board.land(land)
            creature = board.creature(command.creature)
            yield from objections.to_tapping(table, creature)
            yield from objections.to_scouting(board, table, creature, land)
            yield did.Scouted(creature=creature.id, land=land)
        case do.Harvest(land=land):
            board.land(land)
            creature = board.creature(command.creature)
            yield from objections.to_tapping(table, creature)
            yield from objections.to_harvesting(board, table, creature, land)
            yield did.Harvested(creature=creature.id, land=land)
        case do.Attack():
            yield from _attack(board, table, command)
        case do.EndFight():
            yield from _end_fight(board, command)
        case do.Place(at=at):
            board.check_spot(at)
            creature = board.creature(command.creature)
            yield from objections.to_standing(board, table, at, creature.place, creature)
            yield did.Placed(creature=creature.id, at=at)
        case do.Remove():
            yield did.Removed(creature=board.creature(command.creature).id)
        case do.Tap(tapped=tapped):
            yield did.Tapped(creature=board.creature(command.creature).id, tapped=tapped)
        case do.SetSick(sick=sick):
            yield did.SicknessSet(creature=board.creature(command.creature).id, sick=sick)
        case do.NameCreature():
            board.creature(command.creature)
            yield did.CreatureNamed(**command.model_dump(exclude={"type"}))
        case do.ChangeKeywords():
            yield from _change_keywords(board, table, command)
        case do.ChangeControl(seat=seat):
            table.still_in(seat)
            creature = board.creature(command.creature)
            if creature.seat == seat:
                raise OutdatedError(f"{table.name(seat)} already controls that creature.")
            yield did.ControlChanged(
                creature=creature.id, seat=seat, number=board.free_number(seat)
            )


def _enter(
    board: Board,
    table: Table,
    newcomer: do.Newcomer,
    at: str,
    how: Literal["summoned", "added", "settled"],
) -> Outcome:
    seat = table.still_in(newcomer.seat).seat
    board.check_spot(at)
    if len(board.creatures) >= CREATURES:
        raise MalformedError(f"The board holds {CREATURES} creatures at most. Remove one first.")
    yield from objections.to_standing(board, table, at, place_for(newcomer.keywords))
    yield did.CreatureEntered(
        how=how,
        creature=creature_id(seat, board.entered[seat] + 1),
        seat=seat,
        number=board.free_number(seat),
        at=at,
        keywords=newcomer.keywords,
        name=newcomer.name or "",
        power=newcomer.power,
        toughness=newcomer.toughness,
    )


def _to_arriving(board: Board, summon: do.Summon) -> Outcome:
    source, at = summon.source, summon.at or HOME
    if source is None:
        if at != HOME:
            yield against("frontier.summon", f"A cast creature enters at home, not on {at}.")
        return
    if source == HOME or source in board.lands:
        beside = board.grid.reach(source, summon.seat)
    else:
        beside = board.reach(board.creature(source))
    if at != HOME and at not in beside:
        yield against("frontier.enter-by-effect", f"{at} is not next to what makes the creature.")


def _to_settling(board: Board, table: Table, seat: int) -> Outcome:
    if not table.rules.options.settler:
        yield against("frontier.settler", "This table plays without settlers.")
    elif seat != table.turn.seat:
        yield against("frontier.settler", f"It is not {table.name(seat)}'s upkeep.")
    elif not board.settler_due:
        yield against("frontier.settler", f"{table.name(seat)} is not owed a settler this turn.")


def _attack(board: Board, table: Table, attack: do.Attack) -> Outcome:
    if (attack.blocker is None) == (attack.player is None):
        raise MalformedError("An attack needs either a blocker or a player.")
    if attack.blocker and attack.damage:
        raise MalformedError("Only an attack on a player takes damage. For trample, use end_fight.")
    blocker = board.creature(attack.blocker) if attack.blocker else None
    seat = blocker.seat if blocker else table.still_in(attack.player or 0).seat
    attacker = board.creature(attack.creature)
    yield from objections.to_attacking(table, attacker)
    if blocker:
        yield from objections.to_attacking_creature(board, table, attacker, blocker)
    else:
        yield from objections.to_attacking_player(board, table, attacker, seat)
    tapped = attacker.tapped or "vigilance" not in attacker.keywords
    yield did.Attacked(creature=attacker.id, blocker=attack.blocker, player=seat, tapped=tapped)
    if blocker and (blows := combat.blows(board, attacker, blocker)):
        yield blows
    if attack.damage:
        yield LifeChanged(seat=seat, delta=-attack.damage)


def _end_fight(board: Board, command: do.EndFight) -> Outcome:
    fight = board.fight
    if fight is None or fight.attacker != command.creature:
        raise OutdatedError("That fight is already over.")
    if not set(command.dead) <= {fight.attacker, fight.blocker}:
        raise MalformedError("Only the attacker and the blocker can die in a fight.")
    if command.trample:
        attacker = board.creatures[fight.attacker]
        if not fight.blocker or not combat.tramples_over(
            board, attacker, board.creatures[fight.blocker]
        ):
            yield against("frontier.trample", "It has no trample, or is not on the nearest row.")
    yield did.FightEnded(dead=tuple(dict.fromkeys(command.dead)))
    if command.trample:
        yield LifeChanged(seat=fight.player, delta=-command.trample)


def _change_keywords(board: Board, table: Table, command: do.ChangeKeywords) -> Outcome:
    if command.bump_to:
        board.check_spot(command.bump_to)
    creature = board.creature(command.creature)
    gained = tuple(each for each in command.gain if each not in creature.keywords)
    lost = tuple(k for k in command.lose if k in creature.keywords and k not in command.gain)
    keywords = {*creature.keywords, *gained} - set(lost)
    if len(keywords) > KEYWORDS_A_CREATURE:
        raise MalformedError(f"A creature can have {KEYWORDS_A_CREATURE} keywords at most.")
    place, to = place_for(keywords), None
    if board.occupant(creature.at, place) not in (None, creature):
        fits = [each for each in board.reach(creature) if not board.occupant(each, place)]
        choices = tuple(fits) or (HOME,)
        to = command.bump_to or choices[0]
        where = (
            f"The {PLACE_NAMES[place]} place on {creature.at} is taken, "
            f"so {creature.label(table)} is bumped to {listed(choices, 'or')}."
        )
        yield from objections.to_standing(board, table, to, place, creature)
        if command.bump_to is None and len(choices) > 1:
            yield impossible("frontier.place-change", where, choices)
        elif to not in choices:
            yield against("frontier.place-change", where)
    yield did.KeywordsChanged(creature=creature.id, gained=gained, lost=lost, bumped_to=to)
