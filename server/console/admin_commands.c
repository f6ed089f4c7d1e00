/* Commands for running an evening. */
#include "server/config/values.h"
#include "server/console/commands.h"
#include "server/io/json_line.h"
#include "server/status/status.h"
#include "shared/base/text.h"
#include "shared/cli/log.h"
#include "shared/cli/option.h"
#include "shared/game/map/catalogue.h"

bool command_status(const Call *call)
{
    const Subject *subject = call->interpreter->realm->subject;
    if (call->words.count == 0) {
        status_write_text(subject, call->reply);
    } else if (text_equal_ignoring_case(call->words.items[0], "json")) {
        status_write_json(subject, call->reply);
    } else {
        return error_set(call->error, "usage: status [json]");
    }
    return true;
}

bool command_say(const Call *call)
{
    match_say(call->match, call->words.items[0]);
    return call_confirm(call, "said");
}

bool command_kick(const Call *call)
{
    const char *name = call->words.items[0];
    return match_kick(call->match, name, REFUSAL_KICKED, call->error) &&
           call_confirm(call, "kicked %s", name);
}

/* An address comes first, so that a player named like one cannot draw a ban meant for it. */
static bool find_offender(Match *match, const char *text, Ban *ban, Error *error)
{
    if (bans_read_address(text, &ban->ip)) {
        return true;
    }
    int count = 0;
    const MatchPlayer *players = match_players(match, &count);
    for (int i = 0; i < count; i++) {
        if (text_equal_ignoring_case(players[i].name, text)) {
            ban->ip = players[i].address.ip;
            text_copy(ban->note, sizeof ban->note, players[i].name);
            return !players[i].bot || error_set(error, "%s is a bot; `bots N` removes bots", text);
        }
    }
    return error_set(error, "'%s' is neither a player's name nor an IPv4 address", text);
}

bool command_ban(const Call *call)
{
    Ban ban = {0};
    if (!find_offender(call->match, call->words.items[0], &ban, call->error) ||
        !bans_add(call->interpreter->realm->bans, ban.ip, ban.note, call->error)) {
        return false;
    }
    log_info("banned %s %s", address_ip_text(ban.ip).text, ban.note);
    const int removed = match_kick_ip(call->match, ban.ip, REFUSAL_BANNED);
    return call_confirm(call, "banned %s, and removed %d", address_ip_text(ban.ip).text, removed);
}

bool command_unban(const Call *call)
{
    if (!bans_remove(call->interpreter->realm->bans, call->words.items[0], call->error)) {
        return false;
    }
    log_info("unbanned %s", call->words.items[0]);
    return call_confirm(call, "unbanned %s", call->words.items[0]);
}

bool command_bans(const Call *call)
{
    const Bans *bans = call->interpreter->realm->bans;
    bans_write(bans, call->reply);
    return bans->count > 0 || call_confirm(call, "nobody is banned");
}

/* Not through json_text, because a password that has been tidied no longer opens the match. */
bool command_password(const Call *call)
{
    json_t *reply =
        json_pack("{s:s?}", "password", call->interpreter->realm->subject->options->password);
    if (reply == NULL) {
        return error_set(call->error, "the password is not UTF-8 text");
    }
    json_line_write(reply, call->reply);
    return true;
}

static bool confirm_stage(const Call *call)
{
    return call_confirm(call, "now playing %s on %s",
                        mode_name(world_round(match_world(call->match))->mode),
                        match_map_name(call->match));
}

static void list_maps(Buffer *out)
{
    for (int i = 0; i < catalogue_count(); i++) {
        const CatalogueEntry *entry = catalogue_entry(i);
        buffer_printf(out, "%-12s %-11s %s\n", entry->name, mode_name(entry->best_mode),
                      entry->summary);
    }
    buffer_printf(out, "or random:SIZE, empty:SIZE, or the path of a Tiled file\n");
}

bool command_map(const Call *call)
{
    if (call->words.count == 0) {
        list_maps(call->reply);
        return true;
    }
    StageText text;
    if (!value_to_stage(call->words.items[0], &text, call->error)) {
        return false;
    }
    const Stage stage = stage_of(&text);
    return match_change_stage(call->match, &stage, call->error) && confirm_stage(call);
}

bool command_mode(const Call *call)
{
    ModeId mode;
    return value_to_mode(call->words.items[0], &mode, call->error) &&
           match_change_mode(call->match, mode, call->error) && confirm_stage(call);
}

bool command_bots(const Call *call)
{
    static const Option count = {.type = OPTION_INTEGER, .most = MATCH_BOTS_MAX};
    int players = 0;
    return option_set(&count, &players, call->words.items[0], call->error) &&
           match_set_bots(call->match, players, call->error) &&
           call_confirm(call, "bots top the match up to %d players", players);
}

bool command_restart(const Call *call)
{
    match_restart(call->match);
    return confirm_stage(call);
}
