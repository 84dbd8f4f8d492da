// Reads puzzles from a source in any known format, in bounded memory.
#pragma once

#include "corpus/entry.h"

typedef struct gb_read_options { // NULL means detect
    const char *format;
    const char *kind;
    const char *box; // "2x3": rows by columns
} gb_read_options;

typedef struct gb_reader gb_reader;

// `source` is a path, "-" for standard input, "@name" from the catalogue, or a puzzle's own text.
// It must outlive the entries. `options` may be NULL.
gb_reader *gb_reader_open(const char *source, const gb_read_options *options, gb_error *error);

// Reads a file's bytes from memory, and never touches the file system. `bytes` must outlive the
// reader, and `name` the entries.
gb_reader *gb_reader_open_text(const char *name, const char *bytes, size_t size,
                               const gb_read_options *options, gb_error *error);
void gb_reader_close(gb_reader *reader);

// False at the end. Bad input, a source with no puzzles and an I/O error each give an entry whose
// `error` is set. All that the entry points to is in `arena` or constant, and outlives the reader.
bool gb_reader_next(gb_reader *reader, gb_arena *arena, gb_entry *entry);

// Whether gb_reader_next would wait for a pipe or terminal. Answer what you hold before it does.
bool gb_reader_would_wait(gb_reader *reader);

// Reads a whole source into the arena. The first bad entry fails it, as "file:line: cause".
bool gb_read_all(const char *source, const gb_read_options *options, gb_arena *arena,
                 gb_entry **entries, size_t *count, gb_error *error);

// How much of the source has been read, from 0 to 1; negative if its size is unknown.
double gb_reader_progress(const gb_reader *reader);
