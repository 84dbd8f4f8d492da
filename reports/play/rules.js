// The rules of every kind of grid: houses, pencilmarks and cages.

/** @param {number} digit */
const bitOf = (digit) => 1 << (digit - 1);

/** @param {number} count */
const upTo = (count) => Array.from({length: count}, (_, index) => index);

/**
 * @param {Puzzle} puzzle
 * @param {number} set
 */
const digitsIn = (puzzle, set) =>
    upTo(puzzle.side).map((bit) => bit + 1).filter((digit) => set & bitOf(digit));

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
const cellName = (puzzle, cell) =>
    `r${Math.floor(cell / puzzle.side) + 1}c${cell % puzzle.side + 1}`;

/**
 * @param {Puzzle} puzzle
 * @param {number} digit
 */
const symbolOf = (puzzle, digit) => digit ? puzzle.symbols[digit - 1] : "";

/** @param {Cage} cage */
function cageLabel(cage) {
    /** @type {Record<string, string>} */
    const signs = {"+": "+", "*": "×", "-": "−", "/": "÷", "?": "?"};
    return cage.target + (cage.cells.length > 1 ? signs[cage.operation] : "");
}

/** @type {WeakMap<Puzzle, number[][]>} */
const knownPeers = new WeakMap();

/**
 * The other cells that may not hold the same digit.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
function peersOf(puzzle, cell) {
    let peers = knownPeers.get(puzzle);
    if (!peers) {
        const groups = [...puzzle.houses, ...puzzle.cages.filter((cage) => cage.distinct)];
        peers = puzzle.givens.map((_, own) => {
            const seen = groups.flatMap((group) => group.cells.includes(own) ? group.cells : []);
            return [...new Set(seen)].filter((other) => other !== own);
        });
        knownPeers.set(puzzle, peers);
    }
    return peers[cell];
}

/**
 * Whether these digits of a cage meet its target or, if some are still to come, leave it in reach.
 * @param {Cage} cage
 * @param {number[]} digits
 * @param {string} operation
 * @returns {boolean}
 */
function cageAllows(cage, digits, operation = cage.operation) {
    const target = BigInt(cage.target);
    const missing = cage.cells.length - digits.length;
    const least = BigInt(Math.min(digits[0] ?? 1, ...digits));
    const most = BigInt(Math.max(1, ...digits));
    switch (operation) {
    case "+":
    case "=": {
        const sum = BigInt(digits.reduce((total, digit) => total + digit, missing));
        return missing ? sum <= target : sum === target;
    }
    case "*": {
        const product = digits.reduce((total, digit) => total * BigInt(digit), 1n);
        return missing ? target % product === 0n : product === target;
    }
    case "-":
        return missing > 0 || most - least === target;
    case "/":
        return missing > 0 || least * target === most;
    default:
        return [...cage.cells.length === 2 ? "+*-/" : "+*"].some(
            (sign) => cageAllows(cage, digits, sign));
    }
}

/**
 * The filled cells that break a rule.
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
function conflictsOf(puzzle, digits) {
    const conflicts = new Set(upTo(digits.length).filter((cell) => {
        const digit = digits[cell];
        return digit && (!(puzzle.allowed[cell] & bitOf(digit)) ||
                         peersOf(puzzle, cell).some((peer) => digits[peer] === digit));
    }));
    for (const cage of puzzle.cages) {
        const filled = cage.cells.filter((cell) => digits[cell]);
        if (!cageAllows(cage, filled.map((cell) => digits[cell])))
            filled.forEach((cell) => conflicts.add(cell));
    }
    return conflicts;
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} digits
 */
const isComplete = (puzzle, digits) =>
    !digits.includes(0) && conflictsOf(puzzle, digits).size === 0;
