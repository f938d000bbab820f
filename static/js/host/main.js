/** The host's page. It keeps asking, since the laptop may change networks and tables start games. */

import { messageOf } from "../lib/api.js";
import { byId, say } from "../lib/dom.js";
import { refreshAddress } from "./address.js";
import { followDownloads } from "./downloads.js";
import { refreshGames } from "./games.js";

const EVERY_MS = 3000;

async function refresh() {
  try {
    if (!document.hidden) await Promise.all([refreshAddress(), refreshGames()]);
    say(byId("trouble"), "");
  } catch (error) {
    say(byId("trouble"), messageOf(error));
  }
}

async function keepFresh() {
  await refresh();
  setTimeout(keepFresh, EVERY_MS);
}

document.addEventListener("visibilitychange", refresh);
keepFresh();
followDownloads();
