/** A home row, with its player's count of lands and their button to summon. */

import { button, el, shape } from "../lib/dom.js";
import { redraw } from "../table/sheet.js";
import { glyph, lookOf, terrainSymbol } from "./glyphs.js";
import { homeOf } from "./spots.js";
import { markOf, standing } from "./squares.js";
import { countWords, occupantWords } from "./words.js";

/** @import { Board, Creature } from "../lib/types.js" */
/** @import { Game } from "../table/game.js" */
/** @import { Tool } from "./hand.js" */

/**
 * @param {Game} game
 * @param {number} seat
 * @param {() => void} summon
 */
export function makeTray(game, seat, summon) {
  const spot = homeOf(seat);
  const add = button([shape(seat), glyph("plus")], summon, { class: "add" });
  const home = el("button", { type: "button", class: "home" });
  const counts = el("span", { class: "counts", role: "img" });
  const element = el("div", { class: `tray seat-${seat}`, "data-spot": spot }, add, home, counts);

  /**
   * @param {Board} board
   * @param {Creature[]} creatures those that are at home
   * @param {Tool} tool
   */
  function draw(board, creatures, tool) {
    const { name, out } = game.view.players[seat];
    const mark = tool.marks?.[spot];
    const threats = board.creatures.filter((each) => each.can.attack_players.includes(seat)).length;
    const label = [
      `${name}'s home row`,
      ...occupantWords(game, creatures),
      threats && `${threats} can attack ${name}`,
      mark?.words,
    ]
      .filter(Boolean)
      .join(". ");
    element.classList.toggle("out", out);
    element.classList.toggle("lit", Boolean(mark));
    add.disabled = out;
    add.setAttribute("aria-label", `New creature for ${name}`);
    home.setAttribute("aria-label", label);
    const looks = creatures.map((each) => [each.id, lookOf(each), each.id === tool.creature]);
    redraw(home, [looks, mark, threats], () => [
      el(
        "span",
        { class: "waiting" },
        creatures.map((creature) => standing(creature, tool.creature)),
      ),
      mark
        ? markOf(mark)
        : threats > 0 && el("span", { class: "threat", "data-text": threats }, glyph("attack")),
    ]);
    counts.setAttribute("aria-label", countWords(name, board.lands[seat]));
    redraw(counts, board.lands[seat], () => countsOf(board.lands[seat]));
  }

  return { element, draw };
}

/** @param {Board["lands"][number]} lands */
function countsOf({ total, types, face_down, harvested }) {
  /** @type {(symbol: Node, count: number | string) => Node} */
  const count = (symbol, text) => el("span", { class: "count", "data-text": text }, symbol);
  return [
    el("span", { class: "count total", "data-text": total }, glyph("start")),
    ...Object.keys(types)
      .sort()
      .map((type) => count(type === "unknown" ? glyph(type) : terrainSymbol(type), types[type])),
    face_down > 0 && count(glyph("face-down"), face_down),
    harvested > 0 && count(glyph("harvest"), `+${harvested}`),
  ];
}
