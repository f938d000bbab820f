/** What the table should be told just now, the most pressing first. */

import { openGuide, openInvitation, openRules } from "./guides.js";
import { playAgain, restart } from "./rematch.js";
import { send } from "./send.js";

/** @import { Game } from "./game.js" */
/** @import { Notice } from "./notices.js" */

const PICK_COUNTED = {
  title: "Their pick",
  origin: "In this app",
  lead: "Their pick counts as made.",
  text: "It was their turn, so their pick counts as made. If they had not taken a card, correct the cards left under Draft in the menu.",
};

/**
 * @param {Game} game
 * @returns {() => Notice[]}
 */
export function newsOf(game) {
  const eliminations = watchEliminations(game);
  return () => {
    const { players, turn, winner, draft, board, options, rematch, would_draw } = game.view;
    /** @type {Notice[]} */
    const notices = [];
    /** @type {(key: string, text: string, ...actions: [string, () => void][]) => void} */
    const add = (key, text, ...actions) => notices.push({ key, text, actions });
    /** @type {(seat: number) => [string, () => void]} */
    const eliminate = (seat) => ["Eliminate", () => send(game, { type: "eliminate", seat })];

    if (rematch) add("rematch", "The next game has begun.", ["Join", () => playAgain(game)]);
    if (winner !== null) return notices;
    if (would_draw) {
      const text = "Everyone left would lose. If that came at once, it is a draw.";
      add("draw", text, ["Rematch", () => restart(game)]);
    }
    for (const { seat, losing } of players) {
      if (losing) add(`losing-${seat}`, `${losing}.`, eliminate(seat));
    }
    for (const [seat, { number, wasActive }] of eliminations) {
      const quotes = game.page.on_elimination;
      if (!quotes.length || number !== turn.number) continue;
      const title = `${game.name(seat)} is out`;
      const text = `${title}. ${quotes[0].lead}${wasActive ? ` ${PICK_COUNTED.lead}` : ""}`;
      const more = () => openRules(title, wasActive ? [PICK_COUNTED, ...quotes] : quotes);
      add(`out-${seat}`, text, ["More", more]);
    }
    for (const { rule, text } of draft?.warnings ?? []) {
      const fatal = rule === "tower.empty-library" && options.empty_library === "lose";
      add(`${rule}-${turn.number}`, text, ...(fatal ? [eliminate(turn.seat)] : []));
    }
    if (turn.number === 1 && (!board || board.setting_up)) {
      const invite = () => openInvitation(game);
      add("new", "New game", ["Invite", invite], ["Set-up", () => openGuide(game)]);
    }
    return notices;
  };
}

/**
 * Who has gone out since this page opened, and in which turn that was news.
 * @param {Game} game
 */
function watchEliminations(game) {
  /** @type {Map<number, {number: number, wasActive: boolean}>} */
  const eliminations = new Map();
  let before = game.view;
  game.on("view", (view) => {
    for (const { seat, out } of view.players) {
      if (!out) eliminations.delete(seat);
      else if (!before.players[seat].out) {
        eliminations.set(seat, { number: view.turn.number, wasActive: before.turn.seat === seat });
      }
    }
    before = view;
  });
  return eliminations;
}
