#include "server/app/web_host.h"

#include "protocol/transport/enet/resolver.h"
#include "server/config/values.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"

enum { ADVICE_MS = 90 * 1000 };

bool web_host_open(WebHost *web, uv_loop_t *loop, const ServerSettings *settings, Transport *udp,
                   Error *error)
{
    SiteOptions options = {transport_address(udp), udp, &settings->allow_host,
                           &settings->trusted_proxy};
    if (value_is_off(settings->web)) {
        return true;
    }
    if (is_set(settings->web) && !value_to_address(settings->web, &options.address, error)) {
        return false;
    }
    text_copy(web->choice, sizeof web->choice, is_set(settings->link) ? settings->link : "");
    web->shows_password = settings->link_password;
    web->site = site_create(loop, &options, error);
    if (web->site == NULL && !is_set(settings->web)) {
        log_warning("browsers cannot join: %s", error->text);
        return true;
    }
    uv_timer_init(loop, &web->advice);
    web->advice.data = web;
    return web->site != NULL;
}

void web_host_close(WebHost *web)
{
    site_destroy(web->site);
}

static void on_advice(uv_timer_t *timer)
{
    const WebHost *web = timer->data;
    int count = 0;
    const MatchPlayer *players = match_players(web->match, &count);
    bool has_guests = site_has_had_guests(web->site);
    for (int i = 0; i < count && !has_guests; i++) {
        has_guests = players[i].route != NULL && !host_is_own(players[i].address.host);
    }
    const LinkList list = web_host_links(web);
    if (!has_guests && link_leaves_machine(&list.links[0])) {
        log_info("no other machine has connected yet. If friends cannot: open TCP port %d and UDP "
                 "port %d in "
                 "this machine's firewall, keep off guest Wi-Fi, which hides devices from each "
                 "other, and try the other addresses that `link` lists",
                 site_address(web->site).port, transport_address(site_transport(web->site)).port);
    }
}

void web_host_serve(WebHost *web, Match *match)
{
    web->match = match;
    if (web->site != NULL) {
        match_add_transport(match, site_transport(web->site));
        uv_timer_start(&web->advice, on_advice, ADVICE_MS, 0);
    }
}

LinkList web_host_links(const WebHost *web)
{
    return web->site != NULL ? links_find(site_address(web->site), web->choice) : (LinkList){0};
}

Invitation web_host_invite(const WebHost *web, const char *password)
{
    const LinkList list = web_host_links(web);
    Invitation invitation = {0};
    if (list.count > 0 && link_leaves_machine(&list.links[0])) {
        invitation = link_invitation(&list.links[0], web->shows_password ? password : NULL);
    }
    match_set_invitation(web->match, &invitation);
    return invitation;
}
