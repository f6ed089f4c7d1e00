#include "server/admin/realm.h"

static void remove_banned_players(void *context)
{
    const CommandContext *realm = context;
    int count = 0;
    const MatchPlayer *players = match_players(realm->match, &count);
    for (int i = 0; i < count; i++) {
        const uint32_t ip = players[i].address.ip;
        if (!players[i].bot && bans_include(realm->bans, ip) &&
            match_kick_ip(realm->match, ip, REFUSAL_BANNED) > 0) {
            players = match_players(realm->match, &count);
            i = -1;
        }
    }
}

void realm_enforce_bans(const CommandContext *realm, uv_loop_t *loop)
{
    bans_follow(realm->bans, loop, remove_banned_players, (void *)realm);
}
