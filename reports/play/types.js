// The data that the other files share. Cells count from 0 in reading order; digits from 1, with 0
// for an empty cell. A set of digits is a number in which digit d is bit d - 1.

/**
 * @typedef {object} Cage
 * @property {string} operation one of + * - / =, or ? for any that its size allows
 * @property {string} target in decimal, since it can pass 2^53
 * @property {boolean} distinct
 * @property {number[]} cells
 */

/**
 * @typedef {object} House
 * @property {string} name "row 1"
 * @property {number[]} cells
 */

/**
 * @typedef {object} Puzzle
 * @property {string} text on one line, as gridbench reads it
 * @property {string} name
 * @property {string} kind
 * @property {string} tier
 * @property {number} side
 * @property {string} symbols of the digits, from 1
 * @property {number[]} givens
 * @property {number[]} allowed the set that each cell's pencilmarks allow
 * @property {number[]} solution
 * @property {House[]} houses
 * @property {Cage[]} cages
 * @property {string} frame an SVG of its lines and cages
 * @property {string} blank an SVG to print
 */

/**
 * @typedef {object} Position
 * @property {number[]} digits
 * @property {number[]} notes a set for each cell
 */

/**
 * @typedef {object} Game
 * @property {Puzzle} puzzle
 * @property {Position} position never changed in place
 * @property {Position[]} history
 * @property {number} seconds
 * @property {number} errors
 * @property {number} hints with the revealed cells
 * @property {number} reveals
 * @property {boolean} gaveUp
 */

/**
 * @typedef {object} Hint
 * @property {string} text
 * @property {number} cell or -1
 * @property {number} digit or 0 if there is no single to give
 * @property {number[]} evidence the cells to look at
 */
