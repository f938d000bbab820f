/** Draws one square: its land, who holds it, and what stands on it. */

import { el, shape } from "../lib/dom.js";
import { redraw } from "../table/sheet.js";
import { glyph, lookOf, PLACES, piece, terrainSymbol } from "./glyphs.js";
import { landWords, occupantWords, sizeOf } from "./words.js";

/** @import { Board, Creature, Square } from "../lib/types.js" */
/** @import { Game } from "../table/game.js" */
/** @import { Mark, Tool } from "./hand.js" */

/**
 * @param {HTMLElement} button
 * @param {Game} game
 * @param {Board} board
 * @param {Creature[]} creatures those that stand on it
 * @param {Tool} tool
 */
export function drawSquare(button, game, board, creatures, tool) {
  const name = button.dataset.spot ?? "";
  const square = board.squares[name];
  const onMap = square.revealed || square.barren ? undefined : board.map?.terrain[name];
  const mark = tool.marks?.[name];
  const held = creatures.find((creature) => creature.id === tool.creature)?.id;
  const chosen = Boolean(held) || tool.land === name;
  const words = [landWords(game, name, square, onMap), ...occupantWords(game, creatures)];
  const label = [...words, mark?.words].filter(Boolean).join(". ");
  const state = [
    label,
    square,
    creatures.map((each) => [each.id, lookOf(each)]),
    mark,
    held,
    chosen,
  ];

  redraw(button, state, () => {
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-current", `${chosen}`);
    button.className = `square${creatures.length ? " occupied" : ""}${mark ? " lit" : ""}`;
    return [landFace(name, square, creatures, onMap, held), mark && markOf(mark)];
  });
}

/**
 * @param {string} name
 * @param {Square} square
 * @param {Creature[]} creatures
 * @param {string} [onMap]
 * @param {string} [held] the creature that is selected
 */
export function landFace(name, square, creatures, onMap, held) {
  const { controller, harvested_by: harvesters } = square;
  const cornerOf = (/** @type {Creature} */ each) =>
    PLACES.findIndex(({ place }) => place === each.place);
  const taken = creatures.map(cornerOf);
  // The land's symbol and name go where no creature stands, the symbol as far from one as it can.
  const free = [3, 1, 2, 0].map((step) => step ^ (taken[0] ?? 0)).filter((c) => !taken.includes(c));
  const [symbolCorner, nameCorner, sizeCorner] = taken.length ? free : ["none", 0];
  const terrain = square.terrain ?? onMap;
  const symbol = square.barren
    ? glyph(square.can_play.length ? "arrive" : "barren")
    : terrain
      ? terrainSymbol(terrain)
      : square.revealed && glyph("unknown");
  const holder = controller ?? harvesters[0];
  const classes = [
    "land",
    square.barren ? "barren" : square.revealed ? "face-up" : "face-down",
    terrain && `terrain-${terrain}`,
    square.tapped && "tapped",
    holder !== undefined && `${controller === null ? "harvested" : "controlled"} seat-${holder}`,
    `holds-${creatures.length}`,
  ];
  const lone = creatures.length === 1 ? creatures[0] : null;
  return el(
    "span",
    { class: classes.filter(Boolean).join(" "), "aria-hidden": true },
    symbol && el("span", { class: `symbol corner-${symbolCorner ?? "none"}` }, symbol),
    nameCorner !== undefined &&
      el("span", { class: `tag corner-${nameCorner}`, "data-text": name }),
    lone &&
      el("span", {
        class: `tag size corner-${sizeCorner}${lone.damage ? " hurt" : ""}`,
        "data-text": sizeOf(lone),
      }),
    creatures.map((creature) => standing(creature, held, `corner-${cornerOf(creature)}`)),
    creatures.length > 1 && controller !== null && el("span", { class: "flag" }, shape(controller)),
    harvesters.length > 0 &&
      el("span", { class: "harvesters" }, glyph("harvest"), harvesters.map(shape)),
  );
}

/**
 * @param {Creature} creature
 * @param {string | undefined} held
 * @param {string} [where]
 */
export function standing(creature, held, where = "") {
  const classes = `creature ${where}${creature.id === held ? " held" : ""}`;
  return el("span", { class: classes, "data-creature": creature.id }, piece(lookOf(creature)));
}

/**
 * What a tap does is drawn large, and what else could be done there small.
 * @param {Mark} mark
 */
export function markOf({ main, others = [] }) {
  return el(
    "span",
    { class: `mark mark-${main ?? "none"}`, "aria-hidden": true },
    main && el("span", { class: "main" }, glyph(main)),
    others.length > 0 && el("span", { class: "others" }, others.map(glyph)),
  );
}
