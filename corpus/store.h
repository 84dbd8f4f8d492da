// Puts public corpora into the user's cache. A file goes in only if it has the catalogue's SHA-256,
// and then atomically.
#pragma once

#include <stdatomic.h>

#include "corpus/catalogue.h"

#define GB_CORPUS_HOST "https://raw.githubusercontent.com"

enum { GB_MAX_CORPUS_BYTES = 64 << 20 };

bool gb_corpus_is_intact(const gb_corpus *corpus); // present, and if public, with its checksum

// Downloads HOST/REPOSITORY/COMMIT/PATH.
bool gb_corpus_fetch(const gb_corpus *corpus, const char *host, const atomic_bool *cancel,
                     gb_error *error);

typedef struct gb_import {
    const gb_catalogue *catalogue;
    const atomic_bool *cancel; // or NULL
    void *context;
    // Called for each file that is stored, and with `stored` false for one that has a corpus's file
    // name but not its checksum.
    void (*report)(void *context, const gb_corpus *corpus, const char *path, bool stored);
} gb_import;

// Recognises files by checksum, whatever their names. `path` is a file, or a folder to search.
bool gb_corpus_import(const char *path, const gb_import *import, gb_error *error);
