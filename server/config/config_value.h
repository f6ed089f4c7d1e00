/* What follows the `=` of a config line: quotes, and a comment at its end. */
#pragma once

#include "shared/platform/option.h"

/* Cuts the trimmed text down to its value, in place. NULL if that would be a guess. */
char *config_value_read(char *written, const Option *option, Error *error);
