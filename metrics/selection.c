#include "metrics/selection.h"

#include <string.h>

#include "core/parse.h"
#include "core/text.h"

static gb_selected *find_selected(gb_selection *selection, const char *name) {
    for (int i = 0; i < selection->count; i++)
        if (strcmp(selection->items[i].metric->name, name) == 0)
            return &selection->items[i];
    return NULL;
}

static gb_selected *select_metric(gb_selection *selection, const char *name, gb_error *error) {
    gb_selected *item = find_selected(selection, name);
    for (const gb_metric *const *row = gb_metrics; !item && *row; row++) {
        if (strcmp((*row)->name, name) == 0) {
            item = &selection->items[selection->count++];
            *item = (gb_selected){*row};
        }
    }
    if (item)
        return item;
    gb_text known = {0};
    for (const gb_metric *const *row = gb_metrics; *row; row++)
        gb_text_printf(&known, "%s, ", (*row)->name);
    gb_fail(error, "unknown metric '%s': choose from %sall", name, gb_text_string(&known));
    gb_text_free(&known);
    return NULL;
}

static int option_index(const gb_metric *metric, const char *key) {
    for (int i = 0; i < GB_MAX_OPTIONS && metric->options[i].name; i++)
        if (strcmp(metric->options[i].name, key) == 0)
            return i;
    return -1;
}

static bool fail_unknown_option(const gb_metric *metric, const char *key, gb_error *error) {
    gb_text known = {0};
    for (int i = 0; i < GB_MAX_OPTIONS && metric->options[i].name; i++)
        gb_text_printf(&known, "%s%s", i ? ", " : "", metric->options[i].name);
    gb_fail(error, "metric %s has no option '%s': it takes %s", metric->name, key,
            known.length ? gb_text_string(&known) : "none");
    gb_text_free(&known);
    return false;
}

static bool set_option(gb_selected *item, char *pair, gb_error *error) {
    const gb_metric *metric = item->metric;
    char *value = pair;
    const char *key = strsep(&value, "=");
    int index = option_index(metric, key);
    if (index < 0)
        return fail_unknown_option(metric, key, error);
    const char *choices = metric->options[index].choices;
    int choice = choices && value ? gb_choice_index(choices, value) : 0;
    if (!value || choice < 0)
        return gb_fail(error, "metric %s: write %s=%s", metric->name, key,
                       choices ? choices : "VALUE");
    item->settings[index] = (gb_setting){choice, value};
    return true;
}

// Copies one word to `*out`, and moves both pointers past it. `*list` is NULL after the last.
static char *take_word(const char **list, char **out) {
    const char *at = *list + strspn(*list, " ");
    char *word = *out;
    for (; *at && *at != ','; at++) {
        at += at[0] == '\\' && at[1] == ',';
        *(*out)++ = *at;
    }
    *(*out)++ = '\0';
    *list = *at ? at + 1 : NULL;
    return word;
}

bool gb_selection_add(gb_selection *selection, gb_arena *arena, const char *list, gb_error *error) {
    char *storage = gb_arena_alloc(arena, strlen(list) + 1);
    if (!storage)
        return gb_fail_memory(error);
    gb_selected *item = NULL;
    while (list) {
        char *word = take_word(&list, &storage);
        if (strcmp(word, "all") == 0) {
            for (const gb_metric *const *row = gb_metrics; *row; row++)
                select_metric(selection, (*row)->name, error);
            item = NULL;
            continue;
        }
        if (!item || word[strcspn(word, ":=")] != '=')
            item = select_metric(selection, strsep(&word, ":"), error);
        if (!item || (word && !set_option(item, word, error)))
            return false;
    }
    return true;
}

bool gb_selection_default(gb_selection *selection, const char *metric, const char *option,
                          const char *value) {
    gb_selected *item = find_selected(selection, metric);
    int index = item ? option_index(item->metric, option) : -1;
    if (index >= 0 && !item->settings[index].text)
        item->settings[index].text = value;
    return index >= 0;
}
