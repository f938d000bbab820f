"""A tiny edition in the layout of the Comprehensive Rules, with wording of our own."""

TEXT = """\
Magic: The Gathering Comprehensive Rules

These rules are effective as of March 3, 2023.

Contents

1. Game Concepts
100. General
7. Additional Rules
702. Keyword Abilities
Glossary
Credits

1. Game Concepts

100. General

100.1. These sample rules are for a café’s game — two players or more.

100.2. When a Saga reaches its final chapter, its controller sacrifices it.
Example: A Saga with three chapters has three lore counters.

7. Additional Rules

702. Keyword Abilities

702.19. Trample

702.19a Trample is a static ability.

702.19b Spare damage from a trampler may go to the player. See rule 100.1.

702.31. Horsemanship

702.31a Horsemanship is an evasion ability.

702.31b Only a rider can block a creature with “horsemanship.”

Glossary

Land
A card type. One is played from the hand in each turn.

Legend Rule
Of two legends with one name, a player keeps only one.

Mulligan
A new hand of seven, with one card put back each time.

Stack
1. A zone.
2. The place where spells wait for a reply.

Weather
A thing that no player controls.

Credits

Nobody.
"""
