// Plays every puzzle of a page by its hints, revealing a cell when there is none. The solutions come
// from the solvers, so they are independent of the page's rules.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";

const scripts = ["rules", "hints", "game"].map(
    (name) => readFileSync(new URL(`../../reports/play/${name}.js`, import.meta.url), "utf8"));
const {newGame, isOver, takeHint, placeDigit, revealCell} = new Function(
    `${scripts.join("\n")}; return {newGame, isOver, takeHint, placeDigit, revealCell};`)();
const page = readFileSync(process.argv[2], "utf8");
const {puzzles} = JSON.parse(page.match(/id="puzzles">(.*?)<\/script>/s)[1]);

const hintedKinds = new Set();
for (const puzzle of puzzles) {
    const game = newGame(puzzle);
    while (game.position.digits.includes(0)) {
        const {cell, digit, text} = takeHint(game);
        if (digit) {
            assert.equal(digit, puzzle.solution[cell], `${puzzle.text}: ${text}`);
            hintedKinds.add(puzzle.kind);
            placeDigit(game, cell, digit);
        } else {
            assert.match(text, /^No hint/, puzzle.text);
            revealCell(game, game.position.digits.indexOf(0));
        }
    }
    assert(isOver(game) && game.errors === 0, puzzle.text);

    // Swapping two digits throughout keeps the houses right, so only givens and cages can object.
    const swapped = puzzle.solution.map((digit) => digit > 2 ? digit : 3 - digit);
    assert(!isOver({puzzle, position: {digits: swapped}}), puzzle.text);
}
assert.equal(hintedKinds.size, 6);
