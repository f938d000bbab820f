/** All of the table screen that is not needed for the first tap. */

import { el } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { stayAwake } from "./awake.js";
import { undoLast } from "./history.js";
import { keepCurrent } from "./link.js";
import { openMenu } from "./menu.js";
import { newsOf } from "./news.js";
import { mountNotices } from "./notices.js";
import { openPlayer } from "./player.js";
import { followRematches } from "./rematch.js";
import { openResult, watchForResult } from "./result.js";
import { explain } from "./send.js";
import { confirmed, toast } from "./sheet.js";

/** @import { Game } from "./game.js" */

const GAMES_LISTED = 30;

/** @param {Game} game */
export function start(game) {
  game.onTapRefused = explain;
  keepCurrent(game);
  showRolls(game);
  mountNotices(game, newsOf(game));
  watchForResult(game);
  followRematches(game);
  stayAwake();
  game.on("view", () => remember(game));
  return {
    player: (/** @type {number} */ seat) => openPlayer(game, seat),
    menu: () => openMenu(game),
    undo: () => undoLast(game),
    result: () => openResult(game),
    endTurn: (/** @type {number} */ turn) => endTurn(game, turn),
  };
}

/**
 * @param {Game} game
 * @param {number} turn
 */
async function endTurn(game, turn) {
  const fight = game.choices.boardHidden ? null : game.view.board?.fight;
  if (fight?.blocker && fight.suggestion?.dead.length !== 0) {
    const words = el("p", {}, "Nobody has said who died in the last fight, so both would stay.");
    if (!(await confirmed("End the turn?", words, "Nobody died"))) return;
  }
  const error = await game.request({ type: "end_turn", turn });
  // Another phone has ended this turn already, which is all that was wanted.
  if (error && error.status !== 409) explain(error);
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
