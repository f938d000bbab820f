/** Moves this phone on to the table's next game. */

import { api, messageOf } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { confirmed, toast } from "./sheet.js";

/** @import { Game } from "./game.js" */
/** @import { View } from "../lib/types.js" */

// A rematch that is older than this is not the one being played tonight.
const EVENING_MS = 4 * 60 * 60 * 1000;

/**
 * Follows a rematch once, so that its game can still be opened again afterwards.
 * @param {Game} game
 */
export function followRematches(game) {
  let asked = "";
  game.on("view", async ({ rematch }) => {
    if (!rematch || rematch === asked || game.choices.movedOn) return;
    asked = rematch;
    /** @type {View | null} */
    const next = await api("GET", `/api/games/${rematch}`).catch(() => null);
    const recent = next && Date.now() + game.skew - next.clock.started < EVENING_MS;
    if (recent && game.view.rematch === next.id) moveOn(game, next);
  });
}

/** @param {Game} game */
export async function playAgain(game) {
  const { id } = game.view;
  try {
    const next = await api("POST", `/api/games/${id}/rematch`, {});
    if (game.view.id === id) moveOn(game, next);
  } catch (error) {
    toast(messageOf(error));
  }
}

/** @param {Game} game */
export async function restart(game) {
  const words = "Every phone moves to a new game with the same players. This one stays saved.";
  if (await confirmed("Start again?", el("p", {}, words), "New game")) playAgain(game);
}

/**
 * @param {Game} game
 * @param {View} next
 */
function moveOn(game, next) {
  // An open sheet is about a seat or a creature of the old game.
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
  const late = Date.now() - game.lastOffline < 5000;
  game.switchTo(next);
  toast(late ? "A new game has begun. Taps made offline went to the last one." : "A new game");
}
