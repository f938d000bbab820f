/** The "House rules" fields. The server alone says whether their values are allowed. */

import { byId } from "../lib/dom.js";

/** @typedef {Record<string, string | number | boolean | string[]>} Options */

const fields = [...byId("house-rules").querySelectorAll("fieldset")].map((element) => ({
  element,
  key: element.dataset.key ?? "",
  inputs: [...element.querySelectorAll("input")],
}));

for (const { element, inputs } of fields) {
  for (const offer of element.querySelectorAll("button")) {
    offer.addEventListener("click", () => {
      inputs[0].value = offer.dataset.offer ?? "";
      inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}

/** @param {string} key */
function inputsOf(key) {
  return fields.find((field) => field.key === key)?.inputs ?? [];
}

/**
 * Hides the fields that mean nothing at this table.
 * @param {{parts: string[], life: string}} format
 * @param {number} players
 */
export function showOptions({ parts, life }, players) {
  const map = inputsOf("terrain").some((input) => input.checked && input.value === "map");
  const coded = map && inputsOf("map_code")[0].value.trim() !== "";
  /** @type {Record<string, boolean>} */
  const unused = { map_code: !map, land_types: !map || coded, columns: players > 2 || coded };
  for (const { element, key } of fields) {
    element.hidden = !parts.includes(element.dataset.part ?? "") || !!unused[key];
  }
  inputsOf("life")[0].placeholder = life;
}

/** The options that show and differ from the usual. */
export function chosenOptions() {
  /** @type {Options} */
  const chosen = {};
  for (const { element, key, inputs } of fields) {
    const [first] = inputs;
    const text = first.value.trim();
    const checked = inputs.filter((input) => input.checked).map((input) => input.value);
    if (element.hidden) continue;
    if (first.type === "text") {
      if (text) chosen[key] = first.inputMode === "numeric" && /^\d+$/.test(text) ? +text : text;
    } else if (inputs.some((input) => input.checked !== input.defaultChecked)) {
      chosen[key] = first.type === "radio" ? checked[0] : inputs[1] ? checked : first.checked;
    }
  }
  return chosen;
}

/** @param {Options} options any that is left out goes back to the usual */
export function fillOptions(options) {
  for (const { key, inputs } of fields) {
    const value = options[key];
    for (const input of inputs) {
      if (input.type === "text") input.value = `${value ?? ""}`;
      else if (value === undefined) input.checked = input.defaultChecked;
      else input.checked = value === true || [value].flat().includes(input.value);
    }
  }
}
