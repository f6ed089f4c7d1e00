/* Commands that keep people out. Each answers once the file is up to date. */
#include <stdlib.h>
#include <string.h>

#include "server/admin/commands.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"

/* A command that waits for the file. */
typedef struct {
    Interpreter *interpreter;
    CommandFinish *finish;
    const Error *failure;
    int removed_players;
    char source[];
} Waiting;

static Waiting *wait_for_file(const Call *call, const char *source, CommandFinish *finish)
{
    Waiting *waiting = memory_alloc(1, sizeof(Waiting) + strlen(source) + 1);
    memcpy(waiting->source, source, strlen(source) + 1);
    waiting->interpreter = call_suspend(call);
    waiting->finish = finish;
    return waiting;
}

static void on_file_done(void *context, const Error *failure)
{
    Waiting *waiting = context;
    waiting->failure = failure;
    interpreter_resume(waiting->interpreter, waiting->finish, waiting);
    free(waiting);
}

static bool find_offender(Match *match, const char *text, Ban *ban, Error *error)
{
    if (bans_read_address(text, &ban->host)) {
        return true;
    }
    const MatchPlayer *player = match_find_player(match, text);
    if (player == NULL) {
        return error_set(error, "'%s' is neither a player's name nor an IPv4 address", text);
    }
    ban->host = player->address.host;
    text_copy(ban->note, sizeof ban->note, player->name);
    return !player->bot || error_set(error, "%s is a bot; `bots N` removes bots", text);
}

static bool finish_ban(const Call *call, void *state)
{
    const Waiting *ban = state;
    if (ban->failure != NULL) {
        return error_set(call->error, "%s; %s is banned here, and will be saved when it can be",
                         ban->failure->text, ban->source);
    }
    return call_confirm(call, "banned %s, and removed %d", ban->source, ban->removed_players);
}

bool command_ban(const Call *call)
{
    Bans *bans = call->interpreter->target->bans;
    Ban ban = {0};
    if (!find_offender(call->match, call->words.items[0], &ban, call->error) ||
        !bans_add(bans, &ban, call->error)) {
        return false;
    }
    const AddressText address = host_text(ban.host);
    log_info("banned %s %s", address.text, ban.note);
    Waiting *waiting = wait_for_file(call, address.text, finish_ban);
    waiting->removed_players = match_kick_host(call->match, ban.host, REFUSAL_BANNED);
    bans_sync(bans, on_file_done, waiting);
    return true;
}

static bool finish_unban(const Call *call, void *state)
{
    const Waiting *unban = state;
    if (unban->failure != NULL) {
        return error_set(call->error, "%s", unban->failure->text);
    }
    log_info("unbanned %s", unban->source);
    return call_confirm(call, "unbanned %s", unban->source);
}

bool command_unban(const Call *call)
{
    const char *name = call->words.items[0];
    bans_remove(call->interpreter->target->bans, name, on_file_done,
                wait_for_file(call, name, finish_unban));
    return true;
}

typedef struct {
    Bans bans;
    Buffer text;
} Listing;

static void write_listing(void *state)
{
    Listing *listing = state;
    bans_write(&listing->bans, &listing->text);
    bans_close(&listing->bans);
}

static bool finish_listing(const Call *call, void *state)
{
    Listing *listing = state;
    const bool any = listing->text.length > 0;
    buffer_move(call->reply, &listing->text);
    free(listing);
    return any || call_confirm(call, "nobody is banned");
}

/* Those in force, even if the file could not be read. */
static bool begin_listing(const Call *call, void *state)
{
    (void)state;
    Listing *listing = NEW(Listing);
    bans_copy(&listing->bans, call->interpreter->target->bans);
    return call_on_pool(call, write_listing, finish_listing, listing);
}

bool command_bans(const Call *call)
{
    bans_sync(call->interpreter->target->bans, on_file_done,
              wait_for_file(call, "", begin_listing));
    return true;
}
