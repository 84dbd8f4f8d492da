#include "reports/race/source.h"

bool gb_source_load(gb_source *source, const char *path, gb_error *error) {
    *source = (gb_source){.path = path, .is_micro = !gb_is_run_record(path)};
    return source->is_micro ? gb_micro_load(path, &source->micro, error)
                            : gb_run_load(path, &source->run, error);
}

void gb_source_free(gb_source *source) {
    gb_run_free(&source->run);
    gb_micro_free(&source->micro);
}
