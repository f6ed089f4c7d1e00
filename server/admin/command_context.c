#include "server/admin/command_context.h"

static void remove_banned_players(void *context)
{
    const CommandContext *target = context;
    int count = 0;
    const MatchPlayer *players = match_players(target->match, &count);
    for (int i = 0; i < count; i++) {
        const Host host = players[i].address.host;
        if (!players[i].bot && bans_include(target->bans, host) &&
            match_kick_host(target->match, host, REFUSAL_BANNED) > 0) {
            players = match_players(target->match, &count);
            i = -1;
        }
    }
}

void command_context_enforce_bans(const CommandContext *target, uv_loop_t *loop)
{
    bans_follow(target->bans, loop, remove_banned_players, (void *)target);
}
