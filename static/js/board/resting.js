/** The board when nothing is selected. */

import { acting } from "./acting.js";
import { catchingUp } from "./catch-up.js";
import { withCreature } from "./chooser.js";
import { PLACES } from "./glyphs.js";
import { onLand, tappingLands } from "./lands.js";
import { openBoardMenu } from "./menu.js";
import { seatAt, standingOn } from "./spots.js";

/** @import { Creature } from "../lib/types.js" */
/** @import { Hand, Key, Tool } from "./hand.js" */

/**
 * @param {Hand} hand
 * @returns {Tool}
 */
export function resting(hand) {
  const { board, game } = hand;
  const { seat } = game.view.turn;
  const summons = PLACES.slice(0, 3).map(({ place, label, keywords }, index) => ({
    label: index ? label : "Summon",
    spoken: `Summon ${index ? `with ${place} ` : ""}for ${game.name(seat)}`,
    art: { seat, place },
    act: () => hand.finish({ type: "summon", seat, keywords }),
  }));
  /** @type {Key} */
  const fourth =
    board.fight?.blocker && hand.putAside
      ? { label: "Fight", art: "attack", style: "primary", act: () => hand.setAside("") }
      : { label: "Tap lands", art: "tap", act: () => hand.use(tappingLands) };
  return {
    calm: true,
    caption: board.setting_up ? "Drag tokens to their starting lands" : "",
    keys: [
      ...summons,
      fourth,
      { label: "Catch up", art: "catch-up", act: () => hand.use(catchingUp()) },
      { label: "Rotate", spoken: "Rotate the board", art: "rotate", act: () => hand.rotate() },
      { label: "More", spoken: "More on the board", art: "more", act: () => openBoardMenu(hand) },
    ],
    tap: (spot, hit) => select(hand, spot, hit),
    lift: ({ id }) => hand.use(acting(id)),
  };
}

/**
 * Selects a creature on the spot, or else its land.
 * @param {Hand} hand
 * @param {string} spot
 * @param {Creature} [hit]
 */
export function select(hand, spot, hit) {
  if (standingOn(hand.board, spot).length) {
    withCreature(hand, spot, hit, ({ id }) => hand.use(acting(id)));
  } else hand.use(seatAt(spot) === null ? onLand(spot) : null);
}
