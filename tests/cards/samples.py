"""A few cards in MTGJSON's shape. The names are real, and the text is made up for the tests."""

import json

from companion.cards import update_index


def card(name, type_line, cost="", sets="RAV", text="", **more):
    return {
        "name": name,
        "layout": "normal",
        "type": type_line,
        "manaCost": cost,
        "colors": [colour for colour in "WUBRG" if colour in cost],
        "printings": sets.split(),
        "text": text,
        **({"power": "3", "toughness": "2"} if "Creature" in type_line else {}),
        **more,
    }


def two_faced(layout, *faces):
    name = " // ".join(face["name"] for face in faces)
    return [
        {**face, "name": name, "faceName": face["name"], "side": side, "layout": layout}
        for side, face in zip("ab", faces, strict=True)
    ]


FACES = [
    card("Watchwolf", "Creature — Wolf", "{G}{W}", foreignData=[{"name": "Wachwolf"}]),
    card("Lightning Helix", "Instant", "{R}{W}", "RAV MMA", rulings=[{"text": "It is quick."}]),
    card("Putrefy", "Instant", "{1}{B}{G}"),
    card("Healer's Hawk", "Creature — Bird", "{W}", "GRN", "Flying\nLifelink (It heals.)"),
    card("Hawkeater Moth", "Creature — Insect", "{3}{G}", "USG", "Flying, shroud"),
    card("Lim-Dûl's Vault", "Instant", "{U}{B}", "ALL"),
    card("Aether Vial", "Artifact", "{1}", "DST"),
    card("Sol Ring", "Artifact", "{1}", "LEA MKC"),
    card("Copy Catchers", "Creature — Faerie", "{1}{U}", "MKC"),
    card("Forest", "Basic Land — Forest", sets="LEA RAV"),
    card("Ral Zarek", "Legendary Planeswalker — Ral", "{2}{U}{R}", "DGM"),
    card("Prime Speaker Zegana", "Legendary Creature — Merfolk", "{2}{G}{G}{U}{U}", "GTC"),
    card("Zegana, Utopian Speaker", "Legendary Creature — Merfolk", "{2}{G}{U}", "RNA"),
    card("Prime Speaker Vannifar", "Legendary Creature — Elf", "{2}{G}{U}", "RNA"),
    card("Rakdos, Lord of Riots", "Legendary Creature — Demon", "{B}{B}{R}{R}", "RTR"),
    card("Rakdos Cackler", "Creature — Devil", "{B/R}", "RTR"),
    card("Fblthp, the Lost", "Legendary Creature — Homunculus", "{1}{U}", "WAR"),
    card("Kodama of the East Tree", "Legendary Creature — Spirit", "{4}{G}{G}", "RAV"),
    card("Kodama of the West Tree", "Legendary Creature — Spirit", "{2}{G}", "RAV"),
    card("Autochthon Wurm", "Creature — Wurm", "{10}{G}{G}{G}{W}{W}"),
    card("Hazmat Suit (Used)", "Enchantment — Aura", "{3}{B}", "UST"),
    card("Doubling Cube", "Artifact", "{2}", "5DN"),
    *(card(name, "Instant", "{W}", "LEA") for name in ("Exile", "Fog", "Last Word", "Consider")),
    *(card(name, "Sorcery", "{G}", "LEA") for name in ("Harvest", "Flying", "Home Row")),
    card("Wonder", "Creature — Incarnation", "{3}{U}", "JUD"),
    *two_faced(
        "split", card("Far", "Instant", "{1}{U}", "DGM"), card("Away", "Instant", "{2}{B}", "DGM")
    ),
    *two_faced(
        "transform",
        card("Delver of Secrets", "Creature — Human", "{U}", "ISD", power="1", toughness="1"),
        card("Insectile Aberration", "Creature — Insect", "", "ISD", "Flying", keywords=["Flying"]),
    ),
    *two_faced(
        "modal_dfc",
        card("Valki, God of Lies", "Legendary Creature — God", "{1}{B}", "KHM"),
        card("Tibalt, Cosmic Impostor", "Legendary Planeswalker — Tibalt", "{5}{B}{R}", "KHM"),
    ),
]


def atomic(faces=FACES):
    data = {}
    for face in faces:
        data.setdefault(face["name"], []).append(face)
    return json.dumps({"meta": {"version": "test"}, "data": data}).encode()


def install_index(data, content=None):
    source = data.with_name("cards.json")
    source.write_bytes(content or atomic())
    return update_index(data, [source])
