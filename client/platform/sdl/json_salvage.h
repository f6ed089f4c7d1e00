/* Recovers what it can from a JSON object with a syntax error in it. */
#pragma once

#include <jansson.h>

/* A new object with every member that parses by itself, nested as the braces say. So a stray or
 * missing comma costs nothing, and a mistyped value costs only its own key. */
json_t *json_salvage(const char *text, size_t size);
