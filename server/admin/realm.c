#include "server/admin/realm.h"

static void remove_banned_players(void *context)
{
    const CommandContext *realm = context;
    int count = 0;
    const MatchPlayer *players = match_players(realm->match, &count);
    for (int i = 0; i < count; i++) {
        const Host host = players[i].address.host;
        if (!players[i].bot && bans_include(realm->bans, host) &&
            match_kick_host(realm->match, host, REFUSAL_BANNED) > 0) {
            players = match_players(realm->match, &count);
            i = -1;
        }
    }
}

void realm_enforce_bans(const CommandContext *realm, uv_loop_t *loop)
{
    bans_follow(realm->bans, loop, remove_banned_players, (void *)realm);
}
