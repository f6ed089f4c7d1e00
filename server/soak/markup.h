/* A report's printed form inside HTML or XML. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "shared/platform/markup_text.h"

/* markup_write_text for all that `print` prints of the report. */
void markup_write_printed(void (*print)(const json_t *, FILE *), const json_t *report, FILE *out);
