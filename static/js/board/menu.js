/** The board's own menu: land search, the map, and what the marks mean. */

import { button, el } from "../lib/dom.js";
import { send } from "../table/send.js";
import { confirmed, openSheet } from "../table/sheet.js";
import { glyph, piece, terrainSymbol } from "./glyphs.js";
import { searching } from "./lands.js";
import { cellOf } from "./layout.js";
import { landFace } from "./squares.js";
import { countWords } from "./words.js";

/** @import { Square } from "../lib/types.js" */
/** @import { Look } from "./glyphs.js" */
/** @import { Hand } from "./hand.js" */

/** @param {Hand} hand */
export function openBoardMenu(hand) {
  const { game, board } = hand;
  /** @type {(art: string, label: string, act: () => void) => HTMLElement} */
  const item = (art, label, act) =>
    button([glyph(art), label], () => {
      sheet.close();
      act();
    });
  const sheet = openSheet(
    "The board",
    game.view.order.map((seat) =>
      el(
        "p",
        { class: "row about" },
        piece({ seat, place: "ground" }),
        countWords(game.name(seat), board.lands[seat]),
      ),
    ),
    el(
      "div",
      { class: "deeds" },
      item("search", "Land search", () => hand.use(searching([]))),
      game.view.options.terrain === "map" && item("map", "Show the map", () => showMap(hand)),
      item("unknown", "Key to the marks", openKey),
      item("close", "Hide the board", () => game.choose({ boardHidden: true })),
    ),
  );
}

/** @param {Hand} hand */
async function showMap(hand) {
  if (!hand.board.map) {
    const warning = [
      el("p", { class: "reason" }, "This cannot be undone."),
      el("p", {}, "Every phone will see every face-down land and the map's code."),
    ];
    if (!(await confirmed("Show the map?", warning, "Show it to everyone"))) return;
    await send(hand.game, { type: "show_map" });
  }
  const { board, game } = hand;
  if (!board.map) return;
  const { code, terrain } = board.map;
  const squares = Object.entries(terrain).map(([name, type]) => {
    const { x, y } = cellOf(board, name, 0);
    const square = el(
      "span",
      { class: `land face-up terrain-${type}`, role: "img", "aria-label": `${name}: ${type}` },
      terrainSymbol(type),
      el("span", { class: "tag corner-0", "data-text": name }),
    );
    square.style.gridArea = `${y + 1} / ${x + 1}`;
    return square;
  });
  const { format, players } = game.view;
  const again = new URLSearchParams({ format, players: `${players.length}`, map_code: code });
  openSheet(
    "The map",
    el("div", { class: "whole-map" }, squares),
    el("p", { class: "map-code" }, "Map code ", el("strong", {}, code)),
    el("a", { class: "button", href: `/?${again}` }, "New game on this map"),
  );
}

function openKey() {
  /** @type {(words: string, art: Node) => HTMLElement} */
  const entry = (words, art) => el("li", { class: "row" }, el("span", {}, art), words);
  /** @type {(words: string, look: Partial<Look>) => HTMLElement} */
  const creature = (words, look) =>
    entry(words, piece({ seat: 0, place: "ground", number: 1, ...look }));
  /** @type {Square} */
  const forest = {
    controller: null,
    revealed: true,
    terrain: "forest",
    harvested_by: [],
    barren: false,
    tapped: false,
    adjacent: [],
    can_play: [],
  };
  /** @type {(words: string, square: Partial<Square>) => HTMLElement} */
  const land = (words, square) => entry(words, landFace("", { ...forest, ...square }, []));
  const hidden = { revealed: false, terrain: null };
  openSheet(
    "Key to the marks",
    el(
      "ul",
      { class: "board-key" },
      creature("Ground: top left", {}),
      creature("Flying: top right", { place: "flying" }),
      creature("Shadow: bottom left", { place: "shadow" }),
      creature("Both: bottom right", { place: "flying-shadow" }),
      creature("Tapped", { tapped: true }),
      creature("Has moved", { state: "check" }),
      creature("Summoning sick", { state: "sick" }),
      creature("Can attack a player", { threat: true }),
      land("Face down", hidden),
      land("Type not noted", { terrain: null }),
      land("Controlled", { controller: 0 }),
      land("Harvested", { harvested_by: [0] }),
      land("Tapped land", { tapped: true }),
      land("Barren", { ...hidden, barren: true }),
    ),
  );
}
