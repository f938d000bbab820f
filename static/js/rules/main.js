/** The rulebook's pages are complete without this. It adds the table's own rulings. */

import { mountRulings } from "./rulings.js";
import { carryTable } from "./table.js";

/** A link to a format's "how to play" opens it. */
function openLinked() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

addEventListener("hashchange", openLinked);
openLinked();
carryTable();
mountRulings();
