/* Text inside HTML or XML. */
#pragma once

#include <stdio.h>

/* Safe in an element or a quoted attribute. What XML cannot hold becomes '?'. */
void markup_write_text(const char *text, FILE *out);
