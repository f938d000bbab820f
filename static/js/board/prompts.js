/** What the game asks of every phone: how a fight ended, and whether a settler comes. */

import { button, el, say } from "../lib/dom.js";
import { quote, redraw } from "../table/sheet.js";
import { glyph, lookOf, piece } from "./glyphs.js";
import { creatureIn } from "./spots.js";
import { sizeOf } from "./words.js";

/** @import { Creature, Fight } from "../lib/types.js" */
/** @import { Hand } from "./hand.js" */

/**
 * Draws the prompt that is due, if any. It is no sheet, so that life stays in reach.
 * @param {HTMLElement} card
 * @param {Hand} hand
 * @param {boolean} calm whether the player can be asked now
 */
export function drawPrompt(card, hand, calm) {
  const { fight, settler } = hand.board;
  const about = fight ? [fight.attacker, fight.blocker] : settler;
  const key = about === null ? "" : `${hand.game.view.turn.number}:${about}`;
  if (hand.putAside !== key) hand.putAside = "";
  card.hidden = !key || !calm || hand.putAside === key;
  const later = button(glyph("close"), () => hand.setAside(key), {
    class: "quiet",
    "aria-label": "Not now",
  });
  const fighters = [fight?.attacker, fight?.blocker].map((id) => creatureIn(hand.board, id ?? ""));
  const [attacker, blocker] = fighters;
  const names = fighters.map((each) => each && [each.label, sizeOf(each)]);
  redraw(card, [key, fight, names], () => {
    if (fight && attacker && blocker) return fightPrompt(hand, fight, attacker, blocker, later);
    if (fight) return el("div", { class: "row" }, reminders(fight), later);
    return settler !== null && settlerPrompt(hand, settler, later);
  });
}

/** @param {Fight} fight */
function reminders(fight) {
  const attributes = { class: "reminders grow", role: "group", "aria-label": "Reminders" };
  return (
    fight.reminders.length > 0 &&
    el("div", { ...attributes, tabindex: 0 }, fight.reminders.map(quote))
  );
}

/**
 * @param {Hand} hand
 * @param {number} seat
 * @param {HTMLElement} later
 */
function settlerPrompt(hand, seat, later) {
  const settle = () => hand.finish({ type: "settle", seat });
  const origin = el("span", { class: "badge" }, hand.board.reminders["frontier.settler"].origin);
  return el(
    "div",
    { class: "row" },
    el("span", { class: "grow" }, `${hand.game.name(seat)} has no creatures. `, origin),
    button([piece({ seat, place: "ground" }), "Create a settler"], settle, { class: "primary" }),
    later,
  );
}

/**
 * @param {Hand} hand
 * @param {Fight} fight
 * @param {Creature} attacker
 * @param {Creature} blocker
 * @param {HTMLElement} later
 */
function fightPrompt(hand, fight, attacker, blocker, later) {
  const { suggestion } = fight;
  /** @type {number | null} */
  let typed = null;
  const suggested = (fight.can_trample && suggestion?.trample) || 0;
  const amount = el("output", { "aria-label": "Trample damage" }, suggested);
  /** @type {(() => void)[]} */
  const badges = [];

  /**
   * The suggested damage stands only while the blocker's fate is the suggested one.
   * @param {string[]} dead
   */
  const trampleIf = (dead) =>
    typed ?? (dead.includes(blocker.id) === suggestion?.dead.includes(blocker.id) ? suggested : 0);

  /** @param {number} step */
  const stepper = (step) =>
    button(
      glyph(step > 0 ? "plus" : "minus"),
      () => {
        typed = Math.max((typed ?? suggested) + step, 0);
        say(amount, typed);
        for (const show of badges) show();
      },
      { "aria-label": `${step > 0 ? "More" : "Less"} trample damage` },
    );

  /** @type {(label: string, ...dead: Creature[]) => HTMLElement} */
  const outcome = (label, ...dead) => {
    const ids = dead.map(({ id }) => id);
    const likely =
      suggestion?.dead.length === ids.length && ids.every((id) => suggestion.dead.includes(id));
    const who = dead.length === 1 ? `${label}: ${dead[0].label}` : label;
    const pieces = dead.map((each) => piece({ ...lookOf(each), state: false, tapped: false }));
    const badge = el("small");
    const end = { type: "end_fight", creature: attacker.id, dead: ids };
    const answer = button(
      [el("span", { class: "fallen" }, dead.length ? pieces : glyph("check")), label, badge],
      () => hand.finish({ ...end, trample: trampleIf(ids) }),
      { class: likely && "primary likely" },
    );
    function show() {
      say(badge, trampleIf(ids) ? `${trampleIf(ids)} trample` : "");
      const words = [who, badge.textContent, likely && "suggested"];
      answer.setAttribute("aria-label", words.filter(Boolean).join(", "));
    }
    badges.push(show);
    show();
    return answer;
  };

  const [one, other] = [attacker, blocker].map((each) =>
    sizeOf(each) ? `${each.label} (${sizeOf(each)})` : each.label,
  );
  return [
    el(
      "div",
      { class: "row" },
      el("span", { class: "grow" }, el("b", {}, "Who died? "), `${one} attacks ${other}.`),
      later,
    ),
    reminders(fight),
    fight.can_trample &&
      el(
        "div",
        { class: "row counter" },
        el("span", { class: "grow" }, `Trample damage to ${hand.game.name(fight.player)}`),
        stepper(-1),
        amount,
        stepper(1),
      ),
    el(
      "div",
      { class: "outcomes" },
      outcome("Nobody"),
      outcome("Attacker", attacker),
      outcome("Blocker", blocker),
      outcome("Both", attacker, blocker),
    ),
  ];
}
