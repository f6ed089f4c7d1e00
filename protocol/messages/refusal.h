/* Why a connection ended. It travels as the transport's disconnect reason. */
#pragma once

/* Every release must understand the two TOO_OLD reasons, so their numbers never change. */
typedef enum {
    REFUSAL_TIMEOUT, /* Nobody said why: the other end fell silent. */
    REFUSAL_LEFT,
    REFUSAL_FULL,
    REFUSAL_CLIENT_TOO_OLD,
    REFUSAL_SERVER_TOO_OLD,
    REFUSAL_PASSWORD_NEEDED,
    REFUSAL_PASSWORD_WRONG,
    REFUSAL_TOO_MANY_GUESSES,
    REFUSAL_NO_SPECTATORS,
    REFUSAL_BANNED,
    REFUSAL_KICKED,
    REFUSAL_SHUTDOWN,
    REFUSAL_REPLACED, /* The same player came back on another connection. */
    REFUSAL_BAD_MESSAGE,
    REFUSAL_FLOODING,
    REFUSAL_TOO_SLOW,
    REFUSAL_BAD_MAP,
    REFUSAL_ADDRESS_FULL,
    REFUSAL_TAMPERED,
    REFUSAL_NO_PASSWORD,
    REFUSAL_DRAINING,
    REFUSAL_NO_ADMIN,
    REFUSAL_COUNT
} Refusal;

/* These take any number, because a newer peer may know more reasons. */

/* One word for logs, such as "full". */
const char *refusal_name(Refusal refusal);

/* For the player, with no capital or full stop: "the server is full". */
const char *refusal_text(Refusal refusal);
