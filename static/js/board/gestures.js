/** Turns taps, drags and keys on the field into calls of the current tool. */

import { el } from "../lib/dom.js";
import { lookOf, piece } from "./glyphs.js";
import { creatureIn, seatAt } from "./spots.js";

/** @import { Creature } from "../lib/types.js" */
/** @import { Hand } from "./hand.js" */

const DRAG_PX = 10;
// Pieces on a home row can be told apart by touch while each has this much room.
const DISTINCT_PX = 24;
const ECHO_MS = 400;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {EventTarget | null} target */
function spotElement(target) {
  return target instanceof Element
    ? /** @type {HTMLElement | null} */ (target.closest("[data-spot]"))
    : null;
}

/** @param {Event} event */
function onPlus({ target }) {
  return target instanceof Element && target.closest(".add") !== null;
}

/**
 * The creatures drawn on a spot, the nearest to the pointer first.
 * @param {Hand} hand
 * @param {HTMLElement} spot
 * @param {MouseEvent} event
 */
function nearest(hand, spot, { clientX, clientY }) {
  return [...spot.querySelectorAll("[data-creature]")]
    .flatMap((element) => {
      const creature = creatureIn(hand.board, element.getAttribute("data-creature"));
      const { x, y, width, height } = element.getBoundingClientRect();
      const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      return creature ? [{ creature, distance, room: Math.min(width, height) }] : [];
    })
    .sort((one, other) => one.distance - other.distance);
}

/**
 * @param {HTMLElement} field
 * @param {Hand} hand
 */
export function watchGestures(field, hand) {
  /** @type {{start: PointerEvent, from: HTMLElement, creature: Creature} | null} */
  let press = null;
  /** @type {HTMLElement | null} */
  let ghost = null;
  /** @type {HTMLElement | null} */
  let over = null;
  let dropped = Number.NEGATIVE_INFINITY;

  /**
   * @param {HTMLElement} element
   * @param {MouseEvent | null} pointer
   */
  function tap(element, pointer) {
    const spot = element.dataset.spot ?? "";
    const [near] = pointer && seatAt(spot) !== null ? nearest(hand, element, pointer) : [];
    const hit = near && near.room >= DISTINCT_PX && near.distance < near.room;
    hand.tool.tap(spot, hit ? near.creature : undefined);
  }

  /** @param {HTMLElement | null} element */
  function hover(element) {
    over?.removeAttribute("data-over");
    over = element;
    over?.setAttribute("data-over", "");
  }

  field.addEventListener("click", (event) => {
    const element = spotElement(event.target);
    // A drag can end in a click as well.
    if (!element || onPlus(event) || (event.detail && event.timeStamp - dropped < ECHO_MS)) return;
    tap(element, event.detail ? event : null);
  });

  field.addEventListener("pointerdown", (event) => {
    // A first finger means that an earlier drag is over, even if its end was never reported.
    if (press && event.isPrimary) release(press.start);
    if (ghost || event.button) return;
    dropped = Number.NEGATIVE_INFINITY;
    press = null;
    const from = spotElement(event.target);
    const { lift, creature: held, lasting } = hand.tool;
    if (!from || !lift || onPlus(event)) return;
    // A corner is too small to aim at, so a shared square gives up the creature that can move.
    const all = nearest(hand, from, event).map(({ creature }) => creature);
    const guess = seatAt(from.dataset.spot ?? "") === null;
    const creature =
      (guess && all.find(({ id }) => id === held)) ||
      (guess && !lasting && all.find(({ can }) => can.move.length)) ||
      (guess && !lasting && all.find(({ seat }) => seat === hand.game.view.turn.seat)) ||
      all[0];
    if (creature) press = { start: event, from, creature };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    const { clientX: x, clientY: y } = event;
    if (!ghost) {
      if (Math.hypot(x - press.start.clientX, y - press.start.clientY) < DRAG_PX) return;
      ghost = el("div", { class: "ghost" }, piece(lookOf(press.creature)));
      field.append(ghost);
    }
    ghost.style.translate = `${x}px ${y}px`;
    hover(spotElement(document.elementFromPoint(x, y)));
    // Until it leaves its square, this may yet be a tap with an unsteady finger.
    if (!hand.dragged && over !== press.from) {
      hand.dragged = press.creature.id;
      hand.tool.lift?.(press.creature);
    }
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press?.start.pointerId) return;
    const { from, start } = press;
    const to = event.type === "pointerup" ? over : null;
    press = null;
    if (!ghost) return;
    ghost.remove();
    ghost = null;
    hover(null);
    dropped = event.timeStamp;
    if (hand.dragged) {
      const { drop, creature } = hand.tool;
      if (creature === hand.dragged) drop?.(to === from ? null : (to?.dataset.spot ?? null));
      hand.dragged = null;
    } else if (to) tap(from, start);
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  // Otherwise a quick drag counts as a fling, and the browser spends the next tap on stopping it.
  field.addEventListener(
    "touchmove",
    (event) => ghost && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );
  field.addEventListener("contextmenu", (event) => event.preventDefault());
  watchArrows(field);
}

/**
 * The lands are one tab stop, and the arrow keys walk over them.
 * @param {HTMLElement} field
 */
function watchArrows(field) {
  field.addEventListener("keydown", (event) => {
    const cell = spotElement(event.target)?.dataset.cell;
    if (!cell || !ARROWS[event.key]) return;
    event.preventDefault();
    const next = cell.split(",").map((at, axis) => Number(at) + ARROWS[event.key][axis]);
    spotElement(field.querySelector(`[data-cell="${next}"]`))?.focus();
  });
  field.addEventListener("focusin", ({ target }) => {
    const square = spotElement(target);
    if (!square?.dataset.cell) return;
    field.querySelector('[data-cell][tabindex="0"]')?.setAttribute("tabindex", "-1");
    square.tabIndex = 0;
  });
}
