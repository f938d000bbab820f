/** Starts the table screen. Life works first, and the rest follows once that is painted. */

import { byId, embedded } from "../lib/dom.js";
import { mountBar } from "./bar.js";
import { Game } from "./game.js";
import { mountTiles } from "./tiles.js";

const game = new Game(embedded("page"));
const rest = loadRest();

mountTiles(byId("tiles"), game, async (seat) => (await rest).player(seat));
mountBar(game, {
  endTurn: async (turn) => (await rest).endTurn(turn),
  undo: async () => (await rest).undo(),
  result: async () => (await rest).result(),
});
byId("menu").addEventListener("click", async () => (await rest).menu());
// Safari zooms on a pinch whatever `touch-action` says, and two fingers are two taps here.
byId("table").addEventListener("gesturestart", (event) => event.preventDefault());
game.taps.flush();

async function loadRest() {
  for (let attempt = 0; ; attempt++) {
    await new Promise((resume) => setTimeout(resume, attempt ? 1500 : 50));
    // A browser never asks again for a module that failed, so a retry needs another address.
    const here = import.meta.url.replace(/\/js\/table\//, attempt ? `-${attempt}$&` : "$&");
    /** @type {[typeof import("./rest.js"), typeof import("../board/main.js") | null] | void} */
    const modules = await Promise.all([
      import(new URL("rest.js", here).href),
      game.view.board && import(new URL("../board/main.js", here).href),
    ]).catch(() => game.report("Offline"));
    if (!modules) continue;
    const [table, board] = modules;
    if (board) {
      game.on("view", () => byId("board").toggleAttribute("hidden", game.choices.boardHidden));
      board.mountBoard(byId("board"), game);
    }
    return table.start(game);
  }
}
