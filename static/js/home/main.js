/** The home page: resume, start or join a game. */

import { api, messageOf } from "../lib/api.js";
import { button, byId, el, fill, icon, say } from "../lib/dom.js";
import { forget, load, save } from "../lib/storage.js";
import { mountNewGame } from "./new-game.js";

/** @typedef {{id: string, format: string, players: string[], state: string, started: number}} Joined */

let listed = 2;

function showGames() {
  const games = load("games", /** @type {Joined[]} */ ([]));
  byId("resume").hidden = !games.length || !!document.getElementById("printed-map");
  byId("all-games").hidden = games.length <= listed;
  const rows = games.slice(0, listed).map(({ id, format, players, state, started }) => {
    const day = new Date(started).toLocaleDateString([], { day: "numeric", month: "short" });
    const names = players.join(", ");
    const link = el(
      "a",
      { class: "grow", href: `/g/${id}` },
      el("strong", {}, names),
      el("span", { class: "faint" }, `${format} · ${state} · ${day}`),
    );
    const remove = () => {
      save(
        "games",
        games.filter((game) => game.id !== id),
      );
      forget(`choices:${id}`);
      showGames();
    };
    const label = `Take the game of ${names} off this list`;
    return el(
      "li",
      { class: "card row" },
      link,
      button(icon("close"), remove, { class: "quiet", "aria-label": label }),
    );
  });
  fill(byId("games"), rows);
}

byId("all-games").addEventListener("click", () => {
  listed = Number.POSITIVE_INFINITY;
  showGames();
});
byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const { id } = await api("POST", "/api/join", { code: byId("code", HTMLInputElement).value });
    location.assign(`/g/${id}`);
  } catch (error) {
    say(byId("join-error"), messageOf(error));
  }
});
addEventListener("pageshow", showGames);
showGames();
mountNewGame();
