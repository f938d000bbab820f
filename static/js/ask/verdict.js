/** Draws the judge's reply. Only a confident answer may look like a ruling. */

import { button, el, embedded } from "../lib/dom.js";
import { editRuling, writeRuling } from "../rules/rulings.js";
import { rulePage } from "../rules/table.js";

/** @typedef {{text: string, origin: string, aside: boolean}} Clause */
/** @typedef {{rule: string, title: string}} Link */
/**
 * @typedef {object} Answer
 * @property {string} rule
 * @property {string} title
 * @property {string} origin
 * @property {string} origin_label
 * @property {string} lead
 * @property {Clause[]} clauses
 * @property {Link[]} related
 * @property {string[]} formats
 * @property {string} [edition]
 * @property {string} [ruling] the id of a table's own ruling
 */
/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} type_line
 * @property {string} text
 * @property {string[]} rulings
 * @property {(Link & {lead: string})[]} rules
 */
/**
 * @typedef {object} Verdict
 * @property {boolean} covered
 * @property {boolean} confident
 * @property {Answer[]} answers
 * @property {Card[]} cards
 * @property {string} [note]
 */

/** @type {Record<"origins" | "formats" | "origin_of", Record<string, string>>} */
const names = embedded("names");

/**
 * @param {Verdict} verdict
 * @param {string} question
 */
export function drawVerdict(verdict, question) {
  const { answers, note } = verdict;
  const cards = verdict.cards.map(card);
  const ours = answers[0]?.ruling;
  const offer = (/** @type {string | null} */ rule = null) =>
    button("Save your table's ruling", () => writeRuling({ rule, question }), { class: "wide" });

  const onCards = verdict.cards.flatMap(({ rules }) => rules.map(({ rule }) => rule));
  const onlyCards = answers.every(({ rule, ruling }) => !ruling && onCards.includes(rule));

  if (!verdict.confident && cards.length && answers.length && onlyCards) {
    const advice = note && el("p", { class: "notice" }, note);
    return [...cards, advice, offer()];
  }
  if (!answers.length) {
    const why = note ?? "No rule that this app knows settles that.";
    const gap = el("div", { class: "unsure" }, el("h2", {}, "Not covered"), el("p", {}, why));
    return [...cards, gap, offer()];
  }
  if (!verdict.confident) {
    const guesses = el(
      "div",
      { class: "unsure" },
      el("h2", {}, "Did you mean…"),
      el("p", { class: "faint" }, note ?? "These are guesses, and not a ruling."),
      answers.map(folded),
    );
    return [guesses, ...cards, offer()];
  }
  const [first, ...others] = answers;
  return [
    ruling(first, note),
    ...cards,
    others.length > 0 && el("div", {}, el("h2", {}, "See also"), others.map(folded)),
    !ours && offer(first.rule),
  ];
}

/**
 * The reply in a few words, for a screen reader.
 * @param {Verdict} verdict
 */
export function gist({ answers, confident }) {
  if (!answers.length) return "Not covered.";
  if (confident) return `${answers[0].lead} ${answers[0].origin_label}.`;
  return `Did you mean: ${answers.map(({ title }) => title).join(", ")}?`;
}

/**
 * @param {Answer} answer
 * @param {string} [note]
 */
function ruling(answer, note) {
  const title = answer.title !== answer.origin_label && el("h2", {}, titleLink(answer));
  return el(
    "article",
    { class: "answer card rule" },
    leadMark(answer),
    el("p", { class: "lead" }, answer.lead),
    note && el("p", { class: "notice" }, note),
    el("div", { class: "rule-head" }, title, label(answer)),
    body(answer, afterLead(answer)),
  );
}

/**
 * Under some options a house rule opens with a ruling of ours, which must not pass for one.
 * @param {Answer} answer
 */
function leadMark({ clauses, lead, origin }) {
  const its = clauses.find(({ text }) => text.startsWith(lead))?.origin ?? origin;
  return its !== origin && mark(its);
}

/**
 * The rule without the opening words that the lead has already said.
 * @param {Answer} answer
 */
