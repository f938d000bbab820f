/** The menu, and how this phone is held. */

import { button, el, icon, shape } from "../lib/dom.js";
import { chooseAwake, needsSound, wantsAwake } from "./awake.js";
import { openGuide, openInvitation } from "./guides.js";
import { openHistory } from "./history.js";
import { restart } from "./rematch.js";
import { openSheet, redraw, toast } from "./sheet.js";
import { openDice, openDraft, openSeats } from "./tools.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function openMenu(game) {
  const { id, draft, board } = game.view;
  /** @type {(symbol: string, label: string, open: (game: Game) => void) => HTMLElement} */
  const item = (symbol, label, open) =>
    button([icon(symbol), label], () => {
      sheet.close();
      open(game);
    });
  /** @type {(symbol: string, label: string, href: string) => HTMLElement} */
  const link = (symbol, label, href) =>
    el("a", { class: "button", href, onclick: stayIfOffline }, icon(symbol), label);
  /** @param {Event} event */
  function stayIfOffline(event) {
    if (game.trouble !== "Offline") return;
    // No page would load, and neither would this one on the way back.
    event.preventDefault();
    toast("That needs the server, which cannot be reached.");
  }
  const holding = el("div", { class: "stack" });

  const sheet = openSheet(
    game.page.format_name,
    el(
      "div",
      { class: "menu" },
      item("qr", "Invite", openInvitation),
      item("die", "Dice", openDice),
      item("clock", "History", openHistory),
      item("seats", "Seats", openSeats),
      draft && item("cards", "Draft", openDraft),
      item("book", "Set-up", openGuide),
      link("search", "Rules", `/ask?game=${id}`),
      link("print", "Print", `/print?game=${id}`),
      item("rotate", "Restart", restart),
      link("home", "Home", "/"),
    ),
    holding,
    board &&
      toggle("Show the board", !game.choices.boardHidden, (on) =>
        game.choose({ boardHidden: !on }),
      ),
    toggle(
      `Keep the screen on${needsSound ? " (stops your music)" : ""}`,
      wantsAwake(),
      chooseAwake,
    ),
    document.fullscreenEnabled && toggle("Full screen", !!document.fullscreenElement, fullScreen),
  );
  sheet.whenClosed(
    game.on("view", () => {
      const { seat, inHand } = game.choices;
      redraw(holding, [seat, inHand], () => holdingChoices(game));
    }),
  );
}

/** @param {Game} game */
function holdingChoices(game) {
  const { seat, inHand } = game.choices;
  const mine = (/** @type {number} */ chosen) => () => game.choose({ seat: chosen, inHand: true });
  return [
    el("h3", {}, "This phone is"),
    el(
      "div",
      { class: "row wrap holding" },
      button("In the middle", () => game.choose({ inHand: false }), { "aria-pressed": !inHand }),
      game.view.order.map((each) =>
        button([shape(each), `${game.name(each)}'s`], mine(each), {
          "aria-pressed": inHand && each === seat,
        }),
      ),
    ),
  ];
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
function toggle(label, checked, change) {
  const box = el("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return el("label", { class: "row toggle" }, el("span", { class: "grow" }, label), box);
}

/** @param {boolean} wanted */
function fullScreen(wanted) {
  const change = wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  change.catch(() => {});
}
