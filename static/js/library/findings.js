/** Draws what a check found. */

import { el } from "../lib/dom.js";
import { longList, saveButton, where } from "./parts.js";

/** @import { Actions, Finding, Report } from "./types.js" */

const LEVELS = { error: "Error", review: "Review", advice: "Advice" };
const ART = "tower.build-art";
const LEGENDS = "tower.build-legends";

/**
 * @param {Report} report
 * @param {string} source
 */
export function verdict(report, source) {
  const broken = report.findings.some((finding) => finding.level === "error");
  const open = report.findings.some((finding) => finding.level === "review");
  const partial = open || report.not_checked.length > 0;
  const cards = `${report.cards} card${report.cards === 1 ? "" : "s"}`;
  const remarks = [...report.notes, ...report.not_checked];
  return el(
    "section",
    { class: `card verdict ${broken ? "broken" : partial ? "partial" : ""}` },
    el("h2", { tabindex: -1 }, report.summary),
    el("p", {}, `${source}: ${cards}, ${report.distinct} different.`),
    remarks.length > 0 &&
      el(
        "ul",
        { class: "faint" },
        remarks.map((remark) => el("li", {}, remark.replaceAll("`", ""))),
      ),
  );
}

/**
 * A section for each rule and level. Unknown names come right after the errors, as they may hide more.
 * @param {Report} report
 * @param {Actions} actions
 */
export function findings(report, actions) {
  /** @type {Map<string, Finding[]>} */
  const groups = new Map();
  for (const finding of report.findings) {
    const key = `${finding.level} ${finding.rule}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  const sections = [...groups.values()].map((group) => ruleSection(group, report, actions));
  const errors = [...groups.keys()].filter((key) => key.startsWith("error")).length;
  if (report.suggestions.length) sections.splice(errors, 0, unknownNames(report));
  return sections;
}

/**
 * @param {Finding["level"]} level
 * @param {string} title
 * @param {string} explanation
 * @param {HTMLElement} list
 */
function section(level, title, explanation, list) {
  const badge = el("span", { class: "badge" }, LEVELS[level]);
  return el(
    "section",
    { class: `card findings level-${level}` },
    el("div", { class: "row" }, el("h3", { class: "grow" }, title), badge),
    el("p", { class: "faint" }, explanation),
    list,
  );
}

/**
 * @param {Finding[]} group
 * @param {Report} report
 * @param {Actions} actions
 */
function ruleSection(group, report, actions) {
  const { level, rule } = /** @type {Finding} */ (group[0]);
  const cited = report.rules[rule];
  const draw = level === "advice" ? advice : rule === ART ? art : rule === LEGENDS ? legends : item;
  const list = longList(group, (finding) => draw(finding, actions));
  if (rule === ART && group.length > 1) list.append(approveAll(group, list, actions));
  return section(level, cited?.title ?? rule, `${cited?.origin}: ${cited?.text} (${rule})`, list);
}

/** @param {Finding} finding */
function words(finding) {
  const { message, cards, lines } = finding;
  const name = cards.find((card) => message.startsWith(card)) ?? "";
  const lead = name && el("strong", {}, name);
  return el("p", { class: "grow" }, lead, message.slice(name.length), " ", where(lines));
}

/** @param {Finding} finding */
function item(finding) {
  return el("li", {}, words(finding));
}

/** @param {Finding} finding */
function advice(finding) {
  const cards = finding.cards.map((card, i) =>
    el("li", {}, card, " ", where(finding.card_lines[i] ?? [])),
  );
  const named = el("ul", { class: "named" }, cards);
  const summary = el("summary", {}, finding.message);
  return el("li", {}, el("details", { open: cards.length < 6 }, summary, named));
}

/**
 * The row stays where it is, so that the next button does not move from under the thumb.
 * @param {Finding} finding
 * @param {Actions} actions
 */
function art(finding, actions) {
  const toggle = saveButton(
    "Approve",
    async (self) => {
      const approved = self.getAttribute("aria-pressed") !== "true";
      await actions.approve(finding.cards, approved);
      self.setAttribute("aria-pressed", `${approved}`);
      self.textContent = approved ? "Approved" : "Approve";
    },
    { class: "approve", "aria-pressed": false, "aria-label": `Approve ${finding.cards[0]}` },
  );
  return el("li", {}, el("div", { class: "row" }, words(finding), toggle));
}

/**
 * @param {Finding[]} group
 * @param {HTMLElement} list
 * @param {Actions} actions
 */
function approveAll(group, list, actions) {
  const cards = group.flatMap((finding) => finding.cards);
  const all = saveButton(
    `Approve all ${cards.length}`,
    async () => {
      if (!confirm(`Approve the art of all ${cards.length} cards?`)) return;
      await actions.approve(cards, true);
      list.replaceChildren(el("p", {}, `All ${cards.length} are approved.`));
    },
    { class: "grow" },
  );
  return el("div", { class: "row all" }, all);
}

/**
 * @param {Finding} finding
 * @param {Actions} actions
 */
function legends(finding, actions) {
  const { cards, level } = finding;
  const choices = el(
    "div",
    { class: "row wrap" },
    level === "review" && saveButton("Mark as the same", () => actions.settle(cards, "same")),
    saveButton(cards.length > 2 ? "Mark all as different" : "Mark as different", () =>
      actions.settle(cards, "different"),
    ),
  );
  return el("li", {}, words(finding), choices);
}

/** @param {Report} report */
function unknownNames(report) {
  const list = longList(report.suggestions, ({ name, lines, nearest }) => {
    const guess = nearest ? `The nearest is ${nearest}.` : "No card has a name like it.";
    return el("li", {}, el("p", {}, el("strong", {}, name), " ", where(lines)), el("p", {}, guess));
  });
  return section(
    "review",
    "Unknown names",
    "Mend any slips in your list. A new card may only need a newer card index.",
    list,
  );
}
