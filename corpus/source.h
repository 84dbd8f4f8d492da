// What an input's name stands for: a file, standard input, a catalogued corpus, one famous grid, or
// the puzzle itself.
#pragma once

#include "core/text.h"
#include "corpus/input/bytes.h"

typedef struct gb_source { // {0} to begin; free `storage` after the bytes are closed
    gb_bytes *bytes;
    const char *label; // for messages: the name, unless that is a whole puzzle
    bool is_dlx;       // by its extension
    gb_text storage;
} gb_source;

bool gb_source_open(const char *name, gb_source *source, gb_error *error);
