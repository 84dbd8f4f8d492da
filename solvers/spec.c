#include "solvers/spec.h"

#include <string.h>

#include "core/parse.h"
#include "core/text.h"

static const gb_backend *find_backend(const char *name, gb_error *error) {
    gb_text known = {0};
    const gb_backend *const *row = gb_backends;
    while (*row && strcmp((*row)->name, name) != 0)
        row++;
    if (*row)
        return *row;
    for (row = gb_backends; *row; row++)
        gb_text_printf(&known, "%s%s", known.length ? ", " : "", (*row)->name);
    gb_fail(error, "unknown solver '%s': choose from %s", name, gb_text_string(&known));
    gb_text_free(&known);
    return NULL;
}

static int find_option(const gb_backend *backend, const char *key, gb_error *error) {
    gb_text known = {0};
    int count = 0;
    for (; count < GB_MAX_OPTIONS && backend->options[count].name; count++)
        if (strcmp(backend->options[count].name, key) == 0)
            return count;
    for (int i = 0; i < count; i++)
        gb_text_printf(&known, "%s%s", i ? ", " : "", backend->options[i].name);
    gb_fail(error, "solver %s has no option '%s': it takes %s", backend->name, key,
            count ? gb_text_string(&known) : "none");
    gb_text_free(&known);
    return -1;
}

static bool apply_pair(const gb_backend *backend, char *pair, gb_setting *settings,
                       gb_error *error) {
    char *value = strchr(pair, '=');
    if (value)
        *value++ = '\0';
    int index = find_option(backend, pair, error);
    if (index < 0)
        return false;
    const char *choices = backend->options[index].choices;
    if (!value)
        return gb_fail(error, "solver %s: write %s=%s", backend->name, pair,
                       choices ? choices : "VALUE");
    settings[index] = (gb_setting){choices ? gb_choice_index(choices, value) : 0, value};
    return settings[index].choice >= 0 ||
           gb_fail(error, "solver %s: %s must be one of %s, not '%s'", backend->name, pair, choices,
                   value);
}

// Ends `text` at its first unescaped comma, and returns what follows, or NULL.
static char *cut_at_comma(char *text) {
    char *out = text;
    for (; *text && *text != ','; text++) {
        if (text[0] == '\\' && text[1] == ',')
            text++;
        *out++ = *text;
    }
    char *rest = *text ? text + 1 : NULL;
    *out = '\0';
    return rest;
}

const gb_backend *gb_spec_parse(char *spec, gb_setting settings[GB_MAX_OPTIONS], gb_error *error) {
    char *pairs = strchr(spec, ':');
    if (pairs)
        *pairs++ = '\0';
    const gb_backend *backend = find_backend(spec, error);
    memset(settings, 0, GB_MAX_OPTIONS * sizeof *settings);
    while (backend && pairs && *pairs) {
        char *rest = cut_at_comma(pairs);
        if (!apply_pair(backend, pairs, settings, error))
            return NULL;
        pairs = rest;
    }
    return backend;
}
