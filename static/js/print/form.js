/** The print page's form: which fields apply, and the query that they spell. */

import { byId, embedded } from "../lib/dom.js";

/** @type {Record<string, {max_players: number, parts: string[]}>} */
const FORMATS = embedded("formats");
export const form = byId("order", HTMLFormElement);

/** @param {string} selector */
function fields(selector) {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector))];
}

/** @param {string} name */
function chosen(name) {
  return `${new FormData(form).get(name) ?? ""}`;
}

/** @param {HTMLElement} field */
function applies(field) {
  return !field.closest("[hidden]");
}

/**
 * @param {HTMLElement} field
 * @param {boolean} shown
 */
function showLabel(field, shown) {
  const label = field.closest("label");
  if (label) label.hidden = !shown;
}

/** Hides the fields that mean nothing in this format, or with this many players. */
export function tidy() {
  const format = FORMATS[chosen("format")];
  for (const each of fields("[data-part]")) {
    each.hidden = !format.parts.includes(each.dataset.part ?? "");
  }
  const tooMany = Number(chosen("players")) > format.max_players;
  for (const radio of fields("[name=players]")) {
    showLabel(radio, Number(radio.value) <= format.max_players);
    if (tooMany) radio.checked = Number(radio.value) === format.max_players;
  }
  const players = Number(chosen("players"));
  for (const [seat, name] of fields("[name=name]").entries()) name.hidden = seat >= players;
  for (const columns of fields("[data-option=columns]")) showLabel(columns, players === 2);
  for (const code of fields("[name=map_code]")) showLabel(code, !chosen("blank"));
}

/** @param {string} code empty, to have a new map dealt */
export function setMapCode(code) {
  for (const field of fields("[name=map_code]")) field.value = code;
}

/** @param {EventTarget | null} field */
export function needsAnotherMap(field) {
  const shaping = "[name=players], [name=land_types], [data-option=columns]";
  return field instanceof Element && field.matches(shaping);
}

export function query() {
  const asked = new URLSearchParams();
  const plain = ["game", "format", "players", "paper", "size", "theme", "blank"];
  for (const name of [...plain, "with_rulebook", "booklet"]) {
    if (chosen(name)) asked.append(name, chosen(name));
  }
  const names = fields("[name=name]").filter(applies);
  if (names.some((each) => each.value)) for (const each of names) asked.append("name", each.value);
  for (const [key, value] of Object.entries(options())) asked.append("option", `${key}=${value}`);
  return asked;
}

/** The options that differ from the usual ones. */
function options() {
  /** @type {Record<string, string>} */
  const found = {};
  for (const field of fields("[data-option]").filter(applies)) {
    const value = field.type === "checkbox" ? `${field.checked}` : field.value.trim();
    if (value !== field.dataset.usual) found[field.dataset.option ?? ""] = value;
  }
  const types = fields("[name=land_types]").filter(applies);
  const ticked = types.filter((each) => each.checked).map((each) => each.value);
  if (ticked.length < types.length) found.land_types = ticked.join(",");
  const code = fields("[name=map_code]").find(applies)?.value.trim();
  if (!code) return found;
  // A code carries its own columns and land types.
  const { columns: _columns, land_types: _types, ...others } = found;
  return { ...others, map_code: code };
}
