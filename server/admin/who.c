#include "server/admin/who.h"

#include <stdio.h>
#include <string.h>

#include "server/io/words.h"
#include "server/match/player_name.h"

/* Room for a name that is typed with quotes and invisible characters. */
enum { TYPED_BYTES = 4 * NAME_BYTES };

static bool is_present(Match *match, int id)
{
    int count = 0;
    const MatchPlayer *players = match_players(match, &count);
    for (int i = 0; i < count; i++) {
        if (players[i].id == id) {
            return true;
        }
    }
    return false;
}

static bool take_name(Match *match, char *text, size_t length, Who *who)
{
    char typed[TYPED_BYTES];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)length, text);
    const MatchPlayer *player = length < sizeof typed ? match_find_player(match, typed) : NULL;
    if (player == NULL) {
        return false;
    }
    who->player = *player;
    who->has_left = !is_present(match, who->player.id);
    who->rest = words_trim(text + length);
    return true;
}

static bool is_id_of(const MatchPlayer *player, const char *typed)
{
    char id[sizeof "-2147483648"];
    (void)snprintf(id, sizeof id, "%d", player->id);
    return strcmp(typed + (typed[0] == '#'), id) == 0;
}

static bool take_id(Match *match, char *text, size_t length, Who *who)
{
    char typed[TYPED_BYTES];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)length, text);
    int count = 0;
    const MatchPlayer *players = match_players(match, &count);
    for (int i = 0; i < count; i++) {
        if (is_id_of(&players[i], typed)) {
            *who = (Who){.player = players[i], .rest = words_trim(text + length)};
            return true;
        }
    }
    return false;
}

static bool take_id_or_start(Match *match, char *text, size_t length, Who *who, Error *error)
{
    if (take_id(match, text, length, who)) {
        return true;
    }
    char typed[TYPED_BYTES];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)length, text);
    *who = (Who){.rest = words_trim(text + length)};
    int count = 0;
    const MatchPlayer *players = match_players(match, &count);
    int found = 0;
    error_set(error, "several names start with %s:", typed);
    /* Quotes ask for exactly that name. */
    for (int i = 0; i < count && typed[0] != '"'; i++) {
        if (player_name_starts_with(players[i].name, typed)) {
            who->player = players[i];
            error_set(error, "%s%s %s", error->text, found++ > 0 ? "," : "", players[i].name);
        }
    }
    if (found == 0) {
        error_set(error,
                  typed[0] == '"' ? "nobody here is named %s" : "nobody here is named \"%s\"",
                  typed);
    }
    return found == 1;
}

bool who_read(Match *match, char *text, Who *who, Error *error)
{
    const size_t length = strlen(text);
    if (text[0] == '"') {
        const char *closing = strstr(text + 1, "\" ");
        const size_t quoted = closing != NULL ? (size_t)(closing - text) + 1 : length;
        /* A name may hold quotes of its own. */
        return take_name(match, text, length, who) || take_name(match, text, quoted, who) ||
               take_id_or_start(match, text, quoted, who, error);
    }
    /* Or a player could take another's id as a name. */
    if (text[0] == '#' && take_id(match, text, strcspn(text, " \t"), who)) {
        return true;
    }
    for (size_t end = length; end > 0; end--) {
        if ((end == length || text[end] == ' ') && take_name(match, text, end, who)) {
            return true;
        }
    }
    return take_id_or_start(match, text, strcspn(text, " \t"), who, error);
}

bool who_read_guest(Match *match, char *text, Who *who, Error *error)
{
    if (!who_read(match, text, who, error)) {
        return false;
    }
    if (who->has_left) {
        return error_set(error, "nobody here is named \"%s\" any more", who->player.name);
    }
    return !who->player.bot ||
           error_set(error, "\"%s\" is a fill-in bot: lower the number of bots instead",
                     who->player.name);
}
