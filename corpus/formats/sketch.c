#include "corpus/formats/sketch.h"

static const char *const kind_words[] = {
    [GB_KIND_SUDOKU] = "sudoku|classic|standard|sukaku|pencilmark|pencilmarks",
    [GB_KIND_DIAGONAL] = "diagonal|x|sudokux|xsudoku|diagonalsudoku",
    [GB_KIND_JIGSAW] = "jigsaw|irregular|jigsawsudoku",
    [GB_KIND_LATIN] = "latin|latinsquare|quasigroup",
    [GB_KIND_KENKEN] = "kenken|keen|calcudoku|mathdoku|kendoku",
    [GB_KIND_KILLER] = "killer|killersudoku",
    [GB_KIND_COVER] = "cover|exactcover|dlx",
};

bool gb_parse_kind(gb_span name, gb_rules *rules) {
    for (size_t kind = 0; kind < GB_LENGTH(kind_words); kind++)
        if (gb_is_word(name, kind_words[kind])) {
            rules->has_kind = true;
            rules->kind = (gb_kind)kind;
            return true;
        }
    return false;
}

bool gb_parse_box(gb_span shape, gb_rules *rules) {
    gb_span rows, columns;
    uint64_t height, width;
    if (!gb_span_take(&shape, " xX*", &rows) || !gb_span_take(&shape, " xX*", &columns) ||
        shape.length > 0 || !gb_span_number(rows, &height) || !gb_span_number(columns, &width) ||
        height - 1 >= GB_MAX_SIDE || width - 1 >= GB_MAX_SIDE)
        return false;
    rules->box_height = (int)height;
    rules->box_width = (int)width;
    return true;
}

static bool warn(gb_sketch *sketch, const gb_error *message) {
    sketch->entry->warning = gb_arena_string(sketch->arena, message->text, strlen(message->text));
    return sketch->entry->warning || gb_fail_memory(sketch->error);
}

// How far the targets are from adding up to a whole grid; UINT64_MAX if they cannot be such sums.
static uint64_t distance_from_total(const gb_sketch *sketch) {
    uint64_t side = (uint64_t)sketch->grid.side, whole = side * side * (side + 1) / 2;
    uint64_t total = 0, cells = 0;
    for (int i = 0; i < sketch->cage_count; i++) {
        const gb_cage *cage = &sketch->cages[i];
        if (cage->target > side * (uint64_t)cage->size)
            return UINT64_MAX;
        total += cage->target;
        cells += (uint64_t)cage->size;
    }
    return cells < side * side ? UINT64_MAX : total > whole ? total - whole : whole - total;
}

static bool infer_cage_kind(gb_sketch *sketch, gb_kind *kind) {
    int side = sketch->grid.side, stated = 0, sums = 0;
    for (int i = 0; i < sketch->cage_count; i++) {
        stated += (int)sketch->cages[i].operation != GB_UNSTATED;
        sums += sketch->cages[i].operation == GB_SUM || sketch->cages[i].size == 1;
    }
    *kind = GB_KIND_KENKEN;
    if (stated > 0 && sums == sketch->cage_count && gb_sudoku_layout(side).box_height > 0)
        sketch->entry->warning = "cages that are all marked + are read as KenKen, with no boxes: "
                                 "say --kind killer or --kind kenken to settle it";
    if (stated > 0)
        return true;
    if (distance_from_total(sketch) > (uint64_t)side || gb_sudoku_layout(side).box_height == 0)
        return gb_fail(sketch->error, "the cages have no operators, and their targets are not the "
                                      "sums of a whole grid: say --kind killer or --kind kenken");
    *kind = GB_KIND_KILLER;
    sketch->entry->warning = "cages with no operators are read as Killer Sudoku: say --kind killer "
                             "or --kind kenken to settle it";
    return true;
}

static bool is_caged(gb_kind kind) {
    return kind == GB_KIND_KENKEN || kind == GB_KIND_KILLER;
}

