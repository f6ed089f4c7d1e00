/* Errors and names are written for logs, in lower case. On screen they start with a capital. */
#pragma once

#include "client/ui/form.h"

typedef struct {
    char text[FORM_TEXT_BYTES];
} Sentence;

Sentence sentence_from(const char *text);
