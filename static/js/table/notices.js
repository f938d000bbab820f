/** Short messages above the bar, which never cover the life buttons. */

import { button, byId, el, icon } from "../lib/dom.js";
import { redraw } from "./sheet.js";

/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Notice
 * @property {string} key a dismissed key stays away for as long as its notice holds
 * @property {string} text
 * @property {[label: string, act: () => void][]} [actions]
 */

/**
 * Shows the first notice that this phone has not dismissed.
 * @param {Game} game
 * @param {() => Notice[]} current the most pressing first
 */
export function mountNotices(game, current) {
  function show() {
    // A notice moves the tiles, so it waits for the fingers to leave them.
    if (game.tapping) return;
    const notices = current();
    const dismissed = game.choices.dismissed.filter((key) => notices.some((n) => n.key === key));
    if (dismissed.length < game.choices.dismissed.length) return game.choose({ dismissed });
    const notice = notices.find(({ key }) => !dismissed.includes(key));
    redraw(byId("notices"), [notice?.key, notice?.text], () => {
      if (!notice) return null;
      const dismiss = () => game.choose({ dismissed: [...game.choices.dismissed, notice.key] });
      return [
        el("span", { class: "grow" }, notice.text),
        ...(notice.actions ?? []).map(([label, act]) => button(label, act)),
        button(icon("close"), dismiss, { class: "quiet", "aria-label": "Dismiss" }),
      ];
    });
  }
  game.on("view", show);
  game.on("tap", show);
}
