/** The menu's small tools: dice, seats, and corrections to the draft. */

import { button, el, fill, icon, shape } from "../lib/dom.js";
import { newId } from "../lib/storage.js";
import { keypad } from "./keypad.js";
import { send } from "./send.js";
import { openSheet, redraw } from "./sheet.js";

/** @import { Game } from "./game.js" */
/** @import { Draft } from "../lib/types.js" */

/** @param {Game} game */
export function openDice(game) {
  const rolls = el("p", { class: "faint" });
  const dice = [4, 6, 8, 10, 12, 20, 100].map((sides) =>
    button(`d${sides}`, () => send(game, { type: "roll_die", sides })),
  );
  const coin = button("Coin", () => send(game, { type: "flip_coin" }));
  const sheet = openSheet(
    "Dice",
    el("div", { class: "dice" }, dice, coin),
    game.view.turn.number === 1 &&
      button("Random first player", () => send(game, { type: "set_turn" })),
    rolls,
  );
  sheet.whenClosed(
    game.on("view", (view) => {
      const latest = view.rolls.map(({ label, result }) => `${label}: ${result}`).reverse();
      fill(rolls, latest.join(" · ") || "Every phone sees the result.");
    }),
  );
}

/** @param {Game} game */
export function openSeats(game) {
  const list = el("div", { class: "stack" });
  /** @param {number} seat */
  function row(seat) {
    const { order } = game.view;
    const index = order.indexOf(seat);
    const name = el("input", {
      class: "grow",
      value: game.name(seat),
      maxlength: 60,
      "aria-label": `Name of player ${index + 1}`,
      onchange: () => send(game, { type: "rename", seat, name: name.value }),
    });
    /** @type {(step: number, label: string) => HTMLElement} */
    const shift = (step, label) => {
      const moved = order.filter((other) => other !== seat);
      moved.splice(index + step, 0, seat);
      return button(
        icon(step < 0 ? "back" : "next"),
        () => send(game, { type: "reorder", order: moved }),
        {
          class: "upright",
          "aria-label": `Move ${game.name(seat)} ${label}`,
          disabled: order[index + step] === undefined,
        },
      );
    };
    return el("div", { class: "row" }, shape(seat), name, shift(-1, "earlier"), shift(1, "later"));
  }
  const hint = `The turn goes down this list.${game.view.board ? " Everyone keeps their edge of the board." : ""}`;
  const sheet = openSheet("Names and seat order", list, el("p", { class: "faint" }, hint));
  sheet.whenClosed(game.on("view", ({ order }) => redraw(list, order, () => order.map(row))));
}

/** @param {Game} game */
export function openDraft(game) {
  const sheet = openSheet("Correct the draft");
  // Taps on the library's count are one line of history, for as long as this sheet is open.
  const group = newId();
  sheet.whenClosed(
    game.on("view", ({ draft, turn }) => {
      if (!draft) return;
      const state = [draft.offered, draft.skipping, draft.library, draft.fresh, turn];
      redraw(sheet.body, state, () => draftCorrections(game, draft, group));
    }),
  );
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {string} group
 */
function draftCorrections(game, draft, group) {
  const { number: turn, seat } = game.view.turn;
  /** @type {(label: string, count: number, step: (delta: number) => void) => HTMLElement} */
  const stepper = (label, count, step) =>
    el(
      "div",
      { class: "row counter" },
      el("span", { class: "grow" }, label),
      button(icon("minus"), () => step(-1), { "aria-label": `${label}: one fewer` }),
      el("output", { "aria-label": label }, count),
      button(icon("plus"), () => step(1), { "aria-label": `${label}: one more` }),
    );
  const count = (/** @type {number} */ cards) => send(game, { type: "count_draft_zone", cards });
  const skip = () => send(game, { type: "skip_draw", turn, cancel: draft.skipping });
  function countLibrary() {
    /** @param {number} cards */
    const save = (cards) => {
      pad.close();
      send(game, { type: "count_library", cards });
    };
    const hint = el("p", {}, "Count it after this turn's draw.");
    const pad = openSheet("Cards in the library", hint, keypad("Cards", [["Save", save]]));
  }
  return [
    stepper("Cards to pick from", draft.offered, (delta) =>
      count(Math.max(draft.offered + delta, 0)),
    ),
    draft.library !== null &&
      stepper("Library", draft.library, (delta) =>
        send(game, { type: "change_library", delta }, { group }),
      ),
    el(
      "div",
      { class: "pairs" },
      button("Reveal a new set", () => count(0), { disabled: draft.fresh }),
      button("Count the library", countLibrary),
    ),
    button(`${game.name(seat)} skips this draw step`, skip, { "aria-pressed": draft.skipping }),
    el("p", { class: "faint" }, "For an extra or skipped turn, tap that player's name."),
  ];
}