static bool settle_cages(gb_sketch *sketch, gb_kind kind) {
    bool killer = kind == GB_KIND_KILLER;
    gb_operation usual = killer ? GB_SUM : GB_HIDDEN;
    int caged = 0;
    for (int i = 0; i < sketch->cage_count; i++) {
        gb_cage *cage = &sketch->cages[i];
        caged += cage->size;
        if (!sketch->distinct_is_stated)
            cage->distinct = killer;
        if ((int)cage->operation == GB_UNSTATED && !killer && cage->size > 1)
            sketch->entry->warning =
                "a cage with no operator is read as hidden: mark it ? to say so";
        if ((int)cage->operation == GB_UNSTATED)
            cage->operation = cage->size == 1 && !killer ? GB_EQUALS : usual;
    }
    if (sketch->cage_lines && caged < sketch->grid.side * sketch->grid.side)
        sketch->entry->warning =
            "some cells are in no cage: check that no line of the list is missing";
    int culprit;
    if (gb_cages_validate(sketch->grid.side, sketch->cages, sketch->cage_count,
                          !killer && !sketch->partly_caged, &culprit, sketch->error))
        return true;
    if (culprit >= 0 && sketch->cage_lines)
        sketch->entry->line = sketch->cage_lines[culprit];
    return false;
}

static bool is_kind(const gb_rules *rules, gb_kind kind) {
    return rules->has_kind && rules->kind == kind;
}

// The user's options win over what the file says. --kind diagonal adds to a puzzle with cages.
static gb_rules combine(const gb_sketch *sketch, const gb_rules *options) {
    gb_rules rules = sketch->rules;
    if (is_kind(options, GB_KIND_LATIN) ||
        (is_kind(options, GB_KIND_KENKEN) && !is_kind(&rules, GB_KIND_KENKEN)))
        rules.box_height = GB_NO_BOXES;
    if (options->has_kind && !(sketch->cage_count > 0 && options->kind == GB_KIND_DIAGONAL))
        rules = (gb_rules){true, options->kind, rules.box_height, rules.box_width};
    if (options->box_height != GB_UNSTATED)
        rules = (gb_rules){rules.has_kind, rules.kind, options->box_height, options->box_width};
    return rules;
}

static bool check_kind(const gb_sketch *sketch, gb_kind kind, bool is_option) {
    const char *name = gb_kind_name(kind);
    bool caged = sketch->cage_count > 0;
    if (kind == GB_KIND_COVER)
        return gb_fail(sketch->error, "this is a grid, not an exact-cover problem");
    if (caged != is_caged(kind))
        return gb_fail(sketch->error, "the kind is %s, but the puzzle has %s", name,
                       caged ? "cages" : "no cages");
    if (kind == GB_KIND_JIGSAW && !sketch->regions)
        return gb_fail(sketch->error,
                       "a jigsaw needs its regions: give it as a game ID or as JSON");
    if (is_option && sketch->regions && (kind == GB_KIND_SUDOKU || kind == GB_KIND_LATIN))
        return gb_fail(sketch->error, "the kind is %s, but the puzzle has regions", name);
    return true;
}

static bool settle_kind(gb_sketch *sketch, const gb_rules *options, gb_rules *rules) {
    *rules = combine(sketch, options);
    sketch->diagonals |= is_kind(options, GB_KIND_DIAGONAL) || is_kind(rules, GB_KIND_DIAGONAL);
    bool caged = sketch->cage_count > 0;
    if (caged && (!rules->has_kind || rules->kind == GB_KIND_DIAGONAL)) {
        rules->has_kind = true;
        if (!infer_cage_kind(sketch, &rules->kind))
            return false;
    }
    return !rules->has_kind || (check_kind(sketch, rules->kind, options->has_kind) &&
                                (!caged || settle_cages(sketch, rules->kind)));
}

