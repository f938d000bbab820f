/** Starts the table screen. Life works first, and the rest follows once that is painted. */

import { byId, embedded } from "../lib/dom.js";
import { mountBar } from "./bar.js";
import { Game } from "./game.js";
import { mountTiles } from "./tiles.js";

const game = new Game(embedded("page"));
const painted = new Promise((resume) => setTimeout(resume));
const rest = painted.then(() => import("./rest.js")).then((module) => module.start(game));

mountTiles(byId("tiles"), game, async (seat) => (await rest).player(seat));
mountBar(game, {
  endTurn: async (turn) => (await rest).endTurn(turn),
  undo: async () => (await rest).undo(),
  result: async () => (await rest).result(),
});
byId("menu").addEventListener("click", async () => (await rest).menu());
game.taps.flush();

if (game.view.board) {
  import("../board/main.js").then(({ mountBoard }) => {
    game.on("view", () => {
      byId("board").hidden = game.choices.boardHidden;
    });
    mountBoard(byId("board"), game);
  });
}

// Safari zooms on a pinch whatever `touch-action` says, and two fingers are two taps here.
byId("table").addEventListener("gesturestart", (event) => event.preventDefault());
