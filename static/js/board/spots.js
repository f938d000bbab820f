/** A spot is what a finger can mean: a square by its name, or a home row as "home-0". */

/** @import { Board, Creature } from "../lib/types.js" */

export const HOME = "home";

/** @param {number} seat */
export function homeOf(seat) {
  return `${HOME}-${seat}`;
}

/**
 * The seat whose home row this is, or null for a square.
 * @param {string} spot
 */
export function seatAt(spot) {
  return spot.startsWith(HOME) ? Number(spot.slice(HOME.length + 1)) : null;
}

/** @param {{at: string, seat: number}} creature */
export function spotOf({ at, seat }) {
  return at === HOME ? homeOf(seat) : at;
}

/**
 * The spot as commands name it.
 * @param {string} spot
 */
export function named(spot) {
  return seatAt(spot) === null ? spot : HOME;
}

/**
 * @param {Board} board
 * @param {string} spot
 * @returns {Creature[]}
 */
export function standingOn(board, spot) {
  return board.creatures.filter((creature) => spotOf(creature) === spot);
}

/**
 * @param {Board} board
 * @param {string | null} id
 */
export function creatureIn(board, id) {
  return board.creatures.find((creature) => creature.id === id);
}
