/** An attack on a player, and how much it deals. */

import { button, el } from "../lib/dom.js";
import { keypad } from "../table/keypad.js";
import { openSheet } from "../table/sheet.js";
import { lookOf, piece } from "./glyphs.js";
import { creatureWords } from "./words.js";

/** @import { Creature } from "../lib/types.js" */
/** @import { Hand } from "./hand.js" */

const QUICK = 10;

/**
 * @param {Hand} hand
 * @param {Creature} creature
 * @param {number} player
 */
export function openDamage(hand, creature, player) {
  /** @param {number} damage */
  function deal(damage) {
    sheet.close();
    hand.finish({ type: "attack", creature: creature.id, player, damage });
  }

  const { power } = creature;
  const amounts = Array.from({ length: QUICK }, (_, damage) =>
    button(`${damage}`, () => deal(damage), { "aria-label": `${damage} damage` }),
  );
  const sheet = openSheet(
    `Damage to ${hand.game.name(player)}`,
    el("p", { class: "row about" }, piece(lookOf(creature)), creatureWords(creature)),
    el("div", { class: "amounts" }, amounts),
    el("details", {}, el("summary", {}, "More damage"), keypad("Damage", [["Deal", deal]])),
    power !== null &&
      power > 0 &&
      button(`Deal its power: ${power}`, () => deal(power), { class: "primary" }),
  );
}
