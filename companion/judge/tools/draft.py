"""The draft for our table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import gcd

from companion.engine import Pick, draft_rotation
from companion.judge.tools.findings import Finding
from companion.rulebook import OPTIONS, HouseRules, draft_size_for


@dataclass(frozen=True, slots=True)
class Plan:
    """The sets until the pattern repeats. `when` names the dead_seat option, if it matters."""

    size: int
    sets: tuple[tuple[Pick, ...], ...]
    when: str | None = None


def draft_for(
    order: Sequence[int], out: Collection[int], size: int | None, table: HouseRules
) -> tuple[Finding, tuple[Plan, ...]]:
    """The answer, this table's plan, and then the other option's if that differs.

    `order` is the seats in turn order, from the one that opens a set. `size` is a chosen size.
    """
    playing = [seat for seat in order if seat not in out]
    if len(playing) < 2:
        details = ("A draft needs two players who are still in.",)
        return Finding("open", "That game is over.", details, ("table.turns",)), ()
    size = size or draft_size_for(len(order))
    rules = ("tower.draft-size", "tower.draft-order", "tower.refill")
    if len(playing) == len(order):
        plan = _plan(order, (), size)
        return Finding("fact", f"Sets of {size} cards.", _remarks(plan, order), rules), (plan,)

    labels = OPTIONS["dead_seat"].choices
    plans = (
        _plan(order, out, size, labels["exile"]),
        _plan(playing, (), draft_size_for(len(playing)), labels["resize"]),
    )
    if table.options.dead_seat == "resize":
        plans = plans[::-1]
        headline = f"Sets of {plans[0].size} cards, from the next refill."
        details = ("Until then, an empty seat exiles a random card in place of its pick.",)
        return Finding("fact", headline, details, ("tower.dead-seat", *rules)), plans
    remarks = (
        "An empty seat exiles a random card in place of its pick.",
        *_remarks(plans[0], order),
    )
    return Finding(
        "fact", f"Still sets of {size} cards.", remarks, ("tower.dead-seat", *rules)
    ), plans


def _plan(order: Sequence[int], out: Collection[int], size: int, when: str | None = None) -> Plan:
    empty = [index for index, seat in enumerate(order) if seat in out]
    rotation = draft_rotation(len(order), size, empty, sets=len(order) // gcd(size, len(order)))
    sets = tuple(tuple(Pick(order[pick.seat], pick.exile) for pick in each) for each in rotation)
    return Plan(size, sets, when)


def _remarks(plan: Plan, order: Sequence[int]) -> tuple[str, ...]:
    first_set = plan.sets[0]
    if first_set[0].seat == first_set[-1].seat:
        return ("Whoever opens a set also gets its last card.",)
    return (
        "With this size, a set's opener does not get its last card. "
        f"{len(order)} players usually use {draft_size_for(len(order))}.",
    )
