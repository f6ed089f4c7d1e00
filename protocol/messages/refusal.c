#include "protocol/messages/refusal.h"

typedef struct {
    const char *name;
    const char *text;
} Wording;

static const Wording WORDINGS[REFUSAL_COUNT + 1] = {
    [REFUSAL_TIMEOUT] = {"timeout", "the server stopped answering"},
    [REFUSAL_LEFT] = {"left", "you left the match"},
    [REFUSAL_FULL] = {"full", "the server is full"},
    [REFUSAL_CLIENT_TOO_OLD] = {"client_too_old",
                                "the server needs a newer version of the game: update yours"},
    [REFUSAL_SERVER_TOO_OLD] = {"server_too_old",
                                "the server runs an older version of the game: ask its host to "
                                "update it"},
    [REFUSAL_PASSWORD_NEEDED] = {"password_needed", "the server needs a password"},
    [REFUSAL_PASSWORD_WRONG] = {"password_wrong", "the password is wrong"},
    [REFUSAL_TOO_MANY_GUESSES] = {"too_many_guesses",
                                  "too many wrong passwords came from this address: wait a few "
                                  "seconds"},
    [REFUSAL_NO_SPECTATORS] = {"no_spectators", "the server does not allow spectators"},
    [REFUSAL_BANNED] = {"banned", "you are banned from the server"},
    [REFUSAL_KICKED] = {"kicked", "the host kicked you from the match"},
    [REFUSAL_SHUTDOWN] = {"shutdown", "the server has shut down"},
    [REFUSAL_REPLACED] = {"replaced", "you joined again from somewhere else"},
    [REFUSAL_BAD_MESSAGE] = {"bad_message", "a message was not understood"},
    [REFUSAL_FLOODING] = {"flooding", "the game sent the server too much, too fast"},
    [REFUSAL_TOO_SLOW] = {"too_slow", "the connection could not keep up with the server"},
    [REFUSAL_BAD_MAP] = {"bad_map", "the map could not be downloaded"},
    [REFUSAL_ADDRESS_FULL] = {"address_full",
                              "too many clients come from this address: the host can allow more "
                              "with --max-per-address"},
    [REFUSAL_TAMPERED] = {"tampered", "something on the network altered the connection"},
    [REFUSAL_NO_PASSWORD] = {"no_password", "the server has no password, so it cannot prove that "
                                            "it is the one that you mean: join with none"},
    [REFUSAL_DRAINING] = {"draining", "the server is closing after this round"},
    [REFUSAL_NO_ADMIN] = {"no_admin",
                          "the server has no admin password, so it takes no commands from afar"},
    [REFUSAL_COUNT] = {"unknown", "the server closed the connection"},
};

static const Wording *wording_of(Refusal refusal)
{
    return &WORDINGS[(unsigned)refusal < REFUSAL_COUNT ? refusal : REFUSAL_COUNT];
}

const char *refusal_name(Refusal refusal)
{
    return wording_of(refusal)->name;
}

const char *refusal_text(Refusal refusal)
{
    return wording_of(refusal)->text;
}
