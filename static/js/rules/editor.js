/** The dialog in which a table writes, changes or deletes a ruling. */

import { ApiError, api, messageOf } from "../lib/api.js";
import { byId, el, say } from "../lib/dom.js";
import { forget, keysFrom, load, save } from "../lib/storage.js";
import { routeAt, tableQuery } from "./table.js";

/** @typedef {{text: string, rule: string | null, question: string}} Written */
/** @typedef {Written & {id: string}} Ruling */

const dialog = byId("editor", HTMLDialogElement);
const form = byId("editor-form", HTMLFormElement);
const text = byId("ruling-text", HTMLTextAreaElement);
const question = byId("ruling-question", HTMLInputElement);
const rule = byId("ruling-rule", HTMLSelectElement);
const remove = byId("ruling-delete", HTMLButtonElement);
const keep = byId("ruling-save", HTMLButtonElement);
const problem = byId("editor-error");

/** What is open now. `draft` is where its typed words wait until they are saved. */
let editing = { id: "", draft: "", done: (/** @type {string} */ _news) => {} };

/** @param {string} id */
export function titleOf(id) {
  const known = [...rule.options].find((option) => option.value === id);
  return known?.text ?? id.replace(/^cr\./, "CR ");
}

/**
 * @param {Partial<Ruling>} ruling a saved one, or the start of a new one
 * @param {(news: string) => void} done
 */
export function openEditor(ruling, done) {
  const draft = draftKey(ruling);
  const shown = load(draft, ruling);
  editing = { id: ruling.id ?? "", draft, done };
  text.value = shown.text ?? "";
  question.value = (shown.question ?? "").slice(0, question.maxLength);
  rule.value = shown.rule ?? "";
  if (shown.rule && rule.selectedIndex < 0) {
    rule.append(el("option", { value: shown.rule }, titleOf(shown.rule)));
    rule.value = shown.rule;
  }
  remove.hidden = !ruling.id;
  say(remove, "Delete");
  say(problem, "");
  byId("unsaved").hidden = shown === ruling;
  byId("discard").onclick = () => {
    forget(draft);
    openEditor(ruling, done);
    text.focus();
  };
  if (!dialog.open) dialog.showModal();
}

/**
 * Unsaved words come back for the same ruling or question. A plain "Add" finds any that are new.
 * @param {Partial<Ruling>} ruling
 */
function draftKey({ id, rule, question }) {
  const start = `ruling-draft:${tableQuery().get("game") ?? ""}:${id ?? "new"}:`;
  if (id) return start;
  return rule || question
    ? `${start}${rule ?? ""}:${question ?? ""}`
    : (keysFrom(start)[0] ?? start);
}

/** @returns {Written} */
function written() {
  return { text: text.value, rule: rule.value || null, question: question.value };
}

/**
 * @param {"POST" | "PUT" | "DELETE"} method
 * @param {string} news
 */
async function send(method, news) {
  const sent = editing;
  const body = method === "DELETE" ? undefined : written();
  keep.disabled = remove.disabled = true;
  say(problem, "");
  try {
    await api(method, routeAt(sent.id ? `/api/rulings/${sent.id}` : "/api/rulings"), body);
  } catch (error) {
    const gone = !!sent.id && error instanceof ApiError && error.status === 404;
    if (!gone || body) return failed(sent, error, gone);
  } finally {
    keep.disabled = remove.disabled = false;
  }
  const typedOn = body && sent === editing && JSON.stringify(body) !== JSON.stringify(written());
  if (!typedOn) forget(sent.draft);
  if (sent === editing) dialog.close();
  sent.done(news);
}

/**
 * @param {typeof editing} sent
 * @param {unknown} error
 * @param {boolean} gone whether another phone has deleted the ruling
 */
function failed(sent, error, gone) {
  if (sent !== editing) return;
  if (!dialog.open) dialog.showModal();
  if (gone) {
    editing.id = "";
    remove.hidden = true;
  }
  const advice = gone ? "Save again to add it anew." : "Your words are kept, so try again.";
  say(problem, `${messageOf(error)} ${advice}`);
}

form.addEventListener("input", () => {
  if (text.value.trim()) save(editing.draft, written());
  else forget(editing.draft);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (text.value.trim()) return send(editing.id ? "PUT" : "POST", "The ruling is saved.");
  say(problem, "Write what your table decided.");
  return text.focus();
});
remove.addEventListener("click", () => {
  if (remove.textContent === "Delete") say(remove, "Delete for good");
  else send("DELETE", "The ruling is deleted.");
});
byId("editor-close").addEventListener("click", () => dialog.close());
