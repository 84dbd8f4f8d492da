#include "corpus/reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/array.h"

struct gb_reader {
    const char *source;
    FILE *stream;
    uint64_t line;
};

gb_reader *gb_reader_open(const char *source, const gb_read_options *options, gb_error *error) {
    (void)options;
    FILE *stream = strcmp(source, "-") == 0 ? stdin : fopen(source, "r");
    if (!stream && strlen(source) == 81)
        stream = fmemopen((char *)source, 81, "r");
    gb_reader *reader = stream ? malloc(sizeof *reader) : NULL;
    if (reader)
        *reader = (gb_reader){source, stream};
    else
        gb_fail(error, "%s: %s", source, strerror(errno));
    return reader;
}

void gb_reader_close(gb_reader *reader) {
    if (reader && reader->stream != stdin)
        fclose(reader->stream);
    free(reader);
}

bool gb_reader_next(gb_reader *reader, gb_arena *arena, gb_entry *entry) {
    char line[1024];
    do {
        if (!fgets(line, sizeof line, reader->stream))
            return false;
        reader->line++;
    } while (strchr("#\r\n", line[0]));
    *entry = (gb_entry){.file = reader->source, .line = reader->line};
    uint8_t *givens = gb_arena_alloc(arena, 81);
    if (!givens || strspn(line, ".0123456789") != 81) {
        entry->error = givens ? "need 81 cells" : "out of memory";
        return true;
    }
    for (int cell = 0; cell < 81; cell++)
        givens[cell] = (uint8_t)(line[cell] == '.' ? 0 : line[cell] - '0');
    entry->puzzle = gb_classic_puzzle(givens);
    return true;
}

bool gb_read_all(const char *source, const gb_read_options *options, gb_arena *arena,
                 gb_entry **entries, size_t *count, gb_error *error) {
    gb_reader *reader = gb_reader_open(source, options, error);
    gb_entry entry, *all = NULL;
    size_t capacity = 0;
    bool good = reader != NULL;
    for (*count = 0; good && gb_reader_next(reader, arena, &entry);) {
        good = entry.error ? gb_fail(error, "%s:%d: %s", source, (int)entry.line, entry.error)
                           : GB_RESERVE(all, capacity, *count + 1) || gb_fail_memory(error);
        if (good)
            all[(*count)++] = entry;
    }
    *entries = gb_arena_copy(arena, all, *count * sizeof *all);
    free(all);
    gb_reader_close(reader);
    return good && (*entries || gb_fail_memory(error));
}

double gb_reader_progress(const gb_reader *reader) {
    (void)reader;
    return -1;
}
