/* Which names an HTTP request may call this server by. A page of another site can point that
 * site's name at this machine (DNS rebinding), and its requests then differ only in that name. */
#pragma once

#include "protocol/transport/address.h"
#include "shared/platform/option.h"

/* For --allow-host: a name, with or without a port. */
bool host_allowlist_name_is_valid(const char *text, Error *error);

/* `authority` is HOST or HOST:PORT, and may run on into a path. True of any numeric address, of
 * this machine's own names and of those in `others`, whatever the port. */
bool host_allowlist_name_is_allowed(const char *authority, const OptionList *others);

/* Whether a page from `origin` is our own: it is the site that the request names, or one of
 * `others`, since a proxy may name us differently. */
bool host_allowlist_origin_is_allowed(const char *origin, const char *authority,
                                      const OptionList *others);

/* The client that X-Forwarded-For names, which may be NULL. Each of the `proxies` vouches for the
 * entry before it, and nobody else for any. */
Host host_behind_proxies(Host remote, const char *forwarded_for, const OptionList *proxies);
