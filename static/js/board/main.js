/** Puts the board on the table screen. */

import { byId, el, fill, say } from "../lib/dom.js";
import { addStyles } from "../table/sheet.js";
import { drawDock } from "./dock.js";
import { Field } from "./field.js";
import { watchGestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { drawPrompt } from "./prompts.js";
import { resting } from "./resting.js";
import { openSummon } from "./summon.js";

/** @import { Game } from "../table/game.js" */

for (const part of ["pieces", "lands", "trays", "controls"]) {
  addStyles(new URL(`../../css/board-${part}.css`, import.meta.url));
}

/**
 * @param {HTMLElement} container
 * @param {Game} game
 */
export function mountBoard(container, game) {
  const hand = new Hand(game, resting, draw);
  // A rematch keeps the options and the number of players, so the squares never change.
  const field = new Field(hand, (seat) => {
    const { add } = hand.tool;
    if (add) add(seat);
    else openSummon(hand, seat);
  });
  const dock = el("div", { class: "dock", role: "group", "aria-label": "Board actions" });
  const card = el("div", { class: "prompt", "aria-live": "polite", hidden: true });
  const caption = el("span", { class: "caption", role: "status" });
  fill(container, field.element, dock, card);
  byId("turn").after(caption);

  function draw() {
    const { tool } = hand;
    field.arrange(container);
    field.draw(tool);
    drawDock(dock, hand, tool.keys);
    drawPrompt(card, hand, Boolean(tool.calm));
    dock.inert = !card.hidden;
    container.classList.toggle("catching-up", Boolean(tool.lasting));
    caption.classList.toggle("aside", Boolean(tool.calm));
    say(caption, game.choices.boardHidden ? "" : (tool.caption ?? ""));
  }

  let { id, turn } = game.view;
  game.on("view", (view) => {
    const over = view.id !== id || (view.turn.number !== turn.number && !hand.tool.lasting);
    ({ id, turn } = view);
    if (over) hand.use(null);
    else draw();
  });
  new ResizeObserver(() => field.arrange(container)).observe(container);
  watchGestures(field.element, hand);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) hand.use(null);
  });
}
