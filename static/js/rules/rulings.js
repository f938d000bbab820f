/** Shows a table's own rulings wherever the page has a place for them. */

import { api, messageOf } from "../lib/api.js";
import { button, byId, el, fill, say } from "../lib/dom.js";
import { openEditor, titleOf } from "./editor.js";
import { routeAt, rulePage } from "./table.js";

/** @import { Ruling } from "./editor.js" */

/** @type {Ruling[] | null} */
let rulings = null;
let latest = 0;
let changed = () => {};

/** @param {() => void} [whenChanged] called once a ruling has been saved or deleted */
export function mountRulings(whenChanged) {
  changed = whenChanged ?? changed;
  document.getElementById("table-rulings")?.removeAttribute("hidden");
  for (const adder of document.querySelectorAll("button")) {
    const rule = adder.dataset.newRuling;
    if (rule === undefined) continue;
    adder.hidden = false;
    adder.addEventListener("click", () => writeRuling({ rule }));
  }
  // Another phone may have saved one while this page was out of sight.
  document.addEventListener("visibilitychange", () => document.hidden || fetchRulings());
  addEventListener("pageshow", (event) => event.persisted && fetchRulings());
  fetchRulings();
}

/** @param {Partial<Ruling>} ruling */
export function writeRuling(ruling) {
  openEditor(ruling, (news) => {
    say(byId("spoken"), news);
    fetchRulings();
    changed();
  });
}

/** @param {string} id */
export async function editRuling(id) {
  await fetchRulings();
  const ruling = rulings?.find((each) => each.id === id);
  if (ruling) writeRuling(ruling);
  else changed();
}

export function showRulings() {
  if (!rulings) return;
  for (const place of document.querySelectorAll("[data-rulings]")) {
    const wanted = place.getAttribute("data-rulings")?.split(" ") ?? [];
    const all = wanted.includes("all");
    const here = rulings.filter(({ rule }) => all || (rule && wanted.includes(rule)));
    fill(
      place,
      here.map((ruling) => card(ruling, all || wanted.length > 1)),
    );
  }
}

async function fetchRulings() {
  const mine = ++latest;
  try {
    const reply = await api("GET", routeAt("/api/rulings"));
    if (mine !== latest) return;
    rulings = reply.rulings;
    say(byId("rulings-error"), "");
    showRulings();
  } catch (error) {
    const words = `Your table's rulings could not be fetched. ${messageOf(error)}`;
    if (mine === latest) say(byId("rulings-error"), words);
  }
}

/**
 * @param {Ruling} ruling
 * @param {boolean} nameRule
 */
function card(ruling, nameRule) {
  const { text, question, rule } = ruling;
  const label = `Edit the ruling: ${text.slice(0, 60)}`;
  return el(
    "div",
    { class: "ruling" },
    el("span", { class: "badge origin-table" }, "Your table's ruling"),
    button("Edit", () => writeRuling(ruling), { class: "quiet", "aria-label": label }),
    question && el("p", { class: "faint" }, question),
    el("p", {}, text),
    nameRule && rule && el("a", { href: rulePage(rule) }, `On “${titleOf(rule)}”`),
  );
}
