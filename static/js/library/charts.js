/** Bar charts, built as tables so that a screen reader gets the figures too. */

import { el } from "../lib/dom.js";

/** @type {Record<string, string>} */
const TITLES = { colours: "Colours", guilds: "Guilds", curve: "Mana curve, without lands" };
const [W, U, B, R, G] = ["#f4ebc4", "#4a8fdb", "#4b4054", "#dd5a40", "#45a066"];
/** @type {Record<string, (string | undefined)[]>} */
const PAINT = {
  White: [W],
  Blue: [U],
  Black: [B],
  Red: [R],
  Green: [G],
  Colourless: ["#b5b5b5"],
  Lands: ["#a3805a"],
  Azorius: [W, U],
  Dimir: [U, B],
  Rakdos: [B, R],
  Gruul: [R, G],
  Selesnya: [G, W],
  Orzhov: [W, B],
  Izzet: [U, R],
  Golgari: [B, G],
  Boros: [R, W],
  Simic: [G, U],
};

/** @param {import("./types.js").Report} report */
export function charts(report) {
  const rounds = Object.entries(report.rounds).map(([seats, count]) => [`${seats} players`, count]);
  const size = report.rules["tower.library-size"];
  const lasting = chart("rounds", "Rounds that it lasts", Object.fromEntries(rounds));
  lasting.append(el("p", { class: "faint" }, `${size?.origin}: ${size?.text}`));
  const drawn = Object.entries(report.charts).map(([name, bars]) =>
    chart(name, TITLES[name] ?? name, bars),
  );
  return el("div", { class: "charts" }, drawn, lasting);
}

/**
 * @param {string} name
 * @param {string} title
 * @param {Record<string, number>} bars
 */
function chart(name, title, bars) {
  const most = Math.max(1, ...Object.values(bars));
  const rows = Object.entries(bars).map(([label, count]) => {
    const bar = el("span", { class: "bar" });
    const [top = "", low = ""] = PAINT[label] ?? [];
    bar.style.setProperty("--share", `${count / most}`);
    bar.style.setProperty("--upper", top);
    bar.style.setProperty("--lower", low);
    return el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, count > 0 && bar, count));
  });
  const table = el("table", { class: `chart ${name}`, "aria-label": title }, rows);
  return el("section", { class: "card" }, el("h3", {}, title), table);
}
