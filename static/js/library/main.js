/** The library page: sends a list to be checked, and saves what its builder decides. */

import { api, messageOf } from "../lib/api.js";
import { byId, fill, say } from "../lib/dom.js";
import { load, playgroup, save } from "../lib/storage.js";
import { charts } from "./charts.js";
import { findings, verdict } from "./findings.js";
import { savedDecisions } from "./saved.js";

/** @import { Actions, Decisions, Report } from "./types.js" */

const PATIENCE = 60000;
// Storage is shared with the taps that wait to be sent, so a long list must not fill it.
const LONGEST_KEPT = 100000;
// Enough of a file for the server to see that it is too large.
const MOST_SENT = 5 * 1024 * 1024 + 1;

const form = byId("form");
const list = byId("list", HTMLTextAreaElement);
const file = byId("file", HTMLInputElement);
const game = new URLSearchParams(location.search).get("game");
const ownGroup = "host" in form.dataset ? "" : `?playgroup=${playgroup()}`;
const whose = game ? `?game=${encodeURIComponent(game)}` : ownGroup;

/** @type {{body: Blob, name: string} | undefined} */
let shown;
let latest = 0;
let recount = 0;

/**
 * @param {{body: Blob, name: string}} source
 * @param {"new" | "again" | "verdict"} how "verdict" leaves the findings where they are
 */
async function check(source, how) {
  const turn = ++latest;
  clearTimeout(recount);
  if (how === "new") say(byId("busy"), "Checking…");
  try {
    /** @type {Report} */
    const report = await api("POST", `/api/cube/check${whose}`, source.body, PATIENCE);
    if (turn !== latest) return;
    say(byId("fault"), "");
    const top = verdict(report, source.name);
    shown = source;
    if (how === "verdict") byId("report").firstElementChild?.replaceWith(top);
    else fill(byId("report"), top, findings(report, inReport), charts(report));
    if (how === "new") top.querySelector("h2")?.focus({ preventScroll: true });
    if (how === "new") top.scrollIntoView();
  } catch (error) {
    if (turn !== latest) return;
    say(byId("fault"), messageOf(error));
    if (how === "new") {
      shown = undefined;
      fill(byId("report"));
    }
  }
  say(byId("busy"), "");
}

/** @param {Decisions} decisions */
function showSaved(decisions) {
  const open = byId("saved").querySelector("details")?.open ?? false;
  fill(byId("saved"), savedDecisions(decisions, inSaved, open));
}

/**
 * @param {"approvals" | "characters"} kind
 * @param {object} change
 * @param {"again" | "verdict"} how
 */
async function decide(kind, change, how) {
  showSaved(await api("POST", `/api/cube/${kind}${whose}`, change));
  clearTimeout(recount);
  const source = shown;
  if (!source || byId("busy").textContent) return;
  if (how === "again") await check(source, how);
  else recount = setTimeout(() => check(source, how), 400);
}

/** @type {Actions} */
const inReport = {
  approve: (cards, approved) => decide("approvals", { cards, approved }, "verdict"),
  settle: (cards, verdict) => decide("characters", { cards, verdict }, "again"),
};
/** @type {Actions} */
const inSaved = {
  ...inReport,
  approve: (cards, approved) => decide("approvals", { cards, approved }, "again"),
};

/** @param {File | undefined} chosen */
async function upload(chosen) {
  if (!chosen) return;
  try {
    // A copy, since a browser will not read a file again once it has been edited.
    const body = new Blob([await chosen.slice(0, MOST_SENT).arrayBuffer()]);
    file.value = "";
    await check({ body, name: chosen.name }, "new");
  } catch {
    say(byId("fault"), `${chosen.name} could not be read.`);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  check({ body: new Blob([list.value]).slice(0, MOST_SENT), name: "Your list" }, "new");
});
file.addEventListener("change", () => upload(file.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  upload(event.dataTransfer.files[0]);
});
list.addEventListener("input", () =>
  save("library-list", list.value.length > LONGEST_KEPT ? "" : list.value),
);

list.value ||= load("library-list", "");
api("GET", `/api/cube/decisions${whose}`).then(showSaved, (error) =>
  say(byId("fault"), messageOf(error)),
);
