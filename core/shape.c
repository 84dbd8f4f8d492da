#include "core/shape.h"

#include <stdio.h>
#include <string.h>

#define NINE(each, k)                                                                              \
    each(k, 0), each(k, 1), each(k, 2), each(k, 3), each(k, 4), each(k, 5), each(k, 6),            \
        each(k, 7), each(k, 8)
#define NINE_BY_NINE(each)                                                                         \
    NINE(each, 0), NINE(each, 1), NINE(each, 2), NINE(each, 3), NINE(each, 4), NINE(each, 5),      \
        NINE(each, 6), NINE(each, 7), NINE(each, 8)
#define IN_ROW(row, i) ((row)*9 + (i))
#define IN_COLUMN(column, i) ((i)*9 + (column))
#define IN_BOX(box, i) IN_ROW((box) / 3 * 3 + (i) / 3, (box) % 3 * 3 + (i) % 3)
#define HOUSES_AT(row, column)                                                                     \
    {                                                                                              \
        3, {                                                                                       \
            (row), 9 + (column), 18 + (row) / 3 * 3 + (column) / 3                                 \
        }                                                                                          \
    }

static const gb_cell classic_house_cells[] = {
    NINE_BY_NINE(IN_ROW),
    NINE_BY_NINE(IN_COLUMN),
    NINE_BY_NINE(IN_BOX),
};
static const gb_cell_houses classic_cell_houses[] = {NINE_BY_NINE(HOUSES_AT)};

const gb_shape gb_classic_shape = {
    .side = 9,
    .cell_count = 81,
    .house_count = 27,
    .layout = {.side = 9, .box_height = 3, .box_width = 3},
    .house_cells = classic_house_cells,
    .cell_houses = classic_cell_houses,
};

static bool layouts_equal(const gb_layout *a, const gb_layout *b) {
    if (a->side != b->side || a->box_height != b->box_height || a->box_width != b->box_width ||
        a->diagonals != b->diagonals)
        return false;
    if (!a->regions || !b->regions)
        return a->regions == b->regions;
    return memcmp(a->regions, b->regions, (size_t)(a->side * a->side)) == 0;
}

bool gb_shape_equal(const gb_shape *a, const gb_shape *b) {
    return a == b || layouts_equal(&a->layout, &b->layout);
}

static bool validate_regions(int side, const uint8_t *regions, gb_error *error) {
    int sizes[GB_MAX_SIDE] = {0};
    for (int cell = 0; cell < side * side; cell++) {
        if (regions[cell] >= side)
            return gb_fail(error, "%s is in region %d, but the grid has %d regions",
                           gb_cell_label(side, cell).text, regions[cell] + 1, side);
        sizes[regions[cell]]++;
    }
    for (int region = 0; region < side; region++)
        if (sizes[region] != side)
            return gb_fail(error, "region %d has %d cells, need %d", region + 1, sizes[region],
                           side);
    return true;
}

static bool validate_layout(const gb_layout *layout, gb_error *error) {
    int side = layout->side, height = layout->box_height, width = layout->box_width;
    if (side < 1 || side > GB_MAX_SIDE)
        return gb_fail(error, "side %d is outside the limits of 1 to %d", side, GB_MAX_SIDE);
    if (height == 0 && width == 0)
        return !layout->regions || validate_regions(side, layout->regions, error);
    if (layout->regions)
        return gb_fail(error, "a grid has boxes or regions, not both");
    if (height < 1 || width < 1 || (int64_t)height * width != side)
        return gb_fail(error, "boxes of %dx%d do not fit a side of %d", height, width, side);
    return true;
}

static gb_cell_houses houses_at(const gb_layout *layout, int row, int column) {
    int side = layout->side, first_diagonal = 2 * side;
    gb_cell_houses at = {2, {(uint8_t)row, (uint8_t)(side + column)}};
    if (gb_has_boxes(layout)) {
        int group = layout->regions ? layout->regions[row * side + column]
                                    : row - row % layout->box_height + column / layout->box_width;
        at.houses[at.count++] = (uint8_t)(2 * side + group);
        first_diagonal += side;
    }
    if (layout->diagonals && row == column)
        at.houses[at.count++] = (uint8_t)first_diagonal;
    if (layout->diagonals && row + column == side - 1)
        at.houses[at.count++] = (uint8_t)(first_diagonal + 1);
    return at;
}

static const gb_shape *build_shape(gb_arena *arena, const gb_layout *layout) {
    int side = layout->side, cell_count = side * side;
    int house_count = (gb_has_boxes(layout) ? 3 : 2) * side + (layout->diagonals ? 2 : 0);
    gb_shape *shape = gb_arena_alloc(arena, sizeof *shape);
    gb_cell *house_cells = gb_arena_alloc(arena, (size_t)(house_count * side) * sizeof(gb_cell));
    gb_cell_houses *cell_houses = gb_arena_alloc(arena, (size_t)cell_count * sizeof *cell_houses);
    if (!shape || !house_cells || !cell_houses)
        return NULL;
    *shape = (gb_shape){side, cell_count, house_count, *layout, house_cells, cell_houses};

    int sizes[3 * GB_MAX_SIDE + 2] = {0};
    for (int cell = 0; cell < cell_count; cell++) {
        cell_houses[cell] = houses_at(layout, cell / side, cell % side);
        for (int i = 0; i < cell_houses[cell].count; i++) {
            int house = cell_houses[cell].houses[i];
            house_cells[house * side + sizes[house]++] = (gb_cell)cell;
        }
    }
    if (!layout->regions)
        return shape;
    shape->layout.regions = gb_arena_copy(arena, layout->regions, (size_t)cell_count);
    return shape->layout.regions ? shape : NULL;
}

const gb_shape *gb_shape_create(gb_arena *arena, const gb_layout *layout, gb_error *error) {
    if (layouts_equal(layout, &gb_classic_shape.layout))
        return &gb_classic_shape;
    if (!validate_layout(layout, error))
        return NULL;
    const gb_shape *shape = build_shape(arena, layout);
    if (!shape)
        gb_fail_memory(error);
    return shape;
}

gb_layout gb_sudoku_layout(int side) {
    gb_layout layout = {.side = side};
    for (int height = 2; height <= side / height; height++)
        if (side % height == 0)
            layout = (gb_layout){.side = side, .box_height = height, .box_width = side / height};
    return layout;
}

bool gb_share_house(const gb_shape *shape, int cell, int other) {
    const gb_cell_houses *mine = &shape->cell_houses[cell], *theirs = &shape->cell_houses[other];
    for (int i = 0; i < mine->count; i++)
        for (int j = 0; j < theirs->count; j++)
            if (mine->houses[i] == theirs->houses[j])
                return true;
    return false;
}

gb_label gb_cell_label(int side, int cell) {
    gb_label label;
    snprintf(label.text, sizeof label.text, "r%hdc%hd", (short)(cell / side + 1),
             (short)(cell % side + 1));
    return label;
}

gb_label gb_house_label(const gb_shape *shape, int house) {
    const char *const kinds[] = {"row", "column", shape->layout.regions ? "region" : "box"};
    int first_diagonal = shape->house_count - (shape->layout.diagonals ? 2 : 0);
    gb_label label;
    if (house >= first_diagonal)
        snprintf(label.text, sizeof label.text, "diagonal %d", house - first_diagonal + 1);
    else
        snprintf(label.text, sizeof label.text, "%s %d", kinds[house / shape->side],
                 house % shape->side + 1);
    return label;
}