static bool settle_boxes(gb_sketch *sketch, const gb_rules *rules, gb_layout *layout) {
    int side = sketch->grid.side, drawn = sketch->drawn_box_width;
    *layout = (gb_layout){.side = side};
    if (rules->box_height > 0) {
        *layout = (gb_layout){side, rules->box_height, rules->box_width};
        return true;
    }
    if (rules->box_height == GB_NO_BOXES || sketch->regions ||
        (rules->has_kind && (rules->kind == GB_KIND_LATIN || rules->kind == GB_KIND_KENKEN)))
        return true;
    *layout = gb_sudoku_layout(side);
    if (layout->box_height > 0 && layout->box_height == layout->box_width)
        return true;
    if (drawn > 1 && drawn < side && side % drawn == 0) {
        *layout = (gb_layout){side, side / drawn, drawn};
        return true;
    }
    gb_error message;
    if (layout->box_height > 0)
        gb_fail(&message, "boxes are taken to be %d rows by %d columns: --box settles it",
                layout->box_height, layout->box_width);
    else if (!rules->has_kind)
        gb_fail(&message, "no boxes fit a side of %d, so this is read as --kind latin", side);
    else
        return rules->kind != GB_KIND_SUDOKU ||
               gb_fail(sketch->error, "no boxes fit a side of %d: say --kind latin", side);
    return rules->kind == GB_KIND_KILLER || warn(sketch, &message);
}

static bool settle_solution(gb_sketch *sketch) {
    gb_grid *grid = &sketch->grid, *solution = &sketch->solution;
    int cells = grid->side * grid->side;
    if (solution->side != grid->side || solution->marks)
        return gb_fail(sketch->error, "the stated solution is not a %dx%d grid of digits",
                       grid->side, grid->side);
    // A puzzle in hex need not show a 0, but its solution does.
    if (solution->symbols && *solution->symbols == '0' && !grid->symbols && grid->blank &&
        !memchr(grid->digits, grid->side, (size_t)cells)) {
        for (int cell = 0; cell < cells; cell++)
            if (grid->digits[cell])
                grid->digits[cell]++;
        grid->symbols = solution->symbols;
    }
    return true;
}

static bool is_plain_classic(const gb_sketch *sketch, const gb_rules *options) {
    return sketch->grid.side == GB_CLASSIC_SIDE && !sketch->cage_count && !sketch->regions &&
           !sketch->diagonals && !sketch->rules.has_kind && !options->has_kind &&
           sketch->rules.box_height == GB_UNSTATED && options->box_height == GB_UNSTATED;
}

static const gb_shape *settle_shape(gb_sketch *sketch, const gb_rules *options) {
    gb_rules rules;
    gb_layout layout;
    if (!settle_kind(sketch, options, &rules) || !settle_boxes(sketch, &rules, &layout))
        return NULL;
    layout.regions = sketch->regions;
    layout.diagonals = sketch->diagonals;
    return gb_shape_create(sketch->arena, &layout, sketch->error);
}

bool gb_sketch_finish(gb_sketch *sketch, const gb_rules *options) {
    gb_entry *entry = sketch->entry;
    gb_grid *grid = &sketch->grid;

    if (entry->puzzle.cover)
        return !options->has_kind || options->kind == GB_KIND_COVER ||
               gb_fail(sketch->error, "the kind is %s, but this is an exact-cover problem",
                       gb_kind_name(options->kind));

    if (!grid->digits && (grid->digits = gb_arena_zeroed(
                              sketch->arena, (size_t)(grid->side * grid->side), 1)) == NULL)
        return gb_fail_memory(sketch->error);
    const gb_shape *shape =
        is_plain_classic(sketch, options) ? &gb_classic_shape : settle_shape(sketch, options);
    if (!shape || (sketch->solution.digits && !settle_solution(sketch)))
        return false;
    entry->puzzle = (gb_puzzle){shape, grid->digits, grid->marks,
                                sketch->cage_count ? sketch->cages : NULL, sketch->cage_count};
    entry->symbols = grid->symbols;
    entry->stated_solution = sketch->solution.digits;
    if (grid->warning)
        entry->warning = grid->warning;
    return true;
}
