"""Each format in a minute: the first sentence of the rules that a newcomer needs."""

from dataclasses import replace

from companion.rulebook import Format, HouseRules, Wording, wording

_STEPS = {
    "tower": {
        "Set up": ("tower.shared-library", "tower.life", "tower.opening-hand"),
        "The draft": ("tower.draft-zone", "tower.draft-size", "tower.draw-step", "tower.refill"),
        "Mana": ("tower.land", "tower.land-drop"),
        "Shared cards": ("tower.shared-graveyard", "tower.owner"),
        "The end": ("table.losing",),
    },
    "frontier": {
        "Set up": ("frontier.setup", "frontier.life"),
        "Mana": ("frontier.control", "frontier.land-mana", "frontier.scout", "frontier.harvest"),
        "Creatures": ("frontier.summon", "frontier.move", "frontier.move-timing"),
        "Attacks": ("frontier.attack-target", "frontier.attack-player"),
    },
    "frontier-tower": {
        "Set up": (
            "frontier-tower.setup",
            "tower.shared-library",
            "tower.life",
            "tower.opening-hand",
        ),
        "Your turn": ("tower.draw-step", "frontier.summon", "frontier.move"),
        "Mana": ("frontier.control", "frontier.land-mana", "frontier.scout"),
        "Attacks": ("frontier.attack-target", "frontier.attack-player"),
    },
}
# Without these later sentences, nobody would have a board or a first creature.
_SENTENCES = {"frontier.setup": (0, -2), "frontier-tower.setup": (1,)}


def how_to_play(format_: Format, table: HouseRules) -> dict[str, list[Wording]]:
    """Headings, each with its rules cut down to what must be said."""
    table = replace(table, format=format_)
    return {
        heading: [_shortened(rule, table) for each in rules for rule in _for_table(each, table)]
        for heading, rules in _STEPS[format_.key].items()
    }


def _for_table(rule_id: str, table: HouseRules) -> list[str]:
    """A set-up rule is followed by those that change it at this table."""
    if not rule_id.endswith(".setup"):
        return [rule_id]
    changes = {
        "frontier.multiplayer": (table.players or 2) > 2,
        "frontier.terrain-map": table.options.terrain == "map",
    }
    return [rule_id, *(other for other, applies in changes.items() if applies)]


def _shortened(rule_id: str, table: HouseRules) -> Wording:
    worded = wording(rule_id, table).without_asides()
    kept = tuple(worded.clauses[index] for index in _SENTENCES.get(rule_id, (0,)))
    return replace(worded, clauses=kept)
