/** What the player at this phone is in the middle of doing. */

import { load, save } from "../lib/storage.js";
import { send } from "../table/send.js";

/** @import { Board, Command, Creature } from "../lib/types.js" */
/** @import { Game } from "../table/game.js" */
/** @import { Look } from "./glyphs.js" */

/**
 * How a spot is lit. `main` is the icon of what a tap there does.
 * @typedef {{main?: string, others?: string[], words: string}} Mark
 */

/**
 * @typedef {object} Key a button of the dock
 * @property {string} label
 * @property {string | Look | {terrain: string}} art
 * @property {() => unknown} act
 * @property {string} [spoken] its full name, which must include the label
 * @property {boolean} [pressed]
 * @property {string} [style]
 */

/**
 * One way of touching the board, as it stands in the current view.
 * @typedef {object} Tool
 * @property {Key[]} keys
 * @property {(spot: string, hit?: Creature) => void} tap `hit` is a piece touched on a home row
 * @property {(creature: Creature) => void} [lift] without it, nothing can be dragged
 * @property {(spot: string | null) => void} [drop] null when the drag ends nowhere
 * @property {(seat: number) => void} [add] takes over the trays' plus buttons
 * @property {string} [caption]
 * @property {Record<string, Mark>} [marks]
 * @property {string} [creature] the one that is selected
 * @property {string} [land] the one that is selected
 * @property {boolean} [calm] nothing is half done, so the game may prompt
 * @property {boolean} [lasting] it outlasts the turn
 */

/**
 * Asked again after every change. It gives null once what it was about is gone.
 * @typedef {(hand: Hand) => Tool | null} Toolmaker
 */

export class Hand {
  /** @type {Toolmaker | null} */
  #maker = null;
  #resting;
  #changed;
  /**
   * The spots that creatures are drawn on while the server has yet to answer.
   * @type {Map<string, string>}
   */
  expected = new Map();
  /** @type {string | null} */
  dragged = null;
  /** The prompt that this phone has put aside. */
  putAside = "";

  /**
   * @param {Game} game
   * @param {(hand: Hand) => Tool} resting
   * @param {() => void} changed
   */
  constructor(game, resting, changed) {
    this.game = game;
    this.#resting = resting;
    this.#changed = changed;
  }

  get board() {
    return /** @type {Board} */ (this.game.view.board);
  }

  get tool() {
    const tool = this.#maker?.(this);
    if (!tool) this.#maker = null;
    return tool ?? this.#resting(this);
  }

  get rotations() {
    return load(`rotations:${this.game.view.id}`, 0);
  }

  rotate() {
    save(`rotations:${this.game.view.id}`, (this.rotations + 1) % 4);
    this.#changed();
  }

  /** @param {Toolmaker | null} maker */
  use(maker) {
    this.#maker = maker;
    this.#changed();
  }

  /** @param {string} prompt */
  setAside(prompt) {
    this.putAside = prompt;
    this.#changed();
  }

  /**
   * Puts the tool down, and sends a command.
   * @param {Command} command
   */
  finish(command) {
    this.use(null);
    return send(this.game, command);
  }

  /**
   * Draws a creature where it is going, so that a slow network does not make it spring back.
   * @template Outcome
   * @param {string} id
   * @param {string} spot
   * @param {() => Promise<Outcome>} request
   */
  async expect(id, spot, request) {
    this.expected.set(id, spot);
    const outcome = await request();
    if (this.expected.get(id) === spot) this.expected.delete(id);
    this.#changed();
    return outcome;
  }
}
