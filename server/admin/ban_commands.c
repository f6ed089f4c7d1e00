/* Commands that keep people out. Each answers once the file is up to date. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "server/admin/commands.h"
#include "server/admin/who.h"
#include "server/io/utc.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"
#include "shared/platform/option.h"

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

/* Returns what follows, or NULL. */
static char *read_offender(Match *match, char *text, Ban *ban, Error *error)
{
    AddressText word;
    const size_t length = strcspn(text, " \t");
    (void)snprintf(word.text, sizeof word.text, "%.*s", (int)length, text);
    /* A player may be named "10.0.0.1 2". */
    if ((text[length] == '\0' || match_find_player(match, text) == NULL) &&
        ban_read_target(words_unquote(word.text), ban)) {
        return words_trim(text + length);
    }
    Who who;
    if (!who_read(match, text, &who, error)) {
        error_set(error, "'%s' is neither a player's name nor an IPv4 address or subnet: %s",
                  word.text, error->text);
        return NULL;
    }
    if (who.player.bot) {
        error_set(error, "%s is a bot; `bots N` removes bots", who.player.name);
        return NULL;
    }
    ban->host = who.player.address.host;
    text_copy(ban->note, sizeof ban->note, who.player.name);
    return who.rest;
}

/* Returns what follows, or NULL. A reason may start with "for", but not with "for" and a number. */
static char *read_expiry(char *text, Ban *ban, Error *error)
{
    enum { YEAR_S = 365 * 24 * 3600 };
    static const Option limits = {.type = OPTION_DURATION, .least = 1, .most = YEAR_S};
    if (strncasecmp(text, "for ", strlen("for ")) != 0 && strcasecmp(text, "for") != 0) {
        return text;
    }
    char *duration = words_trim(text + strlen("for"));
    if (duration[0] != '\0' && strchr("0123456789.-+", duration[0]) == NULL) {
        return text;
    }
    char *rest = words_cut_first(duration);
    if (duration[0] != '\0' && strchr("0123456789.", duration[strlen(duration) - 1]) != NULL) {
        /* Or "for 2 hours" would be two seconds, with "hours" as the reason. */
        error_set(error, "'%s' needs its unit joined to it, as in 90s, 10m or 2h", duration);
        return NULL;
    }
    double duration_s = 0;
    if (!option_set(&limits, &duration_s, duration, error)) {
        return NULL;
    }
    ban->until_s = time(NULL) + (int64_t)ceil(duration_s) + 1; /* This second is partly gone. */
    return rest;
}

static int remove_covered(Match *match, const Ban *ban, const char *reason)
{
    int count = 0;
    const MatchPlayer *players = match_players(match, &count);
    Host *hosts = NEW_ARRAY(Host, count + 1);
    int host_count = 0;
    hosts[host_count++] = ban->host; /* For those who are still joining. */
    for (int i = 0; i < count; i++) {
        if (!players[i].bot && ban_covers(ban, players[i].address.host, 0)) {
            hosts[host_count++] = players[i].address.host;
            match_give_reason(match, players[i].id, reason);
        }
    }
    int removed = 0;
    for (int i = 0; i < host_count; i++) {
        removed += match_kick_host(match, hosts[i], REFUSAL_BANNED);
    }
    free(hosts);
    return removed;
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
    char *rest = read_offender(call->match, call->words.items[0], &ban, call->error);
    char *reason = rest != NULL ? read_expiry(rest, &ban, call->error) : NULL;
    if (reason == NULL || !bans_add(bans, &ban, call->error)) {
        return false;
    }
    const BanText banned = ban_text(&ban);
    log_info("banned %s %s", banned.text, ban.note);
    Error told;
    reason = words_unquote(reason);
    error_set(&told, "%s%s%s%s", reason, reason[0] != '\0' && ban.until_s != 0 ? ", " : "",
              ban.until_s != 0 ? "until " : "", ban.until_s != 0 ? utc_text(ban.until_s).text : "");
    Waiting *waiting = wait_for_file(call, banned.text, finish_ban);
    waiting->removed_players = remove_covered(call->match, &ban, told.text);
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
