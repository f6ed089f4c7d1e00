/* Text inside HTML or XML. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* Safe in an element or a quoted attribute. What XML cannot hold becomes '?'. */
void markup_write_text(const char *text, FILE *out);

/* The same for all that `print` prints of the report. */
void markup_write_printed(void (*print)(const json_t *, FILE *), const json_t *report, FILE *out);
