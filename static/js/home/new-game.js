/** The form for a new game, which remembers last time's players and options. */

import { ApiError, api, messageOf } from "../lib/api.js";
import { byId, say } from "../lib/dom.js";
import { load, newId, playgroup, save } from "../lib/storage.js";
import { chosenOptions, fillOptions, showOptions } from "./options.js";

/** @import { Options } from "./options.js" */

/**
 * @typedef {object} LastTime
 * @property {string} format
 * @property {string[]} names
 * @property {Record<string, {players: number, options: Options}>} tables by format
 */

export function mountNewGame() {
  const form = byId("new-game", HTMLFormElement);
  const [formats, counts, names] = ["format", "count", "name"].map((name) =>
    [...form.querySelectorAll("input")].filter((input) => input.name === name),
  );
  /** @type {LastTime} */
  const last = load("last-time", { format: "", names: [], tables: {} });
  const query = new URLSearchParams(location.search);
  const mapCode = document.getElementById("printed-map")?.dataset.code;
  const format = () => formats.find((input) => input.checked) ?? formats[0];
  const players = () => Number(counts.find((input) => input.checked)?.value);
  const hasBoard = (/** @type {HTMLElement} */ input) => !!input.dataset.parts?.includes("board");
  // Kept while the form is unchanged, so that a second try cannot start a second game.
  let requestId = newId();

  function show() {
    const { parts = "", life = "", min, max } = format().dataset;
    for (const input of counts) {
      const label = /** @type {HTMLElement} */ (input.parentElement);
      label.hidden = +input.value < Number(min) || +input.value > Number(max);
    }
    for (const [seat, input] of names.entries()) {
      input.parentElement?.toggleAttribute("hidden", seat >= players());
    }
    showOptions({ parts: parts.split(" "), life }, players());
    const changed = Object.keys(chosenOptions()).length;
    say(byId("changed"), changed ? `${changed} changed` : "");
    say(byId("start-error"), "");
    requestId = newId();
  }

  /** @param {number} [wanted] */
  function recallTable(wanted) {
    const table = last.tables[format().value];
    const { min, max, usual } = format().dataset;
    const count = wanted || table?.players || Number(usual);
    const fitting = Math.max(Math.min(count, Number(max)), Number(min));
    for (const input of counts) input.checked = +input.value === fitting;
    const options = { ...table?.options };
    if (mapCode) Object.assign(options, { terrain: "map", map_code: mapCode });
    // A printed board's link says all that there is to say of its size.
    if (query.has("players")) options.columns = query.get("columns") ?? "";
    fillOptions(options);
    show();
  }

  /** @param {SubmitEvent} event */
  async function start(event) {
    event.preventDefault();
    const options = chosenOptions();
    const table = { players: players(), options: { ...options } };
    // A printed map's code is for tonight, and next week's map should be a new one.
    delete table.options.map_code;
    last.format = format().value;
    last.names = names.map((input) => input.value);
    last.tables[last.format] = table;
    const body = {
      format: last.format,
      players: last.names.slice(0, players()),
      options,
      playgroup: playgroup(),
      request_id: requestId,
    };
    try {
      const { id } = await api("POST", "/api/games", body);
      save("last-time", last);
      requestId = newId();
      location.assign(`/g/${id}`);
    } catch (error) {
      say(byId("start-error"), messageOf(error));
      if (error instanceof ApiError && error.status === 400)
        byId("house-rules", HTMLDetailsElement).open = true;
    }
  }

  const offered = mapCode ? formats.filter(hasBoard) : formats;
  const named = (/** @type {string | null} */ key) => offered.find((input) => input.value === key);
  (named(query.get("format")) ?? named(last.format) ?? offered[0]).checked = true;
  for (const [seat, input] of names.entries()) input.value = last.names[seat] ?? "";
  const asked = Math.round(Number(query.get("players"))) || undefined;
  recallTable(asked);

  let picked = asked;
  form.addEventListener("input", ({ target }) => {
    if (counts.some((input) => input === target)) picked = players();
    if (formats.some((input) => input === target)) recallTable(picked);
    else show();
  });
  byId("usual-rules").addEventListener("click", () => {
    fillOptions({});
    show();
  });
  form.addEventListener("submit", start);
}
