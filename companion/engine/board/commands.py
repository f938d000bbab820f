"""What players can do on the board."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from companion.engine.board.keywords import Keywords
from companion.engine.board.state import Terrain
from companion.engine.messages import Amount, Message, Name, Seat

CreatureId = Annotated[str, Field(min_length=1, max_length=64)]
Square = Annotated[str, Field(min_length=1, max_length=8)]
Stat = Annotated[int, Field(strict=True, ge=-999, le=9999)] | None


class Newcomer(Message):
    seat: Seat
    keywords: Keywords = ()
    name: Name | None = None
    power: Stat = None
    toughness: Stat = None


class Summon(Newcomer):
    """`source` is the permanent that makes it: a creature's id, a land's square, or "home"."""

    type: Literal["summon"] = "summon"
    source: CreatureId | None = None
    at: Square | None = None


class Add(Newcomer):
    """A correction: a creature that has been there since before this turn."""

    type: Literal["add"] = "add"
    at: Square


class Settle(Message):
    type: Literal["settle"] = "settle"
    seat: Seat


class Move(Message):
    type: Literal["move"] = "move"
    creature: CreatureId
    to: Square


class Scout(Message):
    type: Literal["scout"] = "scout"
    creature: CreatureId
    land: Square


class Harvest(Message):
    type: Literal["harvest"] = "harvest"
    creature: CreatureId
    land: Square


class Attack(Message):
    type: Literal["attack"] = "attack"
    creature: CreatureId
    blocker: CreatureId | None = None
    player: Seat | None = None
    damage: Amount | None = None


class EndFight(Message):
    """`trample` is the damage that reaches the blocker's controller."""

    type: Literal["end_fight"] = "end_fight"
    creature: CreatureId
    dead: Annotated[tuple[CreatureId, ...], Field(max_length=2)] = ()
    trample: Amount = 0


class Place(Message):
    type: Literal["place"] = "place"
    creature: CreatureId
    at: Square


class Remove(Message):
    type: Literal["remove"] = "remove"
    creature: CreatureId


class Tap(Message):
    type: Literal["tap"] = "tap"
    creature: CreatureId
    tapped: StrictBool = True


class SetSick(Message):
    type: Literal["set_sick"] = "set_sick"
    creature: CreatureId
    sick: StrictBool


class NameCreature(Message):
    """Sets all three, so one that is left out becomes unknown."""

    type: Literal["name_creature"] = "name_creature"
    creature: CreatureId
    name: Name = ""
    power: Stat = None
    toughness: Stat = None


class ChangeKeywords(Message):
    """`bump_to` is where it goes if its new place is taken."""

    type: Literal["change_keywords"] = "change_keywords"
    creature: CreatureId
    gain: Keywords = ()
    lose: Keywords = ()
    bump_to: Square | None = None


class ChangeControl(Message):
    type: Literal["change_control"] = "change_control"
    creature: CreatureId
    seat: Seat


class TapLand(Message):
    type: Literal["tap_land"] = "tap_land"
    land: Square
    tapped: StrictBool = True


class FlipLand(Message):
    """A correction, which also gives a barren square its land back."""

    type: Literal["flip_land"] = "flip_land"
    land: Square
    revealed: StrictBool = True


class SearchLands(Message):
    type: Literal["search_lands"] = "search_lands"
    lands: Annotated[tuple[Square, ...], Field(min_length=1, max_length=60)]


class NoteTerrain(Message):
    type: Literal["note_terrain"] = "note_terrain"
    land: Square
    terrain: Terrain | None


class DestroyLand(Message):
    type: Literal["destroy_land"] = "destroy_land"
    land: Square


class PlayLand(Message):
    """With no `terrain`, a map deals one at random, and a real card stays unknown."""

    type: Literal["play_land"] = "play_land"
    land: Square
    terrain: Terrain | None = None


class ShowMap(Message):
    type: Literal["show_map"] = "show_map"


CreatureCommand = (
    Summon
    | Add
    | Settle
    | Move
    | Scout
    | Harvest
    | Attack
    | EndFight
    | Place
    | Remove
    | Tap
    | SetSick
    | NameCreature
    | ChangeKeywords
    | ChangeControl
)
LandCommand = TapLand | FlipLand | SearchLands | NoteTerrain | DestroyLand | PlayLand | ShowMap
