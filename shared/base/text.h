/* UTF-8 text from people: the one filter that names, chat and quoted input pass through. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TEXT_CHARACTER_BYTES_MAX = 4 };

/* The length in bytes of the character at `text`, or 0 if it is not well-formed UTF-8. */
size_t text_decode(const char *text, size_t length, uint32_t *code_point);

/* Copies one printable line: line breaks and tabs become spaces, malformed bytes become '?',
 * other control and direction-changing codes are dropped, and the ends are trimmed. What does not
 * fit is cut at a whole character. Returns the length. `out` may be `text`. */
size_t text_clean(char *out, size_t capacity, const char *text, size_t length);

/* text_clean of a terminated string. */
size_t text_copy(char *out, size_t capacity, const char *text);

/* Equal but for ASCII letter case. */
bool text_equal_ignoring_case(const char *a, const char *b);

/* The whole of `text`, spaces round it aside, as a finite decimal number. */
bool text_to_number(const char *text, double *number);

/* Edits that turn one word into the other, ignoring case, for "did you mean". Only the first 64
 * bytes of each count. */
int text_distance(const char *a, const char *b);
