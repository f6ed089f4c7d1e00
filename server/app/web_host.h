/* The browsers' way in, as the host sees it: the site, the link that friends are shown, and advice
 * when nobody comes. */
#pragma once

#include "server/config/options.h"
#include "server/match/match.h"
#include "server/web/links.h"
#include "server/web/site.h"

/* All zero is off. */
typedef struct {
    Site *site;
    Match *match;
    char choice[LINK_BYTES];
    bool shows_password;
    uv_timer_t advice;
} WebHost;

/* Where --web says, or else beside `udp`. Only a port that was named must be free. */
bool web_host_open(WebHost *web, uv_loop_t *loop, const ServerSettings *settings, Transport *udp,
                   Error *error);

/* Call it once the loop's handles are closed, and the match is gone. */
void web_host_close(WebHost *web);

/* Lets browsers into the match. */
void web_host_serve(WebHost *web, Match *match);

/* The one that is shown comes first. */
LinkList web_host_links(const WebHost *web);

/* Shows every player the first link from now on, and returns it. `password` may be NULL. */
Invitation web_host_invite(const WebHost *web, const char *password);
