// Plays sudoku.html by keyboard and kenken.html by touch. Arguments: their two solutions.
// It leaves the exported results in sudoku.csv and kenken.csv.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {until, withBrowser} from "./browser.mjs";

const [sudokuSolution, kenkenSolution] = process.argv.slice(2);

const boardOf = (page) => page.value(`[...document.querySelectorAll("[role=gridcell]")].map(
    (cell) => cell.children.length ? "." : cell.textContent || ".").join("")`);
const cellsWith = (page, mark) => page.value(
    `[...document.querySelectorAll("${mark}")].map((cell) => Number(cell.id.slice(5)))`);
const selectedCell = async (page) => (await cellsWith(page, "[aria-selected=true]"))[0];

async function walkTo(page, cell) {
    const from = await selectedCell(page);
    const down = Math.floor(cell / 9) - Math.floor(from / 9), right = cell % 9 - from % 9;
    await page.press(...Array(Math.abs(down)).fill(down > 0 ? "ArrowDown" : "ArrowUp"),
                     ...Array(Math.abs(right)).fill(right > 0 ? "ArrowRight" : "ArrowLeft"));
}

async function loadGame(page, name, contents) {
    writeFileSync(name, typeof contents === "string" ? contents : JSON.stringify(contents));
    await page.upload("#file", name);
    await until(async () => (await page.text("#message")).includes(name));
    return page.text("#message");
}

// The grid begins 53..7...., so r1c3 is cell 2.
async function tryConflictAndNotes(page) {
    await page.press(5);
    assert.deepEqual(await cellsWith(page, ".conflict"), [0, 2]);
    await page.press("h");
    assert.match(await page.text("#message"), /red cells/);
    assert.deepEqual([await page.text("#errors"), await page.text("#hints")], ["1", "0"]);
    await page.press("Delete", "ArrowLeft", 9, "Delete", "ArrowRight", "ArrowRight");
    assert.match(await boardOf(page), /^53\.\.7/, "givens stay");

    await page.press("n", 2, 4, 6, "n", "ArrowLeft", 4);
    assert.equal(await page.text("#cell-3"), "26", "a digit leaves its peers' notes");
    await page.press("Ctrl+z");
    assert.equal(await page.text("#cell-3"), "246");
}

async function trySaveAndLoad(page) {
    const board = await boardOf(page);
    const save = JSON.parse(await page.download("#save", "game.json"));
    await page.press("ArrowDown", 1, 2);
    assert.match(await loadGame(page, "good.json", save), /^Loaded/);
    const faults = [
        ["{", /not JSON/], [[], /not a saved game/], [{...save, version: 2}, /version/],
        [{...save, puzzle: "1"}, /not on this page/], [{...save, seconds: -1}, /seconds/],
        [{...save, digits: save.digits.map(() => 1)}, /given in r1c1/], [{...save, notes: []}, /notes/],
    ];
    for (const [index, [contents, complaint]] of faults.entries())
        assert.match(await loadGame(page, `bad${index}.json`, contents), new RegExp(`not loaded.*(${complaint.source})`));
    assert.equal(await boardOf(page), board);
}

async function playSudoku(page) {
    await page.open("sudoku.html");
    assert.match(await page.text("#name"), /<\/script><b>/);
    await tryConflictAndNotes(page);
    await page.press("h", "h");
    const hinted = await selectedCell(page);
    assert.match(await page.text("#message"), new RegExp(`can only be ${sudokuSolution[hinted]}`));
    assert.deepEqual([await page.text("#hints"), await page.text(`#cell-${hinted}`)], ["1", ""]);
    await page.look("sudoku-desktop");
    await trySaveAndLoad(page);
    assert.equal(await page.text("#cell-3"), "246");
    assert.equal((await page.download("#export-svg", "puzzle.svg")).match(/>\d</g).length, 30, "only the givens");

    await page.open("sudoku.html");
    assert.equal(await page.text("#cell-3"), "246", "a reload loses nothing");
    for (const [cell, symbol] of [...await boardOf(page)].entries())
        if (symbol === ".") {
            await walkTo(page, cell);
            await page.press(sudokuSolution[cell]);
        }
    assert.match(await page.text("#banner"), /^Solved in \d+:\d\d, with 1 error and 1 hint\.$/);

    await page.of("#tier", "value = 'expert'");
    await page.click("#new");
    await page.press("h");
    assert.match(await page.text("#message"), /^No hint/);
    await page.click("#reveal");
    await page.click("#reveal-cell");
    assert.match(await boardOf(page), /^81\./);
    await page.click("#reveal");
    await page.click("#reveal-all");
    assert.match(await page.text("#banner"), /not completed/);
    await page.of("#player", "value = '=a,\"b\"'");
    writeFileSync("sudoku.csv", await page.download("#export-csv", "results.csv"));
}

async function tap(page, cell, digit) {
    await page.click(`#cell-${cell}`);
    await page.click(`[data-digit="${digit}"]`);
}

// The first cage is 2÷ on r1c1 and r1c2. Singles solve the puzzle, once cages prune the candidates.
async function playKenKen(page) {
    await page.open("kenken.html", {phone: true});
    assert.equal(await page.text("#cage-list li"), "2÷: r1c1 r1c2");
    await tap(page, 0, 1);
    await tap(page, 1, 3);
    await until(async () => (await cellsWith(page, ".conflict")).length === 2);
    await page.click("#notes");
    await tap(page, 10, 2);
    await page.click("#notes");
    await until(async () => await page.text("#cell-10") === "2");
    await page.look("kenken-phone");
    for (let moves = 0; moves < 3; moves++)
        await page.click("#undo");
    await until(async () => await boardOf(page) === ".".repeat(16));
    assert.match(await loadGame(page, "cages.json", await page.download("#save", "game.json")), /^Loaded/);

    for (let hints = 1; hints <= 16; hints++) {
        await page.click("#hint");
        await until(async () => await page.text("#hints") === String(hints));
        const [, cellSingle, houseSingle] = (await page.text("#message")).match(/only be (\d)|, (\d) fits/);
        await page.click(`[data-digit="${cellSingle ?? houseSingle}"]`);
    }
    await until(async () => /^Solved/.test(await page.text("#banner")));
    assert.equal(await boardOf(page), kenkenSolution);
    await page.look("kenken-finished");
    writeFileSync("kenken.csv", await page.download("#export-csv", "results.csv"));
}

await withBrowser(async (page) => {
    await playSudoku(page);
    await playKenKen(page);
});
