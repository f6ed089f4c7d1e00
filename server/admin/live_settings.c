#include "server/admin/live_settings.h"

#include <stdlib.h>
#include <string.h>

#include "server/config/match_config.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

void live_settings_release(LiveSettings *live)
{
    if (live->reread != NULL) {
        settings_release(live->reread);
    }
    free(live->reread);
    free(live->password);
}

const ServerSettings *live_settings_latest(const LiveSettings *live)
{
    return live->reread != NULL ? live->reread : live->first;
}

static bool apply_terms(LiveSettings *live, const MatchOptions *terms, Error *error)
{
    if (!match_set_terms(live->match, terms, error)) {
        return false;
    }
    *live->options = *terms;
    return true;
}

static bool apply_name(LiveSettings *live, const ServerSettings *from, Error *error)
{
    match_config_choose_name(from, live->name);
    return match_set_terms(live->match, live->options, error);
}

static bool apply_motd(LiveSettings *live, const ServerSettings *from, Error *error)
{
    text_copy(live->motd, sizeof live->motd, is_set(from->motd) ? from->motd : "");
    live->options->motd = live->motd;
    return match_set_terms(live->match, live->options, error);
}

static bool apply_password(LiveSettings *live, const ServerSettings *from, Error *error)
{
    free(live->password);
    live->password = is_set(from->password) ? memory_copy_text(from->password) : NULL;
    live->options->password = live->password;
    if (live->web->shows_password) {
        (void)web_host_invite(live->web, live->password);
    }
    return match_set_terms(live->match, live->options, error);
}

static bool apply_admin_password(LiveSettings *live, const ServerSettings *from, Error *error)
{
    (void)error;
    match_set_admin_password(live->match, from->admin_password);
    return true;
}

static bool apply_max_clients(LiveSettings *live, const ServerSettings *from, Error *error)
{
    MatchOptions terms = *live->options;
    terms.max_clients = from->max_clients;
    return apply_terms(live, &terms, error);
}

static bool apply_no_spectators(LiveSettings *live, const ServerSettings *from, Error *error)
{
    live->options->allow_spectators = !from->no_spectators;
    return match_set_terms(live->match, live->options, error);
}

static bool apply_no_votes(LiveSettings *live, const ServerSettings *from, Error *error)
{
    live->options->allow_votes = !from->no_votes;
    return match_set_terms(live->match, live->options, error);
}

static bool apply_bots(LiveSettings *live, const ServerSettings *from, Error *error)
{
    return match_set_bots(live->match, from->bots, error);
}

static bool apply_skill(LiveSettings *live, const ServerSettings *from, Error *error)
{
    SkillId skill;
    if (!skill_by_name(from->skill, &skill)) {
        return error_set(error, "there is no skill '%s'", from->skill);
    }
    match_set_skill(live->match, skill);
    return true;
}

static const struct {
    const char *key;
    bool (*apply)(LiveSettings *live, const ServerSettings *from, Error *error);
} KEYS[] = {
    {"name", apply_name},
    {"motd", apply_motd},
    {"password", apply_password},
    {"admin-password", apply_admin_password},
    {"max-clients", apply_max_clients},
    {"no-spectators", apply_no_spectators},
    {"no-votes", apply_no_votes},
    {"bots", apply_bots},
    {"skill", apply_skill},
};

static int find(const char *key)
{
    int index = COUNT_OF(KEYS) - 1;
    while (index >= 0 && strcmp(KEYS[index].key, key) != 0) {
        index--;
    }
    return index;
}

bool live_settings_can_apply(const char *key)
{
    return find(key) >= 0;
}

bool live_settings_apply(LiveSettings *live, const char *key, const ServerSettings *from,
                         Error *error)
{
    const int index = find(key);
    return index >= 0 ? KEYS[index].apply(live, from, error)
                      : error_set(error, "%s cannot change without a restart", key);
}
