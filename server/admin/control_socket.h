/* The console on a local socket that only its owner can open. A caller writes commands and shuts
 * down its side; the server answers them all, and closes. */
#pragma once

#include "server/admin/command_context.h"

enum {
    CONTROL_CALLERS_MAX = 16 /* More wait their turn. */
};

typedef struct ControlSocket ControlSocket;

ControlSocket *control_socket_create(uv_loop_t *loop, const CommandContext *target);

/* Replaces the socket of a server that crashed, but never a live one or any other file. */
bool control_socket_listen(ControlSocket *control, const char *path, Error *error);

/* Call it once the loop's handles are closed, which removes the socket. Accepts NULL. */
void control_socket_destroy(ControlSocket *control);
