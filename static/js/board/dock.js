/** The row of keys beside the board, which belong to the current tool. */

import { button, el } from "../lib/dom.js";
import { redraw } from "../table/sheet.js";
import { glyph, piece, terrainSymbol } from "./glyphs.js";

/** @import { Hand, Key } from "./hand.js" */

/** @param {Key["art"]} art */
export function artOf(art) {
  if (typeof art === "string") return glyph(art);
  return "terrain" in art ? terrainSymbol(art.terrain) : piece(art);
}

/**
 * @param {HTMLElement} dock
 * @param {Hand} hand
 * @param {Key[]} keys
 */
export function drawDock(dock, hand, keys) {
  redraw(dock, keys, () =>
    keys.map(({ label, art, spoken, pressed, style }, index) =>
      // The key is looked up when pressed, since it outlives the view that it was drawn for.
      button([artOf(art), el("span", {}, label)], () => hand.tool.keys[index]?.act(), {
        class: style,
        "aria-label": spoken,
        "aria-pressed": pressed,
      }),
    ),
  );
}

/**
 * @param {Hand} hand
 * @param {string} [label]
 * @returns {Key}
 */
export function leaveKey(hand, label = "Cancel") {
  return { label, art: label === "Done" ? "check" : "close", act: () => hand.use(null) };
}
