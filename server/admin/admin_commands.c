/* Commands for running an evening. */
#include "server/admin/commands.h"
#include "server/config/values.h"
#include "server/io/json_line.h"
#include "server/status/status.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"
#include "shared/platform/option.h"

bool command_status(const Call *call)
{
    const StatusSource *source = call->interpreter->target->source;
    if (call->words.count == 0) {
        status_write_text(source, call->reply);
    } else if (text_equal_ignoring_case(call->words.items[0], "json")) {
        status_write_json(source, call->reply);
    } else {
        return error_set(call->error, "usage: status [json]");
    }
    return true;
}

bool command_say(const Call *call)
{
    match_say(call->match, call->words.items[0]);
    call->interpreter->broadcast_lines++;
    return call_confirm(call, "said");
}

/* Not through json_text, because a password that has been tidied no longer opens the match. */
bool command_password(const Call *call)
{
    json_t *reply =
        json_pack("{s:s?}", "password", call->interpreter->target->source->options->password);
    if (reply == NULL) {
        return error_set(call->error, "the password is not UTF-8 text");
    }
    json_line_write(reply, call->reply);
    return true;
}

bool command_link(const Call *call)
{
    WebHost *web = call->interpreter->target->web;
    const Words *words = &call->words;
    const bool with_password =
        words->count > 0 && text_equal_ignoring_case(words->items[words->count - 1], "password");
    if (web->site == NULL) {
        return error_set(call->error, "this server has no web port");
    }
    if (words->count - with_password > 1) {
        return error_set(call->error, "usage: link [ADDR|URL] [password]");
    }
    if (words->count > with_password) {
        if (!link_choice_is_valid(words->items[0], call->error)) {
            return false;
        }
        text_copy(web->choice, sizeof web->choice, words->items[0]);
    }
    web->shows_password = words->count > 0 ? with_password : web->shows_password;
    const Invitation invitation =
        web_host_invite(web, call->interpreter->target->source->options->password);
    call->interpreter->broadcast_lines += 4;
    if (invitation.side > 0) {
        invitation_write_code(&invitation, false, call->reply);
    }
    const LinkList list = web_host_links(web);
    for (int i = 0; i < list.count; i++) {
        buffer_printf(call->reply, "%s%s\n", i > 0 ? "or " : "",
                      i == 0 && invitation.side > 0 ? invitation.link : list.links[i].text);
    }
    return true;
}

static bool confirm_stage(const Call *call, void *failure)
{
    if (failure != NULL) {
        *call->error = *(const Error *)failure;
        return false;
    }
    enum { LINES_PER_STAGE = 120 }; /* Every client starts afresh, and may need a map. */
    call->interpreter->broadcast_lines += LINES_PER_STAGE;
    return call_confirm(call, "now playing %s on %s",
                        mode_name(world_round(match_world(call->match))->mode),
                        match_map_name(call->match));
}

static void on_round_started(void *interpreter, const Error *failure)
{
    Error copy = failure != NULL ? *failure : (Error){0};
    interpreter_resume(interpreter, confirm_stage, failure != NULL ? &copy : NULL);
}

static Completion await_round(const Call *call)
{
    return (Completion){call_suspend(call), on_round_started};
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
    RoundSetupText text;
    if (!value_to_round_setup(call->words.items[0], &text, call->error) ||
        !call_may_name_map(call, text.map)) {
        return false;
    }
    const RoundSetup setup = round_setup_of(&text);
    match_change_map(call->match, &setup, await_round(call));
    return true;
}

bool command_mode(const Call *call)
{
    ModeId mode;
    if (!value_to_mode(call->words.items[0], &mode, call->error)) {
        return false;
    }
    match_change_mode(call->match, mode, await_round(call));
    return true;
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
    match_restart(call->match, await_round(call));
    return true;
}

bool command_next(const Call *call)
{
    match_play_next(call->match, await_round(call));
    return true;
}

bool command_start(const Call *call)
{
    return world_leave_lobby(match_world(call->match), call->error) &&
           call_confirm(call, "the round is starting");
}

bool command_lobby(const Call *call)
{
    match_call_lobby(call->match);
    return call_confirm(call, "back in the lobby");
}
