/* Commands that act on one player. */
#include "server/admin/commands.h"
#include "server/admin/who.h"
#include "server/status/names.h"
#include "shared/base/text.h"

static bool read_guest(const Call *call, Who *who)
{
    return who_read_guest(call->match, call->words.items[0], who, call->error);
}

static bool read_guest_alone(const Call *call, Who *who)
{
    return read_guest(call, who) &&
           (who->rest[0] == '\0' ||
            error_set(call->error, "unexpected '%s' after the name", who->rest));
}

bool command_kick(const Call *call)
{
    Who who;
    if (!read_guest(call, &who)) {
        return false;
    }
    match_give_reason(call->match, who.player.id, words_unquote(who.rest));
    return match_kick(call->match, who.player.name, REFUSAL_KICKED, call->error) &&
           call_confirm(call, "kicked %s", who.player.name);
}

bool command_mute(const Call *call)
{
    Who who;
    return read_guest(call, &who) &&
           match_mute(call->match, who.player.id, true, words_unquote(who.rest), call->error) &&
           call_confirm(call, "muted %s", who.player.name);
}

bool command_unmute(const Call *call)
{
    Who who;
    return read_guest_alone(call, &who) &&
           match_mute(call->match, who.player.id, false, "", call->error) &&
           call_confirm(call, "unmuted %s", who.player.name);
}

bool command_team(const Call *call)
{
    Who who;
    if (!read_guest(call, &who)) {
        return false;
    }
    for (Team team = TEAM_BLUE; team <= TEAM_ORANGE; team++) {
        if (text_equal_ignoring_case(who.rest, name_of_team(team))) {
            return match_set_team(call->match, who.player.id, team, call->error) &&
                   call_confirm(call, "%s is now %s", who.player.name, name_of_team(team));
        }
    }
    return error_set(call->error, "usage: team WHO blue|orange");
}

bool command_spectate(const Call *call)
{
    Who who;
    return read_guest_alone(call, &who) &&
           match_make_spectator(call->match, who.player.id, call->error) &&
           call_confirm(call, "%s is now watching", who.player.name);
}
