/* The calling side of the admin socket. It blocks. */
#pragma once

#include "shared/base/error.h"
#include "shared/platform/buffer.h"

/* Sends the commands, and adds all that the server answers to `reply`. */
bool control_call(const char *path, const Buffer *commands, Buffer *reply, Error *error);

/* True of a socket that a server has left behind. */
bool control_call_is_refused(const char *path);

/* libuv would silently cut a longer path short. */
bool control_path_fits(const char *path, Error *error);
