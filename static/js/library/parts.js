/** Pieces that the report and the saved decisions share. */

import { messageOf } from "../lib/api.js";
import { button, el } from "../lib/dom.js";

const AT_FIRST = 8;
const AT_A_TIME = 400;

/**
 * A list that shows its first few items, and the rest when asked.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} draw
 */
export function longList(items, draw) {
  const list = el("ul", { class: "items" });
  const more = button("", () => show(AT_A_TIME), { class: "grow" });
  const footer = el("div", { class: "row" }, more);
  /** @param {number} count */
  function show(count) {
    list.append(...items.slice(list.children.length, list.children.length + count).map(draw));
    const left = items.length - list.children.length;
    more.textContent = `Show ${Math.min(left, AT_A_TIME)} more`;
    footer.hidden = !left;
  }
  show(items.length > AT_FIRST + 2 ? AT_FIRST : items.length);
  return el("div", {}, list, footer);
}

/**
 * A button that saves something, and says beside itself if that failed.
 * @param {string} label
 * @param {(self: HTMLButtonElement) => Promise<void>} act
 * @param {Record<string, unknown>} [attributes]
 */
export function saveButton(label, act, attributes = {}) {
  const fault = el("p", { class: "error", role: "alert" });
  const self = button(
    label,
    async () => {
      fault.remove();
      try {
        await act(self);
      } catch (error) {
        fault.textContent = `Not saved. ${messageOf(error)}`;
        self.parentElement?.after(fault);
      }
    },
    attributes,
  );
  return self;
}

/** @param {number[]} lines */
export function where(lines) {
  return el(
    "span",
    { class: "faint" },
    `line${lines.length > 1 ? "s" : ""}\u00a0${lines.join(", ")}`,
  );
}
