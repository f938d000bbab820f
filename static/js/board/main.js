/** @import { Game } from "../table/game.js" */

/**
 * @param {HTMLElement} _container
 * @param {Game} _game
 */
export function mountBoard(_container, _game) {}
