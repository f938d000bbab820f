/** A new creature: cast, or made by a permanent. */

import { button, el } from "../lib/dom.js";
import { openSheet } from "../table/sheet.js";
import { detailFields, keywordFields } from "./details.js";
import { leaveKey } from "./dock.js";
import { PLACES, piece } from "./glyphs.js";
import { creatureIn, HOME, homeOf, named, seatAt, standingOn } from "./spots.js";

/** @import { Details } from "./details.js" */
/** @import { Place } from "./glyphs.js" */
/** @import { Hand, Mark, Toolmaker } from "./hand.js" */

/** @typedef {Details & {keywords: string[]}} Newcomer */

const BY_PLACE = PLACES[3].keywords;
/**
 * What each permanent last made, since it will most likely make the same again.
 * @type {Map<string, Newcomer>}
 */
const lastMade = new Map();

/**
 * @param {Hand} hand
 * @param {number} seat
 * @param {string} [source] the creature's id or the land that makes it
 */
export function openSummon(hand, seat, source) {
  const maker = `${hand.game.view.id}:${source}`;
  const start = lastMade.get(maker) ?? { name: "", power: null, toughness: null, keywords: [] };
  let { keywords } = start;

  /** @param {string[]} chosen */
  function setKeywords(chosen) {
    keywords = [...new Set(chosen)];
    switches.show();
    for (const [index, each] of places.entries()) {
      each.classList.toggle("primary", PLACES[index] === likeliest());
    }
  }

  function likeliest() {
    const fits = PLACES.filter((each) => each.keywords.every((word) => keywords.includes(word)));
    return fits[fits.length - 1];
  }

  /** @param {(typeof PLACES)[number]} chosen */
  function summon(chosen) {
    if (!form.reportValidity()) return;
    const others = keywords.filter((keyword) => !BY_PLACE.includes(keyword));
    const newcomer = { ...details.read(), keywords: [...chosen.keywords, ...others] };
    const from = source ?? (fromHome.checked ? HOME : null);
    sheet.close();
    if (source) lastMade.set(maker, newcomer);
    if (from) hand.use(arriving(seat, newcomer, chosen.place, from));
    else hand.finish({ type: "summon", seat, ...newcomer });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    summon(likeliest());
  }

  const details = detailFields(start, setKeywords);
  const form = el("form", { onsubmit }, details.row, details.found, el("button", { hidden: true }));
  const switches = keywordFields(
    () => keywords,
    (keyword, on) =>
      setKeywords(on ? [...keywords, keyword] : keywords.filter((each) => each !== keyword)),
    4,
    BY_PLACE,
  );
  const places = PLACES.map((each) =>
    button([piece({ seat, place: each.place }), each.label], () => summon(each)),
  );
  const fromHome = el("input", { type: "checkbox" });
  const homeWords = el("span", { class: "grow" }, "Made by a permanent on the home row");
  const sheet = openSheet(
    `${source ? "Token" : "Summon"} for ${hand.game.name(seat)}`,
    form,
    switches.element,
    !source && el("label", { class: "row toggle" }, homeWords, fromHome),
    el("div", { class: "places" }, places),
  );
  setKeywords(keywords);
}

/**
 * Asks where a creature that a permanent has made arrives.
 * @param {number} seat
 * @param {Newcomer} newcomer
 * @param {Place} place
 * @param {string} source
 * @returns {Toolmaker}
 */
function arriving(seat, newcomer, place, source) {
  return (hand) => {
    const { board } = hand;
    const maker = creatureIn(board, source) ?? board.squares[source];
    const beside = source === HOME ? board.nearest_rows[seat] : maker?.adjacent;
    if (!beside) return null;
    const empty = beside.filter((at) => standingOn(board, at).every((c) => c.place !== place));
    /** @type {Mark} */
    const mark = { main: "arrive", words: "Arrive here" };
    const arrive = (/** @type {string} */ at) =>
      hand.finish({ type: "summon", seat, ...newcomer, source, at });
    return {
      caption: `Where does ${newcomer.name || "the token"} arrive?`,
      marks: Object.fromEntries([...empty, homeOf(seat)].map((spot) => [spot, mark])),
      keys: [{ label: "At home", art: "home", act: () => arrive(HOME) }, leaveKey(hand)],
      add: (owner) => owner === seat && arrive(HOME),
      tap: (spot) => (seatAt(spot) ?? seat) === seat && arrive(named(spot)),
    };
  };
}
