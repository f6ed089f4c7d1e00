/* Which names an HTTP request may call this server by. A page of another site can point that
 * site's name at this machine (DNS rebinding), and its requests then differ only in that name. */
#pragma once

#include "shared/platform/option.h"

/* For --allow-host: a name, with or without a port. */
bool host_allowlist_name_is_valid(const char *text, Error *error);

/* `authority` is HOST or HOST:PORT, and may run on into a path. True of any numeric address, of
 * this machine's own names and of those in `others`, whatever the port. */
bool host_allowlist_name_is_allowed(const char *authority, const OptionList *others);
