/** The shapes that the server sends. This file holds only types, so no page loads it. */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {number} life
 * @property {boolean} out
 * @property {Record<string, number>} counters
 * @property {string | null} losing
 * @property {number} extra_turns
 * @property {number} skipped_turns
 */

/** @typedef {{seat: number, exile: boolean}} Pick */

/**
 * @typedef {object} Draft
 * @property {number} size
 * @property {number} offered
 * @property {boolean} fresh
 * @property {boolean} skipping
 * @property {string[]} steps
 * @property {Pick[]} picks
 * @property {Pick} opens_next
 * @property {number | null} library
 * @property {{rule: string, text: string}[]} warnings
 */

/**
 * @typedef {object} Square
 * @property {number | null} controller
 * @property {boolean} revealed
 * @property {string | null} terrain
 * @property {number[]} harvested_by
 * @property {boolean} barren
 * @property {boolean} tapped
 * @property {string[]} adjacent
 * @property {("land" | "tower")[]} can_play
 */

/**
 * @typedef {object} Creature
 * @property {string} id
 * @property {number} seat
 * @property {string} at
 * @property {string[]} keywords
 * @property {boolean} tapped
 * @property {number} number
 * @property {string} name
 * @property {string} label
 * @property {number | null} power
 * @property {number | null} toughness
 * @property {number} damage
 * @property {"ground" | "flying" | "shadow" | "flying-shadow"} place
 * @property {boolean} sick
 * @property {boolean} moved
 * @property {boolean} attacked
 * @property {string[]} adjacent
 * @property {{move: string[], scout: string[], harvest: string[], attack: string[],
 *   attack_players: number[], start: string[]}} can
 * @property {string[]} rules
 */

/** @typedef {{rule: string, title: string, origin: string, text: string}} Reminder */

/**
 * @typedef {object} Fight
 * @property {string} attacker
 * @property {string | null} blocker
 * @property {number} player
 * @property {boolean} can_trample
 * @property {{dead: string[], trample: number} | null} suggestion
 * @property {Reminder[]} reminders
 */

/**
 * @typedef {object} Board
 * @property {number} columns
 * @property {number} rows
 * @property {("south" | "west" | "north" | "east")[]} edges
 * @property {string[][]} nearest_rows
 * @property {Record<string, Square>} squares
 * @property {Creature[]} creatures
 * @property {{total: number, face_down: number, types: Record<string, number>,
 *   harvested: number}[]} lands
 * @property {boolean} setting_up
 * @property {number | null} settler
 * @property {Fight | null} fight
 * @property {Record<string, Reminder>} reminders
 * @property {{code: string, terrain: Record<string, string>} | null} map
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} revision
 * @property {string} format
 * @property {Record<string, any>} options
 * @property {number | null} winner
 * @property {boolean} would_draw
 * @property {Player[]} players
 * @property {number[]} order
 * @property {{number: number, seat: number}} turn
 * @property {boolean} extra_turn
 * @property {number | null} next_seat
 * @property {{serial: number, label: string, result: string}[]} rolls
 * @property {Draft | null} draft
 * @property {Board | null} board
 * @property {{target: string, words: string, warning: string | null} | null} undo
 * @property {{started: number, turn_started: number, ended: number | null}} clock
 * @property {string | null} rematch
 */

/** @typedef {{type: string, [field: string]: unknown}} Command */

export {};
