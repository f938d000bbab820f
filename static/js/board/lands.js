/** The tools that work on lands. */

import { send } from "../table/send.js";
import { leaveKey } from "./dock.js";
import { resting, select } from "./resting.js";
import { seatAt } from "./spots.js";
import { openSummon } from "./summon.js";
import { capital, landWords } from "./words.js";

/** @import { Command, Square } from "../lib/types.js" */
/** @import { Hand, Key, Mark, Toolmaker } from "./hand.js" */

const TYPES = ["plains", "island", "swamp", "mountain", "forest", "other"];

/**
 * @param {Hand} hand
 * @param {(square: Square, name: string) => Mark | false} markFor
 * @returns {Record<string, Mark>}
 */
export function markLands(hand, markFor) {
  const all = Object.entries(hand.board.squares);
  return Object.fromEntries(
    all.map(([name, square]) => [name, markFor(square, name)]).filter(([, mark]) => mark),
  );
}

/**
 * Sends a command that turns lands up, then offers to note those whose type the app cannot know.
 * @param {Hand} hand
 * @param {Command} command
 * @param {string[]} lands
 */
export async function reveal(hand, command, lands) {
  if (await hand.finish(command)) return;
  const unknown = lands.filter((land) => !hand.board.squares[land].terrain);
  if (hand.tool.calm) hand.use(noting(unknown));
}

/**
 * Asks for each land's type in turn. Whatever else the player does dismisses it.
 * @param {string[]} lands
 * @returns {Toolmaker}
 */
function noting([land, ...later]) {
  return (hand) => {
    if (!hand.board.squares[land]?.revealed) return null;
    const usual = resting(hand);
    const keys = TYPES.map((terrain) => ({
      label: capital(terrain),
      art: { terrain },
      style: `type-${terrain}`,
      act() {
        hand.use(noting(later));
        send(hand.game, { type: "note_terrain", land, terrain });
      },
    }));
    return {
      ...usual,
      land,
      caption: `What is ${land}? (optional)`,
      keys: [usual.keys[0], ...keys, leaveKey(hand, "Skip")],
    };
  };
}

/**
 * @param {string} land
 * @returns {Toolmaker}
 */
export function onLand(land) {
  return (hand) => {
    const { game, board } = hand;
    const square = board.squares[land];
    /** @type {(label: string, art: Key["art"], command: Command) => Key} */
    const key = (label, art, command) => ({ label, art, act: () => hand.finish(command) });
    const destroy = key("Destroy", "barren", { type: "destroy_land", land });
    const seat = square.controller ?? square.harvested_by[0] ?? game.view.turn.seat;
    const offered = (/** @type {"land" | "tower"} */ kind) =>
      square.can_play.includes(kind) ? "primary" : "cannot";

    /** @type {(Key | false | null)[]} */
    let keys = [
      { label: "Search", art: "search", act: () => hand.use(searching([land])) },
      destroy,
    ];
    if (square.barren) {
      const play = () => reveal(hand, { type: "play_land", land }, [land]);
      const tower = { type: "play_land", land, terrain: "tower" };
      keys = [
        { label: "Play a land", art: "land", style: offered("land"), act: play },
        game.view.draft && {
          ...key("Play a Tower", { terrain: "tower" }, tower),
          style: offered("tower"),
        },
        key("Restore", "undo", { type: "flip_land", land, revealed: true }),
      ];
    } else if (square.revealed) {
      const tapped = !square.tapped;
      const noted = game.view.options.terrain !== "map";
      keys = [
        key(tapped ? "Tap" : "Untap", "tap", { type: "tap_land", land, tapped }),
        noted && { label: "Type", art: "edit", act: () => hand.use(noting([land])) },
        { label: "Token", art: "plus", act: () => openSummon(hand, seat, land) },
        key("Face down", "flip", { type: "flip_land", land, revealed: false }),
        destroy,
      ];
    }
    return {
      land,
      caption: landWords(game, land, square, board.map?.terrain[land]),
      keys: [...keys.filter((each) => !!each), leaveKey(hand)],
      lift: resting(hand).lift,
      tap: (spot, hit) => (spot === land ? hand.use(null) : select(hand, spot, hit)),
    };
  };
}

/**
 * A land search: nothing is turned up until all are picked, so that a slip shows nothing.
 * @param {string[]} picked
 * @returns {Toolmaker}
 */
export function searching(picked) {
  return (hand) => {
    const marks = markLands(hand, ({ revealed, barren }, name) => {
      if (picked.includes(name)) return { main: "scout", words: "Picked" };
      return !revealed && !barren && { words: "Can be picked" };
    });
    const act = () => reveal(hand, { type: "search_lands", lands: picked }, picked);
    const done = { label: `Reveal ${picked.join(", ")}`, art: "scout", style: "primary", act };
    return {
      marks,
      caption: "Land search: pick the lands to reveal",
      keys: [...(picked.length ? [done] : []), leaveKey(hand)],
      tap(spot) {
        const rest = picked.filter((land) => land !== spot);
        if (marks[spot]) hand.use(searching(picked.includes(spot) ? rest : [...picked, spot]));
      },
    };
  };
}

/** @type {Toolmaker} */
export function tappingLands(hand) {
  return {
    caption: "Touch a land to tap or untap it",
    marks: markLands(
      hand,
      ({ revealed, tapped }) => revealed && { words: tapped ? "Untap it" : "Tap it" },
    ),
    keys: [leaveKey(hand, "Done")],
    lift: resting(hand).lift,
    tap(land) {
      if (seatAt(land) !== null) return;
      send(hand.game, { type: "tap_land", land, tapped: !hand.board.squares[land].tapped });
    },
  };
}
