"""Works out a fight, as a suggestion. Players say who really died."""

from collections.abc import Iterator

from companion.engine.board.events import BlowsStruck
from companion.engine.board.keywords import CANT_BLOCK, rule_for
from companion.engine.board.state import Board, Creature
from companion.engine.grid import HOME
from companion.engine.table.state import Table


def blows(board: Board, attacker: Creature, blocker: Creature) -> BlowsStruck | None:
    """None where a number is unknown, or where protection may prevent the damage."""
    pair = (attacker, blocker)
    if any(
        each.power is None or each.toughness is None or "frontier.protection" in _rules(each)
        for each in pair
    ):
        return None
    taken = {attacker.id: 0, blocker.id: 0}
    dead: list[str] = []
    trample = 0
    for first_step in (True, False):
        strikes = [each for each in pair if each.id not in dead and _strikes(each, first_step)]
        for striker in strikes:
            victim = blocker if striker is attacker else attacker
            if striker is blocker and not _hits_back(board, attacker, blocker):
                continue
            power, deadly = max(striker.power or 0, 0), "deathtouch" in striker.keywords
            lethal = max((victim.toughness or 0) - victim.damage - taken[victim.id], 0)
            lethal = 0 if victim.id in dead else min(lethal, 1) if deadly else lethal
            if striker is attacker and tramples_over(board, attacker, blocker):
                trample += max(power - lethal, 0)
                power = min(power, lethal)
            taken[victim.id] += power
            if power >= max(lethal, 1) and victim.id not in dead and _can_die(striker, victim):
                dead.append(victim.id)
    return BlowsStruck(
        to_attacker=taken[attacker.id],
        to_blocker=taken[blocker.id],
        lethal_for=tuple(each.id for each in pair if each.id in dead),
        trample=trample,
    )


def tramples_over(board: Board, attacker: Creature, blocker: Creature) -> bool:
    return "trample" in attacker.keywords and attacker.at in board.grid.nearest_rows[blocker.seat]


def reminders(table: Table, attacker: Creature, blocker: Creature | None) -> Iterator[str]:
    """The rules that bear on this attack, and that the players must apply themselves."""
    if "frontier.attack-alone" in _rules(attacker):
        yield "frontier.attack-alone"
    if blocker is None:
        return
    yield from (
        rule for rule in ("frontier.trample", "frontier.menace") if rule in _rules(attacker)
    )
    if CANT_BLOCK in blocker.keywords:
        yield "frontier.cant-block"
    if "frontier.protection" in _rules(attacker) | _rules(blocker):
        yield "frontier.protection"
    if table.rules.options.evasion and {"fear", "intimidate", "skulk"} & set(blocker.keywords):
        yield "frontier.evasion"


def _rules(creature: Creature) -> set[str | None]:
    return {rule_for(keyword) for keyword in creature.keywords}


def _strikes(creature: Creature, first_step: bool) -> bool:
    if "double strike" in creature.keywords:
        return True
    return first_step == ("first strike" in creature.keywords)


def _hits_back(board: Board, attacker: Creature, blocker: Creature) -> bool:
    if CANT_BLOCK in blocker.keywords:
        return False
    if "menace" not in attacker.keywords:
        return True
    # The nearest row is adjacent to a creature at home, so that creature is adjacent to it.
    return any(
        other.seat == blocker.seat
        and other is not blocker
        and (other.at == blocker.at != HOME or blocker.at in board.reach(other))
        for other in board.creatures.values()
    )


def _can_die(striker: Creature, victim: Creature) -> bool:
    shrinks = {"infect", "wither"} & set(striker.keywords) and "deathtouch" not in striker.keywords
    return "indestructible" not in victim.keywords or bool(shrinks)
