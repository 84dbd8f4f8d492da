// A grid drawn as a block of rows, inside any frame.
#include "corpus/formats/block_plan.h"
#include "corpus/formats/find.h"
#include "corpus/formats/row.h"

static bool is_planned(const gb_block_plan *plan, uint64_t at) {
    return plan->count > 0 && at >= plan->start && at <= plan->rows[plan->count - 1].index;
}

static bool read_rows(gb_scan *scan, const gb_block_row *rows, gb_sketch *sketch) {
    const gb_block_plan *plan = &scan->block;
    gb_span cells[GB_MAX_CELLS];
    int side = plan->side;
    for (int i = 0; i < side; i++) {
        gb_line line = {""};
        gb_span split[GB_WIDEST_ROW + 1];
        gb_lines_get(scan->lines, rows[i].index, GB_WAIT, &line);
        gb_row row = gb_row_split(gb_line_span(&line), split, (int)GB_LENGTH(split));
        if (row.count != plan->width) {
            sketch->entry->line = rows[i].number;
            return gb_fail(
                sketch->error, "row %d of the grid has %d cells, need %d%s", i + 1,
                row.count - (plan->width - side), side,
                gb_has_ellipsis(gb_line_span(&line)) ? ": change the ellipsis U+2026 to ..." : "");
        }
        memcpy(cells + i * side, split + plan->margin, (size_t)side * sizeof *cells);
        int boxes = plan->margin > 0 ? 0 : row.box_count;
        if (boxes > 1 && side % boxes == 0)
            sketch->drawn_box_width = side / boxes;
    }
    int order = scan->remarks.order;
    sketch->entry->line = rows[0].number;
    if (order > 0 && order != side)
        return gb_fail(sketch->error, "the order is %d, but the grid is %dx%d", order, side, side);
    if (gb_grid_from_cells(cells, side, order > 0 ? GB_FROM_ZERO : GB_FROM_EITHER, sketch->arena,
                           &sketch->grid, sketch->error))
        return true;
    if (sketch->grid.fault >= 0)
        sketch->entry->line = rows[sketch->grid.fault / side].number;
    return false;
}

gb_step gb_peek_block(gb_scan *scan, uint64_t at, gb_sketch *sketch, uint64_t *end) {
    gb_block_plan *plan = &scan->block;
    gb_step step = is_planned(plan, at) ? GB_PUZZLE : gb_plan_block(scan, at, sketch);
    *end = plan->end;
    if (step != GB_PUZZLE)
        return step;
    size_t first = 0, side = (size_t)plan->side;
    while (plan->rows[first].index < at)
        first += side;
    if (first + side < plan->count)
        *end = plan->rows[first + side - 1].index + 1;
    return gb_step_of(read_rows(scan, plan->rows + first, sketch));
}

gb_step gb_read_block(gb_scan *scan, const gb_line *line, gb_sketch *sketch) {
    (void)line;
    uint64_t end;
    gb_step step = gb_peek_block(scan, scan->at, sketch, &end);
    if (step == GB_NOT_MINE)
        return step;
    scan->at = end;
    scan->drawing = GB_IN_A_BLOCK;
    if (step == GB_PUZZLE && scan->remarks.order > 0)
        sketch->rules = (gb_rules){true, GB_KIND_LATIN};
    return step;
}

gb_step gb_read_next_block(gb_scan *scan, const gb_line *line, gb_sketch *sketch) {
    bool inside = is_planned(&scan->block, scan->at) && scan->at > scan->block.start;
    return inside ? gb_read_block(scan, line, sketch) : GB_NOT_MINE;
}
