/** One creature's sheet: everything that can happen to it besides its own four actions. */

import { button, el, shape } from "../lib/dom.js";
import { newId } from "../lib/storage.js";
import { send } from "../table/send.js";
import { openSheet, quote, redraw } from "../table/sheet.js";
import { detailFields, keywordFields } from "./details.js";
import { leaveKey } from "./dock.js";
import { glyph, lookOf, piece } from "./glyphs.js";
import { creatureIn, named, spotOf } from "./spots.js";
import { openSummon } from "./summon.js";
import { aboutCreature } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Command, Creature } from "../lib/types.js" */
/** @import { Hand, Toolmaker } from "./hand.js" */

/**
 * @param {Hand} hand
 * @param {string} id
 */
export function openCreature(hand, id) {
  const { game } = hand;
  const opened = creatureIn(hand.board, id);
  if (!opened) return;
  const keywords = () => creatureIn(hand.board, id)?.keywords ?? [];
  const [state, rules] = [el("div", { class: "stack" }), el("div", { class: "stack" })];

  /**
   * @param {{gain?: string[], lose?: string[]}} change
   * @param {string} [group]
   */
  async function changeKeywords(change, group) {
    const command = { type: "change_keywords", creature: id, ...change };
    const choices = (await send(game, command, { group }))?.details.choices;
    if (!choices?.length) return;
    sheet.close();
    hand.use(bumping(id, command, choices));
  }

  /** @param {string} [group] */
  function saveDetails(group) {
    const typed = JSON.stringify(details.read());
    if (typed === saved || !creatureIn(hand.board, id)) return;
    saved = typed;
    send(game, { type: "name_creature", creature: id, ...details.read() }, { group });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    sheet.close();
  }

  const details = detailFields(opened, (gain) => {
    const group = newId();
    saveDetails(group);
    if (gain.some((keyword) => !keywords().includes(keyword))) changeKeywords({ gain }, group);
  });
  let saved = JSON.stringify(details.read());
  details.row.append(el("button", { "aria-label": "Save" }, glyph("check")));
  const form = el("form", { onsubmit }, details.row, details.found);
  const switches = keywordFields(
    keywords,
    (keyword, on) => changeKeywords({ [on ? "gain" : "lose"]: [keyword] }),
    8,
  );
  const sheet = openSheet(opened.label, state, form, switches.element, rules);
  sheet.whenClosed(() => saveDetails());
  sheet.whenClosed(
    game.on("view", ({ players }) => {
      const creature = creatureIn(hand.board, id);
      if (!creature) return sheet.close();
      const shown = [aboutCreature(creature), lookOf(creature), players.map(({ out }) => out)];
      redraw(state, shown, () => actions(hand, creature, sheet.close));
      redraw(rules, creature.rules, () =>
        creature.rules.map((rule) => quote(hand.board.reminders[rule])),
      );
      switches.show();
    }),
  );
}

/**
 * @param {Hand} hand
 * @param {Creature} creature
 * @param {() => void} close
 */
function actions(hand, creature, close) {
  const { id, seat, tapped, sick } = creature;
  /** @type {(label: Child[], act: () => void, style?: string) => HTMLElement} */
  const action = (label, act, style) => {
    const press = () => {
      close();
      if (!hand.tool.lasting) hand.use(null);
      act();
    };
    return button(label, press, { class: style });
  };
  const sending = (/** @type {Command} */ command) => () =>
    send(hand.game, { ...command, creature: id });
  const takers = hand.game.view.players.filter((player) => player.seat !== seat && !player.out);
  return [
    el("p", { class: "row about" }, piece(lookOf(creature)), aboutCreature(creature)),
    el(
      "div",
      { class: "deeds" },
      action([glyph("tap"), tapped ? "Untap" : "Tap"], sending({ type: "tap", tapped: !tapped })),
      action(
        [glyph("sick"), sick ? "Not sick" : "Sick"],
        sending({ type: "set_sick", sick: !sick }),
      ),
      action([glyph("plus"), "Make token"], () => openSummon(hand, seat, id)),
      action([glyph("remove"), "Remove"], sending({ type: "remove" }), "danger"),
    ),
    el(
      "div",
      { class: "row wrap takers" },
      takers.map((taker) =>
        action(
          [shape(taker.seat), `${taker.name} takes control`],
          sending({ type: "change_control", seat: taker.seat }),
        ),
      ),
    ),
  ];
}

/**
 * Asks where a creature goes, when its new place is taken.
 * @param {string} id
 * @param {Command} command
 * @param {string[]} choices
 * @returns {Toolmaker}
 */
function bumping(id, command, choices) {
  return (hand) => {
    const creature = creatureIn(hand.board, id);
    if (!creature) return null;
    const spots = choices.map((at) => spotOf({ at, seat: creature.seat }));
    return {
      creature: id,
      caption: "Its new place is taken. Bump it where?",
      marks: Object.fromEntries(spots.map((at) => [at, { main: "move", words: "Bump it here" }])),
      keys: [leaveKey(hand)],
      tap: (spot) => hand.finish({ ...command, bump_to: named(spot) }),
    };
  };
}
