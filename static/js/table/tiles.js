/** The players' tiles: a name, a life total, and the two halves that change it. */

import { button, el, fill, icon, say, shape } from "../lib/dom.js";
import { countPresses } from "./press.js";
import { aroundTheTable, besideTheBoard, inTheHand } from "./seating.js";

/** @import { Game } from "./game.js" */
/** @import { Player } from "../lib/types.js" */

const MARKS = 3;

/**
 * @param {HTMLElement} container
 * @param {Game} game
 * @param {(seat: number) => void} openPlayer
 */
export function mountTiles(container, game, openPlayer) {
  const tiles = game.view.players.map(({ seat }) => makeTile(game, seat, openPlayer));
  const landscape = matchMedia("(orientation: landscape)");
  fill(
    container,
    tiles.map((tile) => tile.element),
  );

  function arrange() {
    const { order, board } = game.view;
    const { seat, inHand, boardHidden } = game.choices;
    const beside = board !== null && !boardHidden;
    const plan = beside ? besideTheBoard : inHand && seat !== null ? inTheHand : aroundTheTable;
    const { columns, rows, spots } = plan(order.length, landscape.matches);
    const first = seat === null ? 0 : order.indexOf(seat);
    container.parentElement?.classList.toggle("with-board", beside);
    container.style.gridTemplate = `${rows} / ${columns}`;
    spots.forEach(({ area, turn, strip = false }, index) => {
      const { element } = tiles[order[(first + index) % order.length]];
      element.style.gridArea = area;
      element.style.order = `${index}`;
      element.classList.toggle("strip", strip);
      element.dataset.turn = `${turn}`;
    });
  }

  landscape.addEventListener("change", arrange);
  game.on("view", (view) => {
    arrange();
    for (const player of view.players) tiles[player.seat].show(player);
  });
  game.on("tap", () => {
    for (const tile of tiles) tile.showTotals();
  });
}

/**
 * The buttons are made once, so that a finger on one is not lost when another phone acts.
 * @param {Game} game
 * @param {number} seat
 * @param {(seat: number) => void} openPlayer
 */
function makeTile(game, seat, openPlayer) {
  const name = el("span", { class: "name" });
  const life = el("span", { "data-life-seat": seat });
  const burst = el("span", { class: "burst", "aria-hidden": true });
  const marks = el("span", { class: "marks" });
  const head = button([shape(seat), name, icon("more")], () => openPlayer(seat), { class: "head" });
  const [loses, gains] = [-1, 1].map((sign) =>
    countPresses(
      el(
        "button",
        { type: "button", class: sign < 0 ? "loses" : "gains" },
        icon(sign < 0 ? "minus" : "plus"),
      ),
      (amount) => {
        game.tap(seat, null, sign * amount);
        showLife();
      },
    ),
  );
  const total = el("span", { class: "life" }, life);
  const face = el("div", { class: "face" }, head, loses, total, gains, burst, marks);
  const element = el("div", { class: `tile seat-${seat}`, role: "group" }, face);

  let shownMarks = "";

  function showLife() {
    const text = `${game.taps.total(seat, null)}`;
    const sum = game.burst(seat);
    if (text.length !== life.textContent?.length) {
      total.style.setProperty("--digits", `${Math.max(text.length, 2)}`);
    }
    life.classList.toggle("reversible", /^[69]+$/.test(text));
    say(life, text);
    say(burst, sum ? `${sum > 0 ? "+" : "-"}${Math.abs(sum)}` : "");
    burst.classList.toggle("down", sum < 0);
  }

  function showTotals() {
    showLife();
    const words = marksOf(game, seat);
    if (words.join() === shownMarks) return;
    shownMarks = words.join();
    element.classList.toggle("marked", words.length > 0);
    fill(
      marks,
      words.map((word) => el("span", {}, word)),
    );
  }

  /** @param {Player} player */
  function show(player) {
    const { turn, winner } = game.view;
    const active = winner === null ? turn.seat === seat : winner === seat;
    say(name, player.name);
    element.setAttribute("aria-label", player.name);
    head.setAttribute("aria-label", `${player.name}: counters and more`);
    loses.setAttribute("aria-label", `${player.name} loses 1 life`);
    gains.setAttribute("aria-label", `${player.name} gains 1 life`);
    element.classList.toggle("active", active);
    element.classList.toggle("out", player.out);
    showTotals();
  }

  return { element, show, showTotals };
}

/**
 * The small print under a life total. The player's sheet has whatever does not fit.
 * @param {Game} game
 * @param {number} seat
 */
function marksOf(game, seat) {
  const { out, counters, extra_turns, skipped_turns } = game.view.players[seat];
  if (out) return ["Out"];
  const queued = game.taps.pending.flatMap((tap) => tap.counter ?? []);
  const counted = [...new Set(["poison", ...[...Object.keys(counters), ...queued].sort()])].map(
    (counter) => {
      const count = game.taps.total(seat, counter);
      return count ? `${count} ${counter}` : "";
    },
  );
  const words = [
    game.view.winner === seat ? "Winner" : "",
    ...counted,
    extra_turns ? `+${extra_turns} turn` : "",
    skipped_turns ? `skips ${skipped_turns}` : "",
  ].filter(Boolean);
  return words.length > MARKS
    ? [...words.slice(0, MARKS - 1), `${words.length - MARKS + 1} more`]
    : words;
}
