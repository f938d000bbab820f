/** Catch up: makes the board match the table, and asks no questions. */

import { newId } from "../lib/storage.js";
import { explain } from "../table/send.js";
import { withCreature } from "./chooser.js";
import { openCreature } from "./creature.js";
import { leaveKey } from "./dock.js";
import { lookOf, PLACES } from "./glyphs.js";
import { creatureIn, HOME, named, seatAt, spotOf, standingOn } from "./spots.js";

/** @import { Command, Creature } from "../lib/types.js" */
/** @import { Hand, Key, Tool, Toolmaker } from "./hand.js" */

const BRUSHES = {
  drag: { label: "Drag", art: "move", caption: "drag anything anywhere" },
  add: { label: "Add", art: "plus", caption: "" },
  remove: { label: "Remove", art: "remove", caption: "touch creatures to remove them" },
  flip: { label: "Flip", art: "flip", caption: "touch lands to turn them over" },
  tap: { label: "Tap", art: "tap", caption: "touch to tap or untap" },
  barren: { label: "Barren", art: "barren", caption: "touch lands that are gone or back" },
};

/** @typedef {keyof typeof BRUSHES} Brush */

/**
 * Sends corrections that undo as one.
 * @param {Hand} hand
 * @param {...Command} commands
 */
async function correct(hand, ...commands) {
  const extras = commands.length > 1 ? { group: newId() } : {};
  for (const command of commands) {
    const error = await hand.game.request(command, extras);
    if (error) return explain(error);
  }
}

/**
 * A creature that is in the way swaps with it, and another player's home row takes control of it.
 * @param {Hand} hand
 * @param {Creature} creature
 * @param {string} spot
 */
function put(hand, creature, spot) {
  /** @type {(who: Creature, at: string) => Command} */
  const place = ({ id }, at) => ({ type: "place", creature: id, at });
  const seat = seatAt(spot);
  const other = standingOn(hand.board, spot).find((each) => each.place === creature.place);
  const commands = [place(creature, named(spot))];
  if (seat === null && other) {
    commands.unshift(place(other, HOME));
    if (creature.at !== HOME) commands.push(place(other, creature.at));
  } else if (seat !== null && seat !== creature.seat) {
    commands.push({ type: "change_control", creature: creature.id, seat });
  }
  return correct(hand, ...commands);
}

/**
 * @param {Brush} [brush]
 * @param {string | null} [heldId]
 * @returns {Toolmaker}
 */
export function catchingUp(brush = "drag", heldId = null) {
  return (hand) => {
    const held = creatureIn(hand.board, heldId);
    /** @type {Key[]} */
    const keys = Object.entries(BRUSHES).map(([name, { label, art }]) => ({
      label,
      art,
      pressed: name === brush,
      act: () =>
        hand.use(
          name === "add"
            ? adding(hand.game.view.turn.seat)
            : catchingUp(/** @type {Brush} */ (name)),
        ),
    }));
    if (held) {
      keys[0] = { label: "Details", art: lookOf(held), act: () => openCreature(hand, held.id) };
    }

    /** @param {string | null} spot */
    function drop(spot) {
      if (!held || spot === null || spot === spotOf(held)) return hand.use(catchingUp(brush));
      hand.expect(held.id, spot, () => {
        hand.use(catchingUp(brush));
        return put(hand, held, spot);
      });
    }

    return {
      ...always(hand, brush),
      creature: held?.id,
      caption: `Catch up: ${held ? `put ${held.label} anywhere` : BRUSHES[brush].caption}`,
      keys: [...keys, leaveKey(hand, "Done")],
      drop,
      tap: (spot, hit) => (held ? drop(spot) : paint(hand, brush, spot, hit)),
    };
  };
}

/**
 * @param {Hand} hand
 * @param {Brush} brush
 * @returns {Pick<Tool, "lasting" | "lift" | "add">}
 */
function always(hand, brush) {
  return {
    lasting: true,
    lift: ({ id }) => hand.use(catchingUp(brush, id)),
    add: (seat) => hand.use(adding(seat)),
  };
}

/**
 * @param {Hand} hand
 * @param {Brush} brush
 * @param {string} spot
 * @param {Creature} [hit]
 */
function paint(hand, brush, spot, hit) {
  const square = hand.board.squares[spot];
  const land = spot;
  if (brush === "drag") {
    withCreature(hand, spot, hit, ({ id }) => hand.use(catchingUp(brush, id)));
  } else if (brush === "remove") {
    withCreature(hand, spot, hit, ({ id }) => correct(hand, { type: "remove", creature: id }));
  } else if (brush === "tap" && standingOn(hand.board, spot).length) {
    withCreature(hand, spot, hit, ({ id, tapped }) =>
      correct(hand, { type: "tap", creature: id, tapped: !tapped }),
    );
  } else if (!square) return;
  else if (brush === "tap") correct(hand, { type: "tap_land", land, tapped: !square.tapped });
  else if (brush === "barren" && !square.barren) correct(hand, { type: "destroy_land", land });
  else correct(hand, { type: "flip_land", land, revealed: !square.revealed });
}

/**
 * @param {number} seat
 * @param {number} [kind] which of the four places
 * @returns {Toolmaker}
 */
function adding(seat, kind = 0) {
  return (hand) => {
    const { game } = hand;
    const playing = game.view.order.filter((each) => !game.view.players[each].out);
    const next = playing[(playing.indexOf(seat) + 1) % playing.length];
    return {
      ...always(hand, "drag"),
      caption: `Catch up: touch where ${game.name(seat)} has a creature`,
      keys: [
        {
          label: game.name(seat),
          spoken: `For ${game.name(seat)}: change player`,
          art: "seats",
          act: () => hand.use(adding(next, kind)),
        },
        ...PLACES.map(({ place, label }, index) => ({
          label: index === 3 ? "Both" : label,
          art: { seat, place },
          pressed: index === kind,
          act: () => hand.use(adding(seat, index)),
        })),
        { label: "Back", art: "back", act: () => hand.use(catchingUp()) },
        leaveKey(hand, "Done"),
      ],
      tap(spot) {
        const { keywords } = PLACES[kind];
        correct(hand, { type: "add", seat: seatAt(spot) ?? seat, at: named(spot), keywords });
      },
    };
  };
}
