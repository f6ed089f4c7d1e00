#include "protocol/messages/token.h"

#include <sodium.h>

#include "shared/base/require.h"

Token token_draw(void)
{
    REQUIRE(sodium_init() >= 0);
    Token token;
    randombytes_buf(token.bytes, sizeof token.bytes);
    return token;
}

bool token_is_set(Token token)
{
    return sodium_is_zero(token.bytes, sizeof token.bytes) == 0;
}

bool token_equal(Token a, Token b)
{
    return sodium_memcmp(a.bytes, b.bytes, TOKEN_BYTES) == 0;
}
