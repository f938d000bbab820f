/** The board in words, for captions and screen readers. */

import { PLACES } from "./glyphs.js";

/** @import { Board, Creature, Square } from "../lib/types.js" */
/** @import { Game } from "../table/game.js" */

const UNCOUNTED = ["plains", "other", "unknown", "face down"];

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string} terrain */
export function terrainName(terrain) {
  return terrain === "tower" ? "Wizard's Tower" : capital(terrain);
}

/** @param {Creature} creature */
export function sizeOf({ power, toughness }) {
  return power === null && toughness === null ? "" : `${power ?? "?"}/${toughness ?? "?"}`;
}

/** @param {Creature} creature */
export function aboutCreature(creature) {
  return [
    sizeOf(creature),
    creature.damage > 0 && `${creature.damage} damage`,
    creature.tapped && "tapped",
    creature.sick && "summoning sick",
    creature.moved && "has moved",
    creature.attacked && "has attacked",
    ...creature.keywords,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Creature} creature */
export function creatureWords(creature) {
  const about = aboutCreature(creature);
  return about ? `${creature.label}: ${about}` : creature.label;
}

/**
 * @param {Game} game
 * @param {Creature[]} creatures
 */
export function occupantWords(game, creatures) {
  const rank = (/** @type {Creature} */ each) => PLACES.findIndex((p) => p.place === each.place);
  return [...creatures]
    .sort((one, other) => rank(one) - rank(other))
    .map((creature) => {
      const victims = creature.can.attack_players.map((seat) => `, can attack ${game.name(seat)}`);
      return creatureWords(creature) + victims.join("");
    });
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {Square} square
 * @param {string} [onMap] its type on a map that has been shown
 */
export function landWords(game, name, square, onMap) {
  const hidden = onMap ? `face down, ${onMap} on the map` : "face down";
  const face = square.revealed ? terrainName(square.terrain ?? "face up") : hidden;
  return [
    `${name}: ${square.barren ? "barren" : face}`,
    square.tapped && "tapped",
    square.controller !== null && `${game.name(square.controller)} controls it`,
    ...square.harvested_by.map((seat) => `harvested by ${game.name(seat)}`),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {string} player
 * @param {Board["lands"][number]} lands
 */
export function countWords(player, { total, types, face_down, harvested }) {
  const kinds = Object.entries({ ...types, "face down": face_down })
    .filter(([, count]) => count)
    .map(([kind, count]) => `${count} ${kind}${count > 1 && !UNCOUNTED.includes(kind) ? "s" : ""}`);
  const held = `${player} controls ${total} ${total === 1 ? "land" : "lands"}`;
  const more = harvested ? `, and has harvested ${harvested}` : "";
  return `${held}${kinds.length ? `: ${kinds.join(", ")}` : ""}${more}`;
}
