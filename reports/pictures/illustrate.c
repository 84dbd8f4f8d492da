#include "reports/pictures/illustrate.h"

#include "core/candidates.h"

static const char *caption_of(const gb_picture *picture, int number, gb_arena *arena) {
    const gb_step *step = picture->step;
    gb_text caption = {0};
    gb_text_printf(&caption, "Step %d, %s: ", number, gb_techniques[step->technique].title);
    gb_text_add_conclusion(&caption, picture->board->side, step, picture->symbols);
    gb_text_printf(&caption, ". %s", step->reason);
    const char *kept =
        caption.failed ? NULL : gb_arena_string(arena, caption.bytes, caption.length);
    gb_text_free(&caption);
    return kept;
}

bool gb_picture_last_step(gb_picture *picture, const gb_path *path, gb_arena *arena) {
    gb_board *board = gb_arena_alloc(arena, sizeof *board);
    if (!board || !gb_board_create(board, arena, picture->puzzle, NULL))
        return false;
    for (int i = 0; i + 1 < path->step_count; i++)
        gb_board_apply(board, &path->steps[i]);
    picture->board = board;
    picture->step = &path->steps[path->step_count - 1];
    picture->filled = board->digits;
    picture->candidates = board->groups; // the cells come first among them
    picture->caption = caption_of(picture, path->step_count, arena);
    return picture->caption != NULL;
}

bool gb_picture_candidates(gb_picture *picture, gb_arena *arena) {
    gb_digits *candidates =
        gb_arena_zeroed(arena, (size_t)picture->puzzle->shape->cell_count, sizeof *candidates);
    if (candidates)
        gb_puzzle_candidates(picture->puzzle, candidates);
    picture->candidates = candidates;
    return candidates != NULL;
}
