/** The history, and undoing from it. */

import { api, messageOf } from "../lib/api.js";
import { button, el, fill } from "../lib/dom.js";
import { explain } from "./send.js";
import { confirmed, openSheet, toast } from "./sheet.js";

/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Entry
 * @property {string} target
 * @property {string} words
 * @property {number} at
 * @property {number} turn
 * @property {boolean} undone
 * @property {boolean} undoable
 * @property {string | null} restore
 * @property {string | null} warning
 * @property {string[]} overrides
 */

/** @param {Game} game */
export async function undoLast(game) {
  // This phone's own taps are what its user means, even before the server has named them.
  const burst = game.taps.pending.at(-1)?.group;
  const last = burst ? { target: burst, words: "The last taps", warning: null } : game.view.undo;
  for (let waited = 0; game.taps.pending.length; waited += 50) {
    if (game.trouble || waited > 3000) return toast("Undo needs the server. Tap the other way.");
    await new Promise((resume) => setTimeout(resume, 50));
  }
  if (last && (await undo(game, last))) toast(`Undone: ${last.words}`);
}

/**
 * @param {Game} game
 * @param {{target: string, words: string, warning: string | null}} entry
 */
async function undo(game, { target, words, warning }) {
  if (warning && !(await confirmed("Undo this?", lines(words, warning), "Undo anyway")))
    return false;
  let error = await game.request({ type: "undo", target });
  if (error?.details.rewind) {
    const why = lines(error.message, "Rewinding also undoes all that came after it.");
    if (!(await confirmed("Something depends on it", why, "Rewind"))) return false;
    error = await game.request({ type: "undo", target, rewind: true });
  }
  if (error) explain(error);
  return !error;
}

/**
 * @param {string} first
 * @param {string} second
 */
function lines(first, second) {
  return [el("p", { class: "reason" }, first), el("p", {}, second)];
}

/** @param {Game} game */
export function openHistory(game) {
  const list = el("ol", { class: "history" });
  const foot = el("div", { class: "stack" });
  const sheet = openSheet("History", list, foot);
  let pages = 1;
  let latest = 0;

  async function show() {
    const mine = ++latest;
    /** @type {Entry[]} */
    const entries = [];
    let next = null;
    try {
      for (let page = 0; page < pages && (page === 0 || next !== null); page++) {
        const query = page ? `?before=${next}` : "";
        /** @type {{entries: Entry[], next: number | null}} */
        const reply = await api("GET", `/api/games/${game.view.id}/history${query}`);
        entries.push(...reply.entries);
        next = reply.next;
      }
    } catch (error) {
      fill(foot, el("p", { class: "error" }, messageOf(error)));
      return;
    }
    if (mine !== latest) return;
    fill(
      list,
      entries.map((entry) => line(game, entry)),
    );
    const earlier = () => {
      pages++;
      show();
    };
    fill(foot, next !== null && button("Show earlier", earlier));
  }
  sheet.whenClosed(game.on("view", show));
}

/**
 * @param {Game} game
 * @param {Entry} entry
 */
function line(game, entry) {
  const { words, restore, undone, undoable, overrides } = entry;
  const time = new Date(entry.at).toLocaleTimeString([], { timeStyle: "short" });
  const overridden = overrides.length ? ` · overrides ${overrides.join(", ")}` : "";
  const text = el(
    "span",
    { class: "grow" },
    el(undone ? "s" : "span", {}, words),
    el("span", { class: "faint" }, `Turn ${entry.turn} · ${time}${overridden}`),
  );
  const [label, target] = restore ? ["Restore", restore] : ["Undo", entry.target];
  const act = () => undo(game, { target, words, warning: restore ? null : entry.warning });
  const action = button(label, act, { "aria-label": `${label}: ${words}` });
  return el("li", { class: "row" }, text, (restore || undoable) && action);
}
