/** This phone's picture of the game, and its one way of changing it. */

import { ApiError, api } from "../lib/api.js";
import { load, newId, save } from "../lib/storage.js";
import { Taps } from "./taps.js";

/** @import { Command, View } from "../lib/types.js" */

/** @typedef {{title: string, origin: string, lead: string, text: string}} Quote */

/**
 * @typedef {object} Page
 * @property {View} view
 * @property {number} now
 * @property {string} format_name
 * @property {Quote[]} set_up
 * @property {Quote[]} on_elimination
 */

/**
 * What this phone alone has chosen for this game.
 * @typedef {object} Choices
 * @property {number | null} seat
 * @property {boolean} inHand
 * @property {boolean} boardHidden
 * @property {string[]} dismissed
 * @property {boolean} movedOn to its rematch
 */

/** @typedef {{group?: string, override?: string[]}} Extras */

const BURST_MS = 2000;
// Long enough for a slow phone to paint a tap before it has to store and send it.
const PAINT_MS = 60;
const ATTEMPTS = 3;
const PATIENCE_MS = 2500;

export class Game {
  /** @type {Record<"view" | "tap" | "connection", Set<(view: View) => void>>} */
  #listeners = { view: new Set(), tap: new Set(), connection: new Set() };
  /** @type {Map<string, {group: string, sum: number, timer: number}>} */
  #bursts = new Map();
  /** @type {Promise<unknown>} */
  #lastRequest = Promise.resolve();
  /** What stands between this phone and the server, if anything does. */
  trouble = "";
  /** When a tap last failed to get through. */
  lastOffline = 0;
  /** @type {(error: ApiError) => void} */
  onTapRefused = () => {};

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.view = page.view;
    /** The server's clock, less this phone's. */
    this.skew = page.now - Date.now();
    this.choices = this.#savedChoices();
    this.taps = new Taps(
      () => this.view,
      (outcome) => {
        this.#hear(outcome);
        if (outcome instanceof ApiError) {
          if (outcome.passing) this.lastOffline = Date.now();
          else this.onTapRefused(outcome);
        }
        this.#tell("tap");
      },
    );
  }

  /**
   * Calls the listener now, and after each change of that kind.
   * @param {"view" | "tap" | "connection"} kind
   * @param {(view: View) => void} listener
   * @returns {() => void} stops the calls
   */
  on(kind, listener) {
    this.#listeners[kind].add(listener);
    listener(this.view);
    return () => this.#listeners[kind].delete(listener);
  }

  /** @param {number} seat */
  name(seat) {
    return this.view.players[seat].name;
  }

  /** @param {View} view */
  accept(view) {
    const now = this.view;
    const newer = view.revision > now.revision || (view.rematch && !now.rematch);
    if (view.id !== now.id || view.revision < now.revision || !newer) return;
    this.view = view;
    this.#tell("view");
  }

  /**
   * Goes on to a rematch in this page, since a page cannot load while the server is away.
   * @param {View} view
   */
  switchTo(view) {
    if (view.id === this.view.id) return;
    const { choices, view: old } = this;
    const seat = choices.seat === null ? null : old.order.indexOf(choices.seat);
    save(`choices:${old.id}`, { ...choices, movedOn: true });
    this.view = view;
    this.#bursts.clear();
    history.replaceState(null, "", `/g/${view.id}`);
    this.choose({ ...choices, seat, dismissed: [], movedOn: false });
  }

  /** @param {Partial<Choices>} changes */
  choose(changes) {
    this.choices = { ...this.choices, ...changes };
    save(`choices:${this.view.id}`, this.choices);
    this.#tell("view");
  }

  /** @param {string} trouble */
  report(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#tell("connection");
  }

  /**
   * Changes life, or a counter, for certain. Listeners hear of it a moment later, so a caller
   * that must be quicker paints its own total.
   * @param {number} seat
   * @param {string | null} counter
   * @param {number} delta
   */
  tap(seat, counter, delta) {
    const key = `${seat}:${counter}`;
    const burst = this.#bursts.get(key) ?? { group: newId(), sum: 0, timer: 0 };
    clearTimeout(burst.timer);
    burst.sum += delta;
    burst.timer = setTimeout(() => {
      if (this.#bursts.get(key) === burst) this.#bursts.delete(key);
      this.#tell("tap");
    }, BURST_MS);
    this.#bursts.set(key, burst);
    this.taps.add({ group: burst.group, seat, counter, delta });
    setTimeout(() => {
      this.taps.flush();
      this.#tell("tap");
    }, PAINT_MS);
  }

  /**
   * The sum of the taps that are still being made on a seat's life.
   * @param {number} seat
   */
  burst(seat) {
    return this.#bursts.get(`${seat}:null`)?.sum ?? 0;
  }

  get tapping() {
    return this.#bursts.size > 0;
  }

  /**
   * Sends a command after those before it. It is not kept for later, when it would be stale.
   * @param {Command} command
   * @param {Extras} [extras]
   * @returns {Promise<ApiError | null>}
   */
  request(command, extras = {}) {
    this.#bursts.clear();
    this.#tell("tap");
    const path = `/api/games/${this.view.id}/commands`;
    const body = { request_id: newId(), command, ...extras };
    const expires = Date.now() + ATTEMPTS * PATIENCE_MS;
    const attempt = async () => {
      let error = new ApiError(0, { message: "The server cannot be reached." });
      for (let left = ATTEMPTS; left && Date.now() < expires; left--) {
        const outcome = await api("POST", path, body, PATIENCE_MS).catch((failure) => failure);
        this.#hear(outcome);
        if (!(outcome instanceof ApiError)) return null;
        error = outcome;
        if (!error.passing) break;
        await new Promise((resume) => setTimeout(resume, 200));
      }
      return error;
    };
    const outcome = this.#lastRequest.then(attempt);
    this.#lastRequest = outcome;
    return outcome;
  }

  /** @param {View | ApiError} outcome */
  #hear(outcome) {
    if (!(outcome instanceof ApiError)) {
      this.report("");
      this.accept(outcome);
    } else if (outcome.passing) {
      this.report(outcome.status ? outcome.message : "Offline");
    }
  }

  /** @param {"view" | "tap" | "connection"} kind */
  #tell(kind) {
    for (const listener of this.#listeners[kind]) listener(this.view);
  }

  /** @returns {Choices} */
  #savedChoices() {
    const usual = { seat: null, inHand: false, boardHidden: false, dismissed: [], movedOn: false };
    return { ...usual, ...load(`choices:${this.view.id}`, {}) };
  }
}
