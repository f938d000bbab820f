/** Sheets that slide up over the table, and toasts that pass by themselves. */

import { button, byId, el, fill, icon, say } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

addStyles(new URL("../../css/sheets.css", import.meta.url));

/**
 * Adds a style sheet that the first paint can do without, and keeps trying until it comes.
 * @param {URL} href
 */
export function addStyles(href) {
  const onerror = () => {
    link.remove();
    setTimeout(() => addStyles(href), 1500);
  };
  const link = el("link", { rel: "stylesheet", href, onerror });
  document.head.append(link);
}

/**
 * @typedef {object} Sheet
 * @property {HTMLElement} body
 * @property {() => void} close
 * @property {(tidy: () => void) => void} whenClosed
 */

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 * @returns {Sheet}
 */
export function openSheet(title, ...content) {
  const close = () => dialog.close();
  const body = el("div", { class: "sheet-body stack", tabindex: 0 }, ...content);
  const closer = button(icon("close"), close, { class: "quiet", "aria-label": "Close" });
  const head = el("div", { class: "sheet-head row" }, el("h2", { class: "grow" }, title), closer);
  const dialog = el("dialog", { class: "sheet", "aria-label": title }, head, body);
  // The press that opened the sheet may end on its backdrop, and must not close it again.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && close());
  dialog.addEventListener("close", () => {
    if (dialog.contains(byId("toast"))) byId("table").append(byId("toast"));
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return { body, close, whenClosed: (tidy) => dialog.addEventListener("close", tidy) };
}

/**
 * Asks before doing something.
 * @param {string} title
 * @param {Child | Child[]} content
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(title, content, yes) {
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      sheet.close();
    };
    const buttons = [
      button("Cancel", () => sheet.close(), { class: "grow" }),
      button(yes, agree, { class: "grow primary" }),
    ];
    const sheet = openSheet(title, content, el("div", { class: "row" }, buttons));
    sheet.whenClosed(() => resolve(false));
  });
}

/**
 * Redraws an element only when what it shows has changed, so that a press on it is not lost.
 * @param {Element} element
 * @param {unknown} state
 * @param {() => Child | Child[]} draw
 */
export function redraw(element, state, draw) {
  const key = JSON.stringify(state);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  fill(element, draw());
  buttons()[focused]?.focus();
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
let toastTimer = 0;

/**
 * @param {string} text
 * @param {string} [large] a result that the whole table should be able to read
 */
export function toast(text, large) {
  const element = byId("toast");
  // Nothing outside an open sheet can be seen above it or heard.
  const above = [...document.querySelectorAll("dialog[open]")].at(-1) ?? byId("table");
  if (element.parentElement !== above) above.append(element);
  fill(element, el("span", {}, text), large && el("strong", {}, large));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say(element, ""), large ? 3000 : 4000);
}

/** @param {{title: string, origin: string, text: string}} rule */
export function quote({ title, origin, text }) {
  const heading = el("p", {}, el("strong", {}, title), " ", el("span", { class: "badge" }, origin));
  return el("div", { class: "quote" }, heading, el("p", {}, text));
}
