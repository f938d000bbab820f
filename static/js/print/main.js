/** The print page: a picture of each sheet as it is now ordered, and which board fits. */

import { ApiError, api, messageOf } from "../lib/api.js";
import { button, byId, el, fill, say } from "../lib/dom.js";
import { load, playgroup, save } from "../lib/storage.js";
import { form, needsAnotherMap, query, setMapCode, tidy } from "./form.js";

/**
 * @typedef {object} Proof
 * @property {string} sheet
 * @property {string} title
 * @property {string} summary
 * @property {string} download
 * @property {string} [refused] why it cannot be printed, in place of all that follows
 * @property {string} picture
 * @property {number} pages
 * @property {string} finished
 * @property {string} making
 * @property {string[]} notes
 * @property {string | null} [map_code]
 */

const PATIENCE_MS = 60000;
const TYPING_MS = 350;
const sheets = byId("sheets");
const table = byId("table", HTMLInputElement);
let ordered = "";
let drawing = false;
let wanted = 0;
let fitting = 0;
let typing = 0;

/** @param {Proof} proof */
function card(proof) {
  const heading = el("h2", {}, proof.title);
  if (proof.refused) {
    return el("section", { class: "card sheet" }, heading, el("p", {}, proof.refused));
  }
  const src = `data:image/svg+xml,${encodeURIComponent(proof.picture)}`;
  const pages = `${proof.pages} ${proof.pages === 1 ? "page" : "pages"}`;
  const canDeal = proof.sheet === "board" && proof.map_code && !query().has("game");
  return el(
    "section",
    { class: "card sheet", "data-sheet": proof.sheet },
    el("div", { class: "picture" }, el("img", { src, alt: `${proof.title}, as it will print` })),
    heading,
    el("p", { class: "facts" }, `${pages} · ${proof.finished}`),
    proof.sheet === "board" && proof.map_code && el("p", {}, `Map ${proof.map_code}`),
    el("p", { class: "faint" }, proof.summary, proof.sheet !== "kit" && ` ${proof.making}`),
    el(
      "div",
      { class: "row" },
      canDeal && button("New map", dealAgain, { id: "deal" }),
      el(
        "a",
        { class: "button primary grow", href: proof.download },
        "Download",
        el("span", { class: "spoken" }, ` ${proof.title}`),
      ),
    ),
  );
}

async function dealAgain() {
  setMapCode("");
  await draw();
  document.getElementById("deal")?.focus({ preventScroll: true });
}

/** One request at a time, and then another if the form has changed meanwhile. */
async function draw() {
  wanted += 1;
  ordered = `${query()}`;
  sheets.setAttribute("aria-busy", "true");
  if (drawing) return;
  drawing = true;
  for (let mine = 0; mine !== wanted; ) {
    mine = wanted;
    const asked = query();
    if (!asked.has("game")) asked.set("playgroup", playgroup());
    try {
      const reply = await api("GET", `/api/print?${asked}`, undefined, PATIENCE_MS);
      if (mine === wanted) show(reply.sheets, reply.map_code);
    } catch (error) {
      if (mine === wanted) refuse(error);
    }
  }
  drawing = false;
  sheets.setAttribute("aria-busy", "false");
}

/**
 * @param {Proof[]} proofs
 * @param {string | null} code
 */
function show(proofs, code) {
  // Keeping the code keeps the map, when only the paper or a name changes.
  if (code && `${query()}` === ordered) {
    setMapCode(code);
    ordered = `${query()}`;
  }
  say(byId("trouble"), "");
  byId("retry").hidden = true;
  say(byId("notes"), [...new Set(proofs.flatMap((proof) => proof.notes ?? []))].join(" "));
  fill(sheets, proofs.map(card));
  history.replaceState(null, "", `?${ordered}`);
}

/** @param {unknown} error */
function refuse(error) {
  say(byId("trouble"), messageOf(error));
  byId("retry").hidden = !(error instanceof ApiError && error.passing);
  say(byId("notes"), "");
  fill(sheets);
}

async function checkFit() {
  const mine = ++fitting;
  /** @type {HTMLElement[]} */
  let verdicts = [];
  save("table-size", table.value);
  if (table.value.trim() && !table.closest("[hidden]")) {
    const asked = query();
    asked.set("table", table.value);
    try {
      /** @type {{boards: {fits: boolean, roomy: boolean, advice: string}[]}} */
      const { boards } = await api("GET", `/api/print/fit?${asked}`);
      verdicts = boards.map(({ fits, roomy, advice }) =>
        el("p", { class: roomy ? "roomy" : fits && "fits" }, advice),
      );
    } catch (error) {
      verdicts = [el("p", { class: "faint" }, messageOf(error))];
    }
  }
  if (mine === fitting) fill(byId("fit"), verdicts);
}

/** @param {EventTarget | null} field */
function changed(field) {
  const players = query().get("players");
  tidy();
  if (needsAnotherMap(field) || query().get("players") !== players) setMapCode("");
  // Leaving a field reports a change that typing has drawn already.
  if (`${query()}` !== ordered) draw();
  checkFit();
}

form.addEventListener("change", ({ target }) => changed(target));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  // Half a number or half a map code would only earn a refusal.
  if (target === table || (target instanceof HTMLInputElement && target.name === "name")) {
    clearTimeout(typing);
    typing = setTimeout(changed, TYPING_MS, target);
  }
});
byId("retry").addEventListener("click", draw);

table.value = load("table-size", "");
tidy();
draw();
checkFit();
