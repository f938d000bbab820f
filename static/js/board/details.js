/** The optional facts about a creature: name, power, toughness and keywords. */

import { api } from "../lib/api.js";
import { button, el, fill } from "../lib/dom.js";
import { redraw } from "../table/sheet.js";

/** @typedef {{name: string, power: number | null, toughness: number | null}} Details */
/** @typedef {{name: string, keywords: string[], power: unknown, toughness: unknown}} Card */

const NAME_LENGTH = 60;
const PAUSE_MS = 120;
const SUGGESTIONS = 4;
const KEYWORDS = [
  ...["flying", "shadow", "haste", "vigilance", "reach", "defender", "trample", "menace"],
  ...["first strike", "double strike", "deathtouch", "indestructible"],
];
const RARER = [
  ...["plainswalk", "islandwalk", "swampwalk", "mountainwalk", "forestwalk", "protection"],
  ...["can't block", "can't be blocked", "fear", "intimidate", "skulk", "exalted"],
];

/**
 * A card's "*" is unknown, as is an empty field.
 * @param {unknown} value
 */
function whole(value) {
  return /^-?\d+$/.test(`${value}`.trim()) ? Number(value) : null;
}

/**
 * @param {Details} start
 * @param {(keywords: string[]) => void} onCard called when a suggested card is picked
 */
export function detailFields(start, onCard) {
  const name = el("input", {
    class: "grow",
    value: start.name,
    maxlength: NAME_LENGTH,
    placeholder: "Name (optional)",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": "Name",
  });
  const [power, toughness] = /** @type {const} */ (["power", "toughness"]).map((stat) =>
    el("input", {
      class: "stat",
      value: start[stat],
      inputmode: "numeric",
      maxlength: 4,
      pattern: "\\s*(-?[0-9]+|\\*)?\\s*",
      title: "A whole number, or nothing",
      placeholder: stat[0].toUpperCase(),
      autocomplete: "off",
      "aria-label": stat === "power" ? "Power" : "Toughness",
    }),
  );
  const found = el("div", { class: "found", "aria-live": "polite" });

  /** @param {Card} card */
  function pick(card) {
    name.value = card.name.slice(0, NAME_LENGTH);
    power.value = `${whole(card.power) ?? ""}`;
    toughness.value = `${whole(card.toughness) ?? ""}`;
    fill(found);
    onCard(card.keywords);
  }

  let timer = 0;
  let available = true;
  async function suggest() {
    const typed = name.value;
    const asking = available && typed.trim().length > 1;
    const path = `/api/cards?q=${encodeURIComponent(typed.trim())}`;
    // Without a card index or a connection, the name is simply typed in full.
    const reply = asking ? await api("GET", path).catch(() => null) : null;
    if (reply) available = reply.available;
    if (name.value !== typed) return;
    /** @type {Card[]} */
    const cards = reply?.cards.slice(0, SUGGESTIONS) ?? [];
    fill(
      found,
      cards.map((card) => {
        const size = card.power == null ? "" : `${card.power}/${card.toughness}`;
        return button([card.name, " ", el("small", {}, size)], () => pick(card));
      }),
    );
  }
  name.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE_MS);
  });

  return {
    row: el("div", { class: "row" }, name, power, "/", toughness),
    found,
    /** @returns {Details} */
    read: () => ({
      name: name.value.trim(),
      power: whole(power.value),
      toughness: whole(toughness.value),
    }),
  };
}

/**
 * Switches for the keywords that the board knows, and a field for any other.
 * @param {() => string[]} current
 * @param {(keyword: string, on: boolean) => void} change
 * @param {number} upFront how many of the usual ones are not folded away
 * @param {string[]} [without]
 */
export function keywordFields(current, change, upFront, without = []) {
  const usual = KEYWORDS.filter((keyword) => !without.includes(keyword));
  const [front, folded] = [usual.slice(0, upFront), [...usual.slice(upFront), ...RARER]];
  const [shown, more] = [el("div", { class: "keywords" }), el("div", { class: "keywords" })];
  const other = el("input", {
    class: "grow",
    maxlength: NAME_LENGTH,
    placeholder: "Another keyword",
    "aria-label": "Another keyword",
  });

  /** @param {Event} event */
  function addOther(event) {
    event.preventDefault();
    if (other.value.trim()) change(other.value.trim().toLowerCase(), true);
    other.value = "";
  }

  function show() {
    const has = current().filter((keyword) => !without.includes(keyword));
    const chip = (/** @type {string} */ keyword) =>
      button(keyword, () => change(keyword, !has.includes(keyword)), {
        "aria-pressed": has.includes(keyword),
      });
    redraw(shown, has, () => [...new Set([...front, ...has])].map(chip));
    redraw(more, has, () => folded.filter((keyword) => !has.includes(keyword)).map(chip));
  }

  show();
  const form = el("form", { class: "row", onsubmit: addOther }, other, el("button", {}, "Add"));
  const summary = el("summary", {}, "More keywords");
  const rest = el("details", {}, summary, el("div", { class: "stack" }, more, form));
  return { element: el("div", {}, shown, rest), show };
}
