// The layers of a picture. A grid has its top left corner at the origin.
#pragma once

#include "reports/pictures/picture.h"

enum { GB_CELL_SIZE = 40 };

typedef struct gb_spot {
    double x, y;
} gb_spot;

typedef struct gb_extent {
    double left, top, right, bottom;
} gb_extent;

// Each of these two returns what it covers.
gb_extent gb_draw_grid(const gb_picture *picture, gb_text *svg);
gb_extent gb_draw_cover(const gb_picture *picture, gb_text *svg);

void gb_draw_lines(const gb_puzzle *puzzle, gb_text *svg); // cells, boxes, regions and cages
void gb_draw_step_shading(const gb_picture *picture, gb_text *svg);
void gb_draw_step_marks(const gb_picture *picture, gb_text *svg);

gb_spot gb_cell_corner(int side, int cell);
void gb_shade_cell(gb_text *svg, int side, int cell, const char *colour);
gb_spot gb_candidate_spot(const gb_puzzle *puzzle, int cell, int digit);
double gb_candidate_size(const gb_puzzle *puzzle);
