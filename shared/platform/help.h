/* A program's option table, written out for people. */
#pragma once

#include <stdio.h>

#include "shared/platform/option.h"

void help_print(const Program *program, FILE *out);

/* The same, as a manual page in roff. */
void help_print_manual(const Program *program, FILE *out);
