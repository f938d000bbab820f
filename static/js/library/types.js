/**
 * What the server sends.
 *
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "review" | "advice"} level
 * @property {string[]} cards
 * @property {number[]} lines
 * @property {number[][]} card_lines
 * @property {string} message
 *
 * @typedef {object} Report
 * @property {number} cards
 * @property {number} distinct
 * @property {string} summary
 * @property {boolean} card_index
 * @property {{name: string, lines: number[], nearest: string | null}[]} suggestions
 * @property {Finding[]} findings
 * @property {Record<string, {title: string, origin: string, text: string}>} rules
 * @property {string[]} notes
 * @property {string[]} not_checked
 * @property {Record<string, Record<string, number>>} charts
 * @property {Record<string, number>} rounds
 *
 * @typedef {object} Decisions
 * @property {string[]} approved_art
 * @property {string[][]} same_character
 * @property {string[][]} different_characters
 */

/**
 * Each saves a decision, or throws an error that can be shown.
 * @typedef {object} Actions
 * @property {(cards: string[], approved: boolean) => Promise<void>} approve
 * @property {(cards: string[], verdict: "same" | "different" | null) => Promise<void>} settle
 */

export {};
