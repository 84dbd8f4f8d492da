// Shows the state on the page. Text only ever goes in as text.

/**
 * @typedef {object} View
 * @property {Game} game
 * @property {number} cell the selected one
 * @property {boolean} noting
 * @property {string} message
 * @property {number[]} evidence the cells that a hint points to
 */

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function element(id, kind) {
    const found = document.getElementById(id);
    insist(found instanceof kind, `the page lacks #${id}`);
    return found;
}

/** @param {string} id */
const part = (id) => element(id, HTMLElement);

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes))
        made.setAttribute(name, value);
    made.append(...children);
    return made;
}

/** @param {number} seconds */
function clockText(seconds) {
    const whole = Math.floor(seconds);
    return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {Cage} cage
 */
const cageText = (puzzle, cage) =>
    `${cageLabel(cage)}: ${cage.cells.map((cell) => cellName(puzzle, cell)).join(" ")}`;

/** @param {Puzzle} puzzle */
function rulesText(puzzle) {
    const kinds = new Set(puzzle.houses.map(
        (house) => house.name.includes("diagonal") ? "shaded diagonal" : house.name.split(" ")[0]));
    const houses = new Intl.ListFormat("en-GB").format(kinds);
    const rules =
        [`Each ${houses} holds ${symbolOf(puzzle, 1)} to ${symbolOf(puzzle, puzzle.side)} once.`];
    if (puzzle.cages.some((cage) => cage.distinct))
        rules.push(
            "The digits of a cage make its number, as a sum unless it has a sign, and do not repeat.");
    else if (puzzle.cages.length > 0)
        rules.push(
            "The digits of a cage make its number by its operation; with no sign, by any one.");
    return rules.join(" ");
}

/**
 * Builds what stays the same throughout a game.
 * @param {Puzzle} puzzle
 */
function showPuzzle(puzzle) {
    const lines = upTo(puzzle.side);
    part("app").style.setProperty("--side", String(puzzle.side));
    part("app").style.setProperty("--note-columns", String(Math.ceil(Math.sqrt(puzzle.side))));
    part("app").classList.toggle("caged", puzzle.cages.length > 0);
    const cells =
        puzzle.givens.map((_, cell) => make("div", {role: "gridcell", id: `cell-${cell}`}));
    const rows = lines.map(() => make("div", {role: "row"}, ...cells.splice(0, puzzle.side)));
    part("board").replaceChildren(...rows);
    element("frame", HTMLImageElement).src =
        `data:image/svg+xml,${encodeURIComponent(puzzle.frame)}`;
    part("pad").replaceChildren(
        ...lines.map((index) => make("button", {type: "button", "data-digit": String(index + 1)},
                                     symbolOf(puzzle, index + 1))));
    part("name").textContent = `${puzzle.name} · ${puzzle.kind} · ${puzzle.tier}`;
    part("rules").textContent = rulesText(puzzle);
    part("cages").hidden = puzzle.cages.length === 0;
    const items = puzzle.cages.map((cage) => make("li", {}, cageText(puzzle, cage)));
    part("cage-list").replaceChildren(...items);
}

/**
 * @param {Game} game
 * @param {number} cell
 * @param {boolean} conflict
 */
function spokenCell({puzzle, position}, cell, conflict) {
    const cage = puzzle.cages.find((some) => some.cells.includes(cell));
    const notes = digitsIn(puzzle, position.notes[cell]).map((digit) => symbolOf(puzzle, digit));
    const facts = [
        cellName(puzzle, cell), symbolOf(puzzle, position.digits[cell]) || "empty",
        puzzle.givens[cell] && "given", conflict && "conflict",
        notes.length && `notes ${notes.join(" ")}`, cage && `cage ${cageLabel(cage)}`
    ];
    return facts.filter(Boolean).join(", ");
}

/**
 * The player's notes, over the puzzle's own pencilmarks.
 * @param {Game} game
 * @param {number} cell
 */
function smallDigits({puzzle, position}, cell) {
    const marks = digitsIn(puzzle, puzzle.allowed[cell]);
    const printed = marks.length < puzzle.side ? marks : [];
    if (!position.notes[cell] && printed.length === 0)
        return "";
    return make("div", {class: "notes"}, ...upTo(puzzle.side).map((index) => {
        const noted = position.notes[cell] & bitOf(index + 1);
        return make("span", {class: noted ? "noted" : ""},
                    noted || printed.includes(index + 1) ? symbolOf(puzzle, index + 1) : "");
    }));
}

/** @param {View} view */
function showBoard({game, cell: selected, evidence}) {
    const {puzzle, position: {digits}} = game;
    const conflicts = conflictsOf(puzzle, digits);
    const playing = !isOver(game);
    digits.forEach((digit, cell) => {
        const box = part(`cell-${cell}`);
        box.classList.toggle("given", puzzle.givens[cell] > 0);
        box.classList.toggle("peer", playing && peersOf(puzzle, selected).includes(cell));
        box.classList.toggle("alike", playing && digit > 0 && digit === digits[selected]);
        box.classList.toggle("evidence", evidence.includes(cell));
        box.classList.toggle("conflict", conflicts.has(cell));
        box.setAttribute("aria-selected", String(cell === selected));
        box.setAttribute("aria-label", spokenCell(game, cell, conflicts.has(cell)));
        box.replaceChildren(digit ? symbolOf(puzzle, digit) : smallDigits(game, cell));
    });
    part("board").setAttribute("aria-activedescendant", `cell-${selected}`);
}

/** @param {Game} game */
function finishText(game) {
    /**
     * @param {number} count
     * @param {string} noun
     */
    const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
    if (game.gaveUp)
        return "This is the solution. The game counts as not completed.";
    return `Solved in ${clockText(game.seconds)}, with ${counted(game.errors, "error")} and ` +
           `${counted(game.hints, "hint")}.`;
}

/** @param {View} view */
function show(view) {
    const {game} = view;
    const over = isOver(game);
    showBoard(view);
    part("clock").textContent = clockText(game.seconds);
    part("errors").textContent = String(game.errors);
    part("hints").textContent = String(game.hints);
    part("message").textContent = view.message;
    part("banner").textContent = over ? finishText(game) : "";
    part("notes").setAttribute("aria-pressed", String(view.noting));
    part("app").classList.toggle("noting", view.noting);
    part("app").classList.toggle("over", over);
}
