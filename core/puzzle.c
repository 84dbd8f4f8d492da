#include "core/puzzle.h"

#include <string.h>

gb_kind gb_puzzle_kind(const gb_puzzle *puzzle) {
    if (puzzle->cover)
        return GB_KIND_COVER;
    const gb_layout *layout = &puzzle->shape->layout;
    if (puzzle->cage_count)
        return puzzle->cages[0].distinct ? GB_KIND_KILLER : GB_KIND_KENKEN;
    if (layout->regions)
        return GB_KIND_JIGSAW;
    if (layout->diagonals)
        return GB_KIND_DIAGONAL;
    return layout->box_height ? GB_KIND_SUDOKU : GB_KIND_LATIN;
}

const char *gb_kind_name(gb_kind kind) {
    static const char *const names[] = {
        [GB_KIND_SUDOKU] = "sudoku", [GB_KIND_DIAGONAL] = "diagonal", [GB_KIND_JIGSAW] = "jigsaw",
        [GB_KIND_LATIN] = "latin",   [GB_KIND_KENKEN] = "kenken",     [GB_KIND_KILLER] = "killer",
        [GB_KIND_COVER] = "cover",
    };
    return names[kind];
}

int gb_puzzle_clue_count(const gb_puzzle *puzzle) {
    int clues = 0;
    for (int cell = 0; puzzle->shape && cell < puzzle->shape->cell_count; cell++)
        clues += puzzle->givens[cell] != 0;
    return clues;
}

// A copier remembers a failed allocation, so that its user tests once.
typedef struct copier {
    gb_arena *arena;
    bool failed;
} copier;

static void *copy_array(copier *into, const void *items, int count, size_t size) {
    void *copy = items ? gb_arena_copy(into->arena, items, (size_t)count * size) : NULL;
    into->failed |= items && !copy;
    return copy;
}

static const char *const *copy_names(copier *into, const char *const *names, int count) {
    const char **copy = copy_array(into, names, count, sizeof *names);
    for (int i = 0; copy && i < count; i++)
        copy[i] = copy_array(into, names[i], (int)strlen(names[i]) + 1, 1);
    return copy;
}

static const gb_cover *copy_cover(copier *into, const gb_cover *cover) {
    gb_cover *copy = copy_array(into, cover, 1, sizeof *cover);
    if (!copy)
        return NULL;
    int options = cover->option_count;
    copy->option_start = copy_array(into, cover->option_start, options + 1, sizeof(int32_t));
    copy->uses = copy_array(into, cover->uses, cover->option_start[options], sizeof(gb_use));
    copy->item_names = copy_names(into, cover->item_names, cover->item_count);
    copy->colour_names = copy_names(into, cover->colour_names, cover->colour_count);
    copy->option_numbers = copy_array(into, cover->option_numbers, options, sizeof(int32_t));
    return copy;
}

static gb_puzzle copy_grid(copier *into, const gb_puzzle *puzzle) {
    int cells = puzzle->shape->cell_count;
    gb_cage *cages = copy_array(into, puzzle->cages, puzzle->cage_count, sizeof *cages);
    for (int i = 0; cages && i < puzzle->cage_count; i++)
        cages[i].cells = copy_array(into, cages[i].cells, cages[i].size, sizeof(gb_cell));
    const gb_shape *shape = gb_shape_create(into->arena, &puzzle->shape->layout, NULL);
    into->failed |= !shape;
    return (gb_puzzle){
        .shape = shape,
        .givens = copy_array(into, puzzle->givens, cells, 1),
        .marks = copy_array(into, puzzle->marks, cells, sizeof(gb_digits)),
        .cages = cages,
        .cage_count = puzzle->cage_count,
    };
}

bool gb_puzzle_copy(gb_arena *arena, const gb_puzzle *puzzle, gb_puzzle *copy) {
    copier into = {arena, false};
    *copy = puzzle->cover ? (gb_puzzle){.cover = copy_cover(&into, puzzle->cover)}
                          : copy_grid(&into, puzzle);
    return !into.failed;
}
