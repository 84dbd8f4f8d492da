// Saved games, and the results as CSV.

const SAVE_FORMAT = "gridbench-game";
const SAVE_VERSION = 1;

/** @param {Game} game */
function toSave(game) {
    const {puzzle, position, seconds, errors, hints, reveals, gaveUp} = game;
    return {
        format: SAVE_FORMAT,
        version: SAVE_VERSION,
        puzzle: puzzle.text,
        digits: position.digits,
        notes: position.notes.map((set) => digitsIn(puzzle, set)),
        seconds,
        errors,
        hints,
        reveals,
        gaveUp,
    };
}

/**
 * @param {unknown} holds
 * @param {string} complaint
 * @returns {asserts holds}
 */
function insist(holds, complaint) {
    if (!holds)
        throw new Error(complaint);
}

/**
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 */
const isWhole = (value, least, most) =>
    Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

/**
 * @param {Record<string, unknown>} save
 * @param {Puzzle} puzzle
 * @returns {Position}
 */
function readPosition({digits, notes}, puzzle) {
    const count = puzzle.givens.length;
    insist(Array.isArray(digits) && digits.length === count, `"digits" must list ${count} cells`);
    insist(Array.isArray(notes) && notes.length === count, `"notes" must list ${count} cells`);
    const sets = puzzle.givens.map((given, cell) => {
        const name = cellName(puzzle, cell);
        /** @type {unknown} */
        const noted = notes[cell];
        insist(isWhole(digits[cell], 0, puzzle.side),
               `${name} is not a digit from 0 to ${puzzle.side}`);
        insist(!given || digits[cell] === given, `it changes the given in ${name}`);
        insist(Array.isArray(noted) && noted.every((digit) => isWhole(digit, 1, puzzle.side)),
               `the notes of ${name} are not digits from 1 to ${puzzle.side}`);
        return digits[cell] ? 0 : noted.reduce((set, digit) => set | bitOf(digit), 0);
    });
    return {digits, notes: sets};
}

/**
 * Throws an Error that names the first fault.
 * @param {unknown} data
 * @param {Puzzle[]} puzzles
 * @returns {Game}
 */
function fromSave(data, puzzles) {
    const save = /** @type {Record<string, unknown>} */ (Object(data));
    insist(save.format === SAVE_FORMAT, "it is not a saved game");
    insist(save.version === SAVE_VERSION,
           `this page reads version ${SAVE_VERSION}, not ${save.version}`);
    const puzzle = puzzles.find((some) => some.text === save.puzzle);
    insist(puzzle, "its puzzle is not on this page");
    const {seconds, gaveUp} = save;
    insist(typeof seconds === "number" && seconds >= 0 && Number.isFinite(seconds),
           '"seconds" is not a time');
    insist(typeof gaveUp === "boolean", '"gaveUp" is not true or false');
    const [errors, hints, reveals] = ["errors", "hints", "reveals"].map((key) => {
        insist(isWhole(save[key], 0, Number.MAX_SAFE_INTEGER), `"${key}" is not a count`);
        return Number(save[key]);
    });
    const position = readPosition(save, puzzle);
    return {puzzle, position, history: [], seconds, errors, hints, reveals, gaveUp};
}

/**
 * Quoted, and never a formula.
 * @param {string} text
 */
function csvField(text) {
    const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
    return `"${inert.replace(/"/g, '""')}"`;
}

/**
 * One row for each game that was begun.
 * @param {Game[]} games
 * @param {string} player
 */
function resultsAsCsv(games, player) {
    const header = "puzzle,seconds,completed,hints,errors,player,reveals,name,tier";
    const rows = games.filter(isTouched).map((game) => {
        const {puzzle, hints, errors, reveals} = game;
        const seconds = Math.max(game.seconds, 0.1).toFixed(1);
        const completed = Number(isOver(game) && !game.gaveUp);
        return [csvField(puzzle.text), seconds, completed, hints, errors, csvField(player), reveals,
                csvField(puzzle.name), puzzle.tier].join(",");
    });
    return [header, ...rows, ""].join("\n");
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} contents
 */
function download(name, type, contents) {
    const link = document.createElement("a");
    link.href = `data:${type};charset=utf-8,${encodeURIComponent(contents)}`;
    link.download = name;
    link.click();
}
