// The moves of a game. Nothing here touches the page.

/**
 * @param {Puzzle} puzzle
 * @returns {Game}
 */
function newGame(puzzle) {
    const position = {digits: puzzle.givens, notes: puzzle.givens.map(() => 0)};
    const counters = {seconds: 0, errors: 0, hints: 0, reveals: 0};
    return {puzzle, position, history: [], ...counters, gaveUp: false};
}

/** @param {Game} game */
const isOver = (game) => isComplete(game.puzzle, game.position.digits);

/** @param {Game} game */
const isTouched = (game) =>
    game.hints + game.errors > 0 ||
    game.position.digits.some((digit, cell) =>
                                  digit !== game.puzzle.givens[cell] || game.position.notes[cell]);

/**
 * @param {Game} game
 * @param {number} cell
 */
const canChange = (game, cell) => !game.puzzle.givens[cell] && !isOver(game);

/**
 * Makes the position a copy that a move may change, and keeps the old one for undo.
 * @param {Game} game
 */
function beginMove(game) {
    game.history.push(game.position);
    game.position = {digits: [...game.position.digits], notes: [...game.position.notes]};
    return game.position;
}

/**
 * @param {Game} game
 * @param {number} cell
 * @param {number} digit
 */
function writeDigit(game, cell, digit) {
    const {digits, notes} = beginMove(game);
    digits[cell] = digit;
    notes[cell] = 0;
    for (const peer of peersOf(game.puzzle, cell))
        notes[peer] &= ~bitOf(digit);
}

/**
 * @param {Game} game
 * @param {number} cell
 * @param {number} digit
 */
function placeDigit(game, cell, digit) {
    if (!canChange(game, cell) || game.position.digits[cell] === digit)
        return;
    writeDigit(game, cell, digit);
    if (conflictsOf(game.puzzle, game.position.digits).has(cell))
        game.errors++;
}

/**
 * @param {Game} game
 * @param {number} cell
 * @param {number} digit
 */
function toggleNote(game, cell, digit) {
    if (canChange(game, cell) && !game.position.digits[cell])
        beginMove(game).notes[cell] ^= bitOf(digit);
}

/**
 * @param {Game} game
 * @param {number} cell
 */
function erase(game, cell) {
    if (!canChange(game, cell) || !(game.position.digits[cell] || game.position.notes[cell]))
        return;
    const {digits, notes} = beginMove(game);
    digits[cell] = notes[cell] = 0;
}

/**
 * The counters stay: an error that is undone was still made.
 * @param {Game} game
 */
function undo(game) {
    if (!isOver(game))
        game.position = game.history.pop() ?? game.position;
}

/** @type {WeakSet<Position>} */
const hinted = new WeakSet();

/**
 * A hint counts only if there is one, and only once for a position.
 * @param {Game} game
 */
function takeHint(game) {
    const hint = findHint(game.puzzle, game.position.digits);
    if (hint.digit && !hinted.has(game.position))
        game.hints++;
    hinted.add(game.position);
    return hint;
}

/**
 * @param {Game} game
 * @param {number} cell
 */
function revealCell(game, cell) {
    if (!canChange(game, cell))
        return;
    writeDigit(game, cell, game.puzzle.solution[cell]);
    game.hints++;
    game.reveals++;
}

/** @param {Game} game */
function giveUp(game) {
    game.gaveUp = true;
    game.position = {digits: game.puzzle.solution, notes: game.puzzle.givens.map(() => 0)};
}
