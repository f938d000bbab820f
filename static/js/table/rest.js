/** All of the table screen that is not needed for the first tap. */

import { load, save } from "../lib/storage.js";
import { stayAwake } from "./awake.js";
import { openGuide, openInvitation, openRules } from "./guides.js";
import { undoLast } from "./history.js";
import { keepCurrent } from "./link.js";
import { openMenu } from "./menu.js";
import { mountNotices } from "./notices.js";
import { openPlayer } from "./player.js";
import { openResult, playAgain, watchForResult } from "./result.js";
import { explain, send } from "./send.js";
import { toast } from "./sheet.js";

/** @import { Game } from "./game.js" */
/** @import { Notice } from "./notices.js" */

const GAMES_LISTED = 30;

/** @param {Game} game */
export function start(game) {
  game.onTapRefused = explain;
  keepCurrent(game);
  showRolls(game);
  mountNotices(game, noticesOf(game));
  watchForResult(game);
  stayAwake();
  game.on("view", () => remember(game));
  return {
    player: (/** @type {number} */ seat) => openPlayer(game, seat),
    menu: () => openMenu(game),
    undo: () => undoLast(game),
    result: () => openResult(game),
    async endTurn(/** @type {number} */ turn) {
      const error = await game.request({ type: "end_turn", turn });
      // Another phone has ended this turn already, which is all that was wanted.
      if (error && error.status !== 409) explain(error);
    },
  };
}

/** @param {Game} game */
function showRolls(game) {
  let seen = game.view.rolls.at(-1)?.serial ?? 0;
  game.on("view", ({ rolls }) => {
    const roll = rolls.at(-1);
    if (roll && roll.serial > seen) toast(roll.label, roll.result);
    seen = roll?.serial ?? 0;
  });
}

/**
 * @param {Game} game
 * @returns {() => Notice[]}
 */
function noticesOf(game) {
  // Who was out when this page opened is old news, and the rest is news for a turn or so.
  const outSince = new Map(game.view.players.filter((p) => p.out).map((p) => [p.seat, -9]));
  return () => {
    const { players, turn, winner, draft, rematch } = game.view;
    /** @type {Notice[]} */
    const notices = [];
    /** @type {(key: string, text: string, ...actions: [string, () => void][]) => void} */
    const add = (key, text, ...actions) => notices.push({ key, text, actions });
    if (rematch) add("rematch", "The next game has begun.", ["Join", () => playAgain(game)]);
    for (const { seat, losing } of players) {
      const eliminate = () => send(game, { type: "eliminate", seat });
      if (losing) add(`losing-${seat}`, `${losing}.`, ["Eliminate", eliminate]);
    }
    const quotes = game.page.on_elimination;
    for (const { seat, name, out } of players) {
      if (!out) outSince.delete(seat);
      else if (!outSince.has(seat)) outSince.set(seat, turn.number);
      if (winner === null && quotes.length && outSince.get(seat) === turn.number) {
        const more = () => openRules(`${name} is out`, quotes);
        add(`out-${seat}`, `${name} is out. ${quotes[0].lead}`, ["More", more]);
      }
    }
    if (winner !== null) return notices;
    for (const { rule, text } of draft?.warnings ?? []) add(`${rule}-${turn.number}`, text);
    if (turn.number === 1 && (!game.view.board || game.view.board.setting_up)) {
      add(
        "new",
        "New game",
        ["Invite", () => openInvitation(game)],
        ["Set-up", () => openGuide(game)],
      );
    }
    return notices;
  };
}

/**
 * Lists the game on this phone's home page.
 * @param {Game} game
 */
function remember({ view, page }) {
  const entry = {
    id: view.id,
    format: page.format_name,
    players: view.order.map((seat) => view.players[seat].name),
    state:
      view.winner === null ? `turn ${view.turn.number}` : `${view.players[view.winner].name} won`,
    started: view.clock.started,
  };
  const games = load("games", /** @type {(typeof entry)[]} */ ([]));
  if (JSON.stringify(games[0]) === JSON.stringify(entry)) return;
  save("games", [entry, ...games.filter(({ id }) => id !== view.id)].slice(0, GAMES_LISTED));
}
