// Strict parsing of the small values in options and specs. Each reads the whole string.
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool gb_parse_number(const char *text, uint64_t *number); // decimal digits only
bool gb_parse_decimal(const char *text, double *number);  // finite

int gb_choice_index(const char *choices, const char *word); // in "a|b|c"; or -1
