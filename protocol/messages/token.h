/* The secret that lets a player take their seat again. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TOKEN_BYTES = 16 };

/* All zero is no token. */
typedef struct {
    uint8_t bytes[TOKEN_BYTES];
} Token;

Token token_draw(void);
bool token_is_set(Token token);

/* In constant time. */
bool token_equal(Token a, Token b);
