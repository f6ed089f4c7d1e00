/* JSON as the server writes it: UTF-8, one object a line. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "shared/platform/buffer.h"

/* Adds the value and a newline, and releases the value. Reals get seven digits, so that the float
 * nearest to 0.3 reads as 0.3. */
void json_line_write(json_t *value, Buffer *out);

/* The same, with reals that read back as exactly the doubles that were written. */
void json_line_write_exactly(json_t *value, Buffer *out);

/* Any bytes, as a clean string; NULL gives null. json_string would refuse malformed ones. */
json_t *json_text(const char *text);

/* Null for a NaN or an infinity, which JSON cannot hold. */
json_t *json_float(double number);

json_t *json_count(uint64_t count);
