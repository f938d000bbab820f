/** Sheets that only tell: how to join, how to set up, and what a rule says. */

import { api, messageOf } from "../lib/api.js";
import { button, el, fill } from "../lib/dom.js";
import { openSheet, quote } from "./sheet.js";

/** @import { Game, Quote } from "./game.js" */

/** @param {Game} game */
export async function openInvitation(game) {
  const path = `/api/games/${game.view.id}`;
  const typed = el("div", { class: "invitation" }, "Getting a code…");
  const picture = el("img", { class: "qr", src: `${path}/qr.svg`, alt: "This game's QR code" });
  openSheet("Scan to join", picture, typed);
  try {
    const { code, expires, address } = await api("POST", `${path}/code`, {});
    const until = new Date(expires - game.skew).toLocaleTimeString([], { timeStyle: "short" });
    fill(
      typed,
      el("p", {}, "Or open ", el("strong", {}, address), " and type"),
      el("p", { class: "code" }, code),
      el("p", { class: "faint" }, `The code works until ${until}. Phones must be on this Wi-Fi.`),
    );
  } catch (error) {
    fill(typed, el("p", { class: "error" }, messageOf(error)));
  }
}

/** @param {Game} game */
export function openGuide(game) {
  const { view, page } = game;
  const first = view.order.indexOf(view.turn.seat);
  const order = view.order.map((_, step) => view.order[(first + step) % view.order.length]);
  const names = order.map((seat) => game.name(seat)).join(", ");
  const done = () => {
    game.choose({ dismissed: [...game.choices.dismissed, "new"] });
    sheet.close();
  };
  const sheet = openSheet(
    "Setting up",
    view.turn.number === 1 && el("p", { class: "reason" }, `Turn order: ${names}.`),
    view.board &&
      el("p", { class: "reason" }, `The board is ${view.board.columns} by ${view.board.rows}.`),
    el(
      "ol",
      { class: "guide" },
      page.set_up.map((rule) => el("li", {}, quote(rule))),
    ),
    view.turn.number === 1 &&
      view.draft &&
      el("p", { class: "reason" }, `${view.draft.steps.join(". ")}.`),
    button("Ready to play", done, { class: "primary" }),
  );
}

/**
 * @param {string} title
 * @param {Quote[]} rules
 */
export function openRules(title, rules) {
  openSheet(title, rules.map(quote));
}
