/* Tokens on disk, one file for each server and player name, so that a seat survives a crash. */
#pragma once

#include "client/platform/sdl/file_lock.h"
#include "protocol/messages/token.h"
#include "protocol/transport/address.h"
#include "shared/base/error.h"

/* Only its holder may use the token. */
FileLock token_store_lock(const char *folder, Address server, const char *name);

/* No token if there is no such file, or it is damaged. */
Token token_store_load(const char *folder, Address server, const char *name);

/* Replaces the file atomically, readable by its owner alone. No token removes it. The folder must
 * exist. */
bool token_store_save(const char *folder, Address server, const char *name, Token token,
                      Error *error);
