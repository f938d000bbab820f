/** A selected creature: what lights up, and what a tap or a drop there does. */

import { toast } from "../table/sheet.js";
import { choose, creatureChoice } from "./chooser.js";
import { openCreature } from "./creature.js";
import { openDamage } from "./damage.js";
import { leaveKey } from "./dock.js";
import { lookOf } from "./glyphs.js";
import { onLand, reveal } from "./lands.js";
import { select } from "./resting.js";
import { creatureIn, HOME, homeOf, named, seatAt, spotOf, standingOn } from "./spots.js";
import { capital, creatureWords } from "./words.js";

/** @import { Board, Creature } from "../lib/types.js" */
/** @import { Hand, Key, Mark, Toolmaker } from "./hand.js" */

/** @typedef {"start" | "move" | "attack" | "scout" | "harvest"} Action */

/** @type {Action[]} */
const KEYS = ["move", "scout", "harvest", "attack"];
const QUESTIONS = {
  start: "Start on which land?",
  move: "Move to which land?",
  attack: "Attack which creature or player?",
  scout: "Scout which land?",
  harvest: "Harvest which land?",
};

/**
 * The engine's offers by spot, the likeliest first.
 * @param {Board} board
 * @param {Creature} creature
 */
function offers(board, { can }) {
  const blockers = board.creatures.filter(({ id }) => can.attack.includes(id)).map(spotOf);
  /** @type {[Action, string[]][]} */
  const lists = [
    ["start", can.start],
    ["move", can.move],
    ["attack", [...new Set(blockers), ...can.attack_players.map(homeOf)]],
    ["scout", can.scout],
    ["harvest", can.harvest],
  ];
  /** @type {Record<string, Action[]>} */
  const bySpot = {};
  for (const [action, spots] of lists) {
    for (const spot of spots) bySpot[spot] = [...(bySpot[spot] ?? []), action];
  }
  return bySpot;
}

/**
 * @param {string} id
 * @param {Action | null} [only] the action whose key is pressed
 * @returns {Toolmaker}
 */
export function acting(id, only = null) {
  return (hand) => {
    const { board } = hand;
    const creature = creatureIn(board, id);
    if (!creature) return null;
    const offered = offers(board, creature);
    const here = spotOf(creature);
    const enemiesOn = (/** @type {string} */ spot) =>
      standingOn(board, spot).filter(({ seat }) => seat !== creature.seat);

    /**
     * What is done on a spot unasked. Scouting and harvesting need their key, since whoever meant
     * to move could not unsee the land.
     * @type {(spot: string) => Action | undefined}
     */
    const likeliest = (spot) => {
      const [first] = offered[spot] ?? [];
      return spot === here || first === "scout" || first === "harvest" ? undefined : first;
    };

    /**
     * Where nothing is offered, the likeliest thing is still tried, so that its refusal is shown.
     * @type {(spot: string) => Action}
     */
    const attempt = (spot) => {
      const blocked = enemiesOn(spot).some(({ place }) => place === creature.place);
      return (seatAt(spot) === null ? blocked : seatAt(spot) !== creature.seat) ? "attack" : "move";
    };

    /** @type {Record<string, Mark>} */
    const marks = {};
    for (const [spot, actions] of Object.entries(offered)) {
      if (only && !actions.includes(only)) continue;
      const main = only ?? likeliest(spot);
      const others = only ? [] : actions.filter((action) => action !== main);
      const words = [main && `${capital(main)} here`, others.length && `Can ${others.join(", ")}`];
      marks[spot] = { main, others, words: words.filter(Boolean).join(". ") };
    }

    /** @type {Key[]} */
    const keys = KEYS.map((action) => ({
      label: capital(action),
      art: action,
      pressed: action === only,
      style: Object.values(offered).flat().includes(action) ? `can-${action}` : "cannot",
      act: () => hand.use(acting(id, action === only ? null : action)),
    }));
    const land = { label: "Land", art: "land", act: () => hand.use(onLand(creature.at)) };

    return {
      creature: id,
      marks,
      caption: only ? QUESTIONS[only] : creatureWords(creature),
      keys: [
        { label: "Details", art: lookOf(creature), act: () => openCreature(hand, id) },
        ...keys,
        ...(creature.at === HOME ? [] : [land]),
        leaveKey(hand),
      ],
      lift: (lifted) => hand.use(acting(lifted.id, lifted.id === id ? only : null)),
      drop(spot) {
        if (spot === null) hand.use(null);
        else perform(hand, creature, only ?? likeliest(spot) ?? attempt(spot), spot);
      },
      tap(spot, hit) {
        const action = only ?? likeliest(spot);
        const others = standingOn(board, spot).filter((other) => other !== creature);
        if (spot === here && !(only === "attack" && enemiesOn(spot).length)) {
          if (hit && hit !== creature) select(hand, spot, hit);
          else hand.use(null);
        } else if (!only && action === "move" && offered[spot].includes("attack")) {
          const act = () => perform(hand, creature, "move", spot);
          const move = { label: `Move to ${spot}`, art: "move", act };
          choose("Move or attack?", [move, ...attacks(hand, creature, spot)]);
        } else if (action) perform(hand, creature, action, spot);
        else if (others.length && !(creature.adjacent.includes(spot) && attacksFrom(spot))) {
          select(hand, spot, hit);
        } else perform(hand, creature, attempt(spot), spot);
      },
    };

    /**
     * A tap from the active player's creature to an enemy beside it is meant as an attack.
     * @param {string} spot
     */
    function attacksFrom(spot) {
      return creature?.seat === hand.game.view.turn.seat && attempt(spot) === "attack";
    }
  };
}

/**
 * @param {Hand} hand
 * @param {Creature} creature
 * @param {Action} action
 * @param {string} spot
 */
function perform(hand, creature, action, spot) {
  const { id, can } = creature;
  const seat = seatAt(spot);
  if (action === "attack") {
    const choices = attacks(hand, creature, spot);
    if (seat !== null) openDamage(hand, creature, seat);
    else if (choices.length) choose("Attack which creature?", choices);
    else toast(`There is no creature to attack on ${spot}.`);
  } else if (seat !== null && (action !== "move" || seat !== creature.seat)) {
    toast("A home row is not a land.");
  } else if (action === "start") {
    hand.expect(id, spot, () => hand.finish({ type: "place", creature: id, at: spot }));
  } else if (action === "move") {
    const move = () => hand.finish({ type: "move", creature: id, to: named(spot) });
    if (can.move.includes(spot)) hand.expect(id, spot, move);
    else move();
  } else if (action === "scout") reveal(hand, { type: "scout", creature: id, land: spot }, [spot]);
  else hand.finish({ type: "harvest", creature: id, land: spot });
}

/**
 * An attack on each enemy on a square, also those that would have to be overridden.
 * @param {Hand} hand
 * @param {Creature} creature
 * @param {string} spot
 */
function attacks(hand, creature, spot) {
  const others = standingOn(hand.board, spot).filter(({ id }) => id !== creature.id);
  const enemies = others.filter(({ seat }) => seat !== creature.seat);
  const attack = (/** @type {Creature} */ { id }) =>
    hand.finish({ type: "attack", creature: creature.id, blocker: id });
  return (enemies.length ? enemies : others).map((each) => creatureChoice(each, attack, "Attack"));
}