function afterLead({ clauses, lead }) {
  const [first, ...rest] = clauses;
  if (!first?.text.startsWith(lead)) return clauses;
  const text = first.text.slice(lead.length).trim();
  return text ? [{ ...first, text }, ...rest] : rest;
}

/** @param {Answer} answer */
function folded(answer) {
  const summary = el(
    "summary",
    {},
    el("span", { class: "rule-head" }, el("strong", {}, answer.title), label(answer)),
    el("span", { class: "faint preview" }, leadMark(answer), " ", answer.lead),
  );
  const page = !answer.ruling && el("a", { href: rulePage(answer.rule) }, "Open this rule");
  return el("details", { class: "folded rule" }, summary, body(answer, answer.clauses), page);
}

/** @param {Answer} answer */
function titleLink({ rule, title, ruling }) {
  return ruling ? title : el("a", { href: rulePage(rule) }, title);
}

/** @param {Answer} answer */
function label({ origin, origin_label }) {
  return el("span", { class: `badge origin-${origin}` }, origin_label);
}

/** @param {string} origin */
function mark(origin) {
  const words = names.origins[origin] ?? "Your table's ruling";
  return el("span", { class: `badge origin-${origin}` }, words);
}

/**
 * @param {Answer} answer
 * @param {Clause[]} clauses
 */
function body(answer, clauses) {
  const { edition, formats, related, ruling } = answer;
  const partial = formats.length < Object.keys(names.formats).length;
  const source = [
    partial && `For ${formats.map((key) => names.formats[key]).join(" and ")}`,
    answer.clauses.some(({ origin }) => origin === "ruling") &&
      "Our rulings have not been played with real cards",
  ].filter(Boolean);
  const links = related.map(({ rule, title }) =>
    el("a", { class: "button", href: rulePage(rule) }, title),
  );
  return [
    edition &&
      el("p", { class: "faint" }, `Comprehensive Rules of ${edition}, ${numbered(answer.rule)}`),
    ...paragraphs(clauses, answer),
    source.length > 0 && el("p", { class: "faint source" }, `${source.join(". ")}.`),
    links.length > 0 &&
      el("div", { class: "links", role: "group", "aria-label": "Related rules" }, links),
    ruling && button("Edit or delete", () => editRuling(ruling), { class: "wide" }),
  ];
}

/**
 * A paragraph begins wherever the origin changes, and where an aside begins or ends.
 * In the Comprehensive Rules each clause is one.
 * @param {Clause[]} clauses
 * @param {Answer} answer
 */
function paragraphs(clauses, { origin, edition }) {
  /** @type {HTMLElement[]} */
  const found = [];
  for (const [index, clause] of clauses.entries()) {
    const before = clauses[index - 1];
    const newOrigin = clause.origin !== (before?.origin ?? origin);
    if (edition || newOrigin || clause.aside !== before?.aside) {
      found.push(el("p", { class: clause.aside && "aside" }, newOrigin && mark(clause.origin)));
    }
    found[found.length - 1].append(` ${clause.text}`);
  }
  return found;
}

/** @param {string} rule */
function numbered(rule) {
  return rule.startsWith("cr.glossary.") ? "glossary" : rule.replace("cr.", "rule ");
}

/** @param {Card} named */
function card({ name, type_line, text, rulings, rules }) {
  const list = (/** @type {(Node | string)[]} */ items) =>
    el(
      "ul",
      {},
      items.map((item) => el("li", {}, item)),
    );
  const here = rules.map(({ rule, title, lead }) =>
    el(
      "a",
      { href: rulePage(rule) },
      el(
        "span",
        { class: "rule-head" },
        el("strong", {}, title),
        mark(names.origin_of[rule] ?? "magic"),
      ),
      lead,
    ),
  );
  return el(
    "article",
    { class: "card named" },
    el("h2", {}, name),
    el("p", { class: "faint" }, type_line),
    el("p", { class: "printed" }, text),
    here.length > 0 && [el("h3", {}, "Its keywords here"), list(here)],
    rulings.length > 0 &&
      el("details", {}, el("summary", {}, `Wizards' rulings (${rulings.length})`), list(rulings)),
  );
}
