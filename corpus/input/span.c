#include "corpus/input/span.h"

int gb_span_count(gb_span span, const char *set) {
    int count = 0;
    for (int i = 0; i < span.length; i++)
        count += gb_is_one_of(span.text[i], set);
    return count;
}

bool gb_span_take(gb_span *rest, const char *separators, gb_span *piece) {
    const char *start = rest->text, *end = gb_span_end(*rest);
    while (start < end && gb_is_one_of(*start, separators))
        start++;
    const char *stop = start;
    while (stop < end && !gb_is_one_of(*stop, separators))
        stop++;
    *piece = gb_span_between(start, stop);
    *rest = gb_span_between(stop, end);
    return stop > start;
}

static bool spells(gb_span span, const char *word) {
    for (int i = 0; i < span.length; i++) {
        char character = span.text[i];
        bool counts = gb_is_alphanumeric(character) || (unsigned char)character > INT8_MAX;
        if (counts && *word++ != gb_lower(character))
            return false;
    }
    return *word == '|' || *word == '\0';
}

int gb_word_index(gb_span span, const char *words) {
    for (int index = 0;; index++) {
        if (spells(span, words))
            return index;
        words = strchr(words, '|');
        if (!words++)
            return -1;
    }
}

bool gb_has_word(gb_span span, const char *words) {
    for (gb_span word; gb_span_take(&span, " \t,;:/-_", &word);)
        if (gb_is_word(word, words))
            return true;
    return false;
}

static bool append_digit(uint64_t *number, char digit) {
    return !__builtin_mul_overflow(*number, 10, number) &&
           !__builtin_add_overflow(*number, (uint64_t)(digit - '0'), number);
}

bool gb_take_number(const char **text, uint64_t *number) {
    const char *end = *text;
    for (*number = 0; gb_is_digit(*end); end++)
        if (!append_digit(number, *end))
            return false;
    bool found = end > *text;
    *text = end;
    return found;
}

bool gb_span_number(gb_span span, uint64_t *number) {
    int digits = 0;
    for (*number = 0; digits < span.length && gb_is_digit(span.text[digits]); digits++)
        if (!append_digit(number, span.text[digits]))
            return false;
    gb_span rest = {span.text + digits, span.length - digits};
    return digits > 0 && (rest.length == 0 || (rest.length > 1 && *rest.text == '.' &&
                                               gb_span_count(rest, "0") == rest.length - 1));
}
