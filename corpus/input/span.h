// Pieces of a line, and ASCII character classes that ignore the locale.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct gb_span {
    const char *text;
    int length;
} gb_span;

static inline bool gb_is_space(char character) {
    return character == ' ' || character == '\t';
}

static inline bool gb_is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool gb_is_upper(char character) {
    return character >= 'A' && character <= 'Z';
}

static inline bool gb_is_lower(char character) {
    return character >= 'a' && character <= 'z';
}

static inline bool gb_is_letter(char character) {
    return gb_is_upper(character) || gb_is_lower(character);
}

static inline bool gb_is_alphanumeric(char character) {
    return gb_is_letter(character) || gb_is_digit(character);
}

static inline char gb_lower(char character) {
    return gb_is_upper(character) ? (char)(character - 'A' + 'a') : character;
}

static inline bool gb_is_one_of(char character, const char *set) {
    while (*set && *set != character)
        set++;
    return *set != '\0';
}

static inline const char *gb_skip_spaces(const char *text) {
    while (gb_is_space(*text))
        text++;
    return text;
}

static inline gb_span gb_span_between(const char *start, const char *end) {
    return (gb_span){start, (int)(end - start)};
}

static inline gb_span gb_span_of(const char *string) {
    return (gb_span){string, (int)strlen(string)};
}

static inline const char *gb_span_end(gb_span span) {
    return span.text + span.length;
}

static inline const char *gb_span_find(gb_span span, char character) {
    return memchr(span.text, character, (size_t)span.length);
}

static inline gb_span gb_span_strip(gb_span span, const char *set) {
    for (; span.length > 0 && gb_is_one_of(*span.text, set); span.length--)
        span.text++;
    while (span.length > 0 && gb_is_one_of(span.text[span.length - 1], set))
        span.length--;
    return span;
}

static inline gb_span gb_span_trim(gb_span span) {
    return gb_span_strip(span, " \t");
}

int gb_span_count(gb_span span, const char *set); // its characters that are in the set

// Takes the next piece between separators off the front of `rest`. False when none is left.
bool gb_span_take(gb_span *rest, const char *separators, gb_span *piece);

// Its place, from 0, in "puzzle|gameno", ignoring all but letters and digits, and their case; or
// -1.
int gb_word_index(gb_span span, const char *words);

static inline bool gb_is_word(gb_span span, const char *words) {
    return gb_word_index(span, words) >= 0;
}

bool gb_has_word(gb_span span, const char *words); // whether one of its words is among them

// Reads digits and moves past them. False, with nothing moved, if there are none or they overflow.
bool gb_take_number(const char **text, uint64_t *number);

bool gb_span_number(gb_span span, uint64_t *number); // the whole span: "12", or "12.0"
