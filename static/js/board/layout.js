/** Which way the board lies on this screen, and how large it is drawn. */

/** @import { Board } from "../lib/types.js" */

/** @typedef {"bottom" | "left" | "top" | "right"} Side */

const EDGES = ["south", "west", "north", "east"];
/** @type {Side[]} */
const SIDES = ["bottom", "left", "top", "right"];
const FINGER = 44;
const THINNEST_TRAY = 28;
const THICKEST_TRAY = 68;
const DOCK = 50;
const UPRIGHT_DOCK = 64;
const TRAY_GAP = 2;
const MOST_OBLONG = 1.4;
// A board of the usual size shrinks to fit. Only a longer one pans.
const ALWAYS_FITS = 8;
const SMALLEST_UNPANNED = 38;
const TABLET = 600;

/**
 * Quarter turns clockwise that bring a seat's edge to the bottom, or to the left where the
 * board has to stand on end.
 * @param {Board} board
 * @param {number} seat
 * @param {number} presses of the button that turns it
 */
export function quarterTurns(board, seat, presses) {
  const oblong = board.edges.length === 2;
  const onEnd = oblong && board.columns > board.rows && innerWidth < Math.min(TABLET, innerHeight);
  return (4 - EDGES.indexOf(board.edges[seat]) + Number(onEnd) + presses * (oblong ? 2 : 1)) % 4;
}

/**
 * @param {Board} board
 * @param {number} seat
 * @param {number} turns
 */
export function sideOf(board, seat, turns) {
  return SIDES[(EDGES.indexOf(board.edges[seat]) + turns) % 4];
}

/**
 * Where a square is drawn, counting from the top left.
 * @param {Board} board
 * @param {string} square
 * @param {number} turns
 */
export function cellOf({ columns, rows }, square, turns) {
  const [column, row] = [square.charCodeAt(0) - "A".charCodeAt(0), Number(square.slice(1)) - 1];
  const [fromEast, fromNorth] = [columns - 1 - column, rows - 1 - row];
  const [x, y] = [
    [column, fromNorth],
    [row, column],
    [fromEast, row],
    [fromNorth, fromEast],
  ][turns];
  return { x, y };
}

/**
 * The sizes in pixels, with the dock wherever it leaves the larger squares.
 * @param {Board} board
 * @param {number} turns
 * @param {number} width
 * @param {number} height
 */
export function measure(board, turns, width, height) {
  const [across, down] = turns % 2 ? [board.rows, board.columns] : [board.columns, board.rows];
  const sides = board.edges.map((_, seat) => sideOf(board, seat, turns));
  const beside = sides.filter((side) => side === "left" || side === "right").length;

  /** @param {boolean} upright */
  function withDock(upright) {
    const x = share(width - (upright ? UPRIGHT_DOCK : 0), across, beside);
    const y = share(height - (upright ? 0 : DOCK), down, sides.length - beside);
    const [wide, tall] = [
      [x, y],
      [y, x],
    ].map(([one, other]) => Math.floor(Math.min(one.square, other.square * MOST_OBLONG)));
    const pans = x.pans || y.pans;
    const trays = { trayWide: x.tray, trayTall: y.tray };
    return { upright, pans, wide, tall, ...trays, roomWide: x.room, roomTall: y.room };
  }

  const [below, aside] = [withDock(false), withDock(true)];
  const finger = (/** @type {typeof below} */ plan) => Math.min(plan.wide, plan.tall);
  return innerWidth > innerHeight && finger(aside) >= finger(below) ? aside : below;
}

/**
 * Divides a length between squares and trays. The trays give way first.
 * @param {number} length
 * @param {number} squares
 * @param {number} trays
 */
function share(length, squares, trays) {
  const room = length - trays * TRAY_GAP;
  const roomy = Math.min(Math.max((room / (squares + trays)) * 0.75, FINGER), THICKEST_TRAY);
  const spare = trays ? (room - squares * FINGER) / trays : 0;
  const tray = Math.floor(Math.max(Math.min(roomy, spare), THINNEST_TRAY));
  const square = (room - trays * tray) / squares;
  const pans = squares > ALWAYS_FITS && square < SMALLEST_UNPANNED;
  // Half a square at the edge shows that there is more.
  const panned = (square * squares) / (Math.floor((square * squares) / FINGER - 0.5) + 0.5);
  return { tray, pans, room: square * squares, square: pans ? Math.max(panned, FINGER) : square };
}
