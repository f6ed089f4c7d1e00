/* The calling side of admin from afar. It takes no seat, and it blocks. */
#pragma once

#include "shared/base/error.h"
#include "shared/platform/buffer.h"

typedef struct {
    const char *address;  /* HOST:PORT. */
    const char *password; /* The match's. May be NULL. */
    const char *admin_password;
    const char *command;
} RemoteCall;

/* Whether --send means an address by this, and not the path of a socket. */
bool remote_call_is_meant(const char *target);

/* Adds what the server answers to `reply`, as clean lines. */
bool remote_call(const RemoteCall *call, Buffer *reply, Error *error);
