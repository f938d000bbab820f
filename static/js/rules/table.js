/** Which table a page follows: a game, or a format and its options. The address holds it. */

import { playgroup } from "../lib/storage.js";

const CARRIED = ["game", "format", "players", "option"];
let search = location.search;

export function tableQuery() {
  const pairs = [...new URLSearchParams(search)];
  return new URLSearchParams(pairs.filter(([key, value]) => value && CARRIED.includes(key)));
}

/**
 * A page of ours, for the same table.
 * @param {string} path
 * @param {Record<string, string>} [more]
 */
export function pageAt(path, more = {}) {
  const query = `${new URLSearchParams([...tableQuery(), ...Object.entries(more)])}`;
  return query ? `${path}?${query}` : path;
}

/**
 * A route of the API, for this table and its saved rulings.
 * @param {string} path
 * @param {Record<string, string>} [more]
 */
export function routeAt(path, more = {}) {
  return pageAt(path, tableQuery().has("game") ? more : { ...more, playgroup: playgroup() });
}

/**
 * The Comprehensive Rules have no pages, so the judge looks them up.
 * @param {string} rule
 */
export function rulePage(rule) {
  if (rule.startsWith("cr.")) return pageAt("/ask", { q: rule });
  return pageAt(`/rules/${encodeURIComponent(rule)}`);
}

/** Keeps the format and options for someone who crosses between Ask and Rules. */
export function carryTable() {
  for (const link of document.querySelectorAll("header a")) {
    if (link instanceof HTMLAnchorElement && ["/ask", "/rules"].includes(link.pathname)) {
      link.href = pageAt(link.pathname);
    }
  }
}

/** @param {string} address */
export function showAddress(address) {
  search = new URL(address, location.href).search;
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses more than 100 of these in ten seconds.
  }
}
