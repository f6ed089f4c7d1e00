/* Commands that change the server's settings: set, rotation and reload. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "server/admin/commands.h"
#include "server/config/match_config.h"
#include "server/config/settings_json.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

/* Settings whose maps are tried on the pool before anything changes. */
typedef struct {
    ServerSettings *settings;
    MatchConfig *plan;
    bool plays;
    Error error;
} Trial;

static void try_maps(void *state)
{
    Trial *trial = state;
    trial->plays = true;
    for (int i = 0; i < trial->plan->options.rotation_count && trial->plays; i++) {
        trial->plays = match_config_repeats(trial->plan, i) ||
                       match_config_try(trial->plan, trial->settings, i, &trial->error);
    }
}

static void destroy_trial(Trial *trial)
{
    if (trial->settings != NULL) {
        settings_release(trial->settings);
    }
    free(trial->settings);
    free(trial->plan);
    free(trial);
}

static void plan_trial(const Call *call, Trial *trial)
{
    trial->plan = match_config_create(trial->settings);
    trial->plan->options.seed = call->interpreter->target->settings->options->seed;
}

static void take_rotation(const Call *call, const Trial *trial)
{
    match_set_rotation(call->match, trial->plan->options.rotation,
                       trial->plan->options.rotation_count);
}

static bool finish_rotation(const Call *call, void *state)
{
    Trial *trial = state;
    const bool plays = trial->plays;
    if (plays) {
        take_rotation(call, trial);
        call_confirm(call, "the rotation is set, and %s is next", trial->plan->setups[0].map);
    }
    *call->error = trial->error;
    destroy_trial(trial);
    return plays;
}

/* With no comma, each word is a map, or the mode of the map before it. */
static void put_commas_between_maps(char *text)
{
    bool may_take_mode = false;
    for (char *word = text; *word != '\0'; word += strspn(word, " ")) {
        const size_t length = word[0] == '"' && strchr(word + 1, '"') != NULL
                                  ? (size_t)(strchr(word + 1, '"') - word) + 1
                                  : strcspn(word, " ");
        const char after = word[length];
        word[length] = '\0';
        ModeId mode;
        may_take_mode = !may_take_mode || !mode_by_name(word, &mode);
        if (may_take_mode && word > text && word[-1] == ' ') {
            word[-1] = ',';
        }
        word[length] = after;
        word += length;
    }
}

static bool read_rotation(const Call *call, char *text, OptionList *maps)
{
    if (strchr(text, ',') == NULL) {
        put_commas_between_maps(text);
    }
    maps->count = 0;
    char *rest = NULL;
    for (char *item = strtok_r(text, ",", &rest); item != NULL; item = strtok_r(NULL, ",", &rest)) {
        if (maps->count == MATCH_ROTATION_MAX) {
            return error_set(call->error, "a rotation holds at most %d maps", MATCH_ROTATION_MAX);
        }
        item = words_trim(item);
        RoundSetupText setup;
        if (!value_to_round_setup(item, &setup, call->error) ||
            !call_may_name_map(call, setup.map)) {
            return false;
        }
        maps->items[maps->count++] = item;
    }
    return maps->count > 0 || error_set(call->error, "a rotation needs a map");
}

static bool set_rotation(const Call *call, char *text)
{
    const LiveSettings *live = call->interpreter->target->settings;
    if (live->options->plays_campaign) {
        return error_set(call->error, "a campaign chooses its own maps");
    }
    Trial *trial = NEW(Trial);
    trial->settings = NEW(ServerSettings);
    *trial->settings = *live->first; /* Whose text outlasts any reload. */
    trial->settings->config_count = 0;
    trial->settings->map = NULL;
    trial->settings->mode = live_settings_latest(live)->mode;
    if (!read_rotation(call, text, &trial->settings->rotation)) {
        destroy_trial(trial);
        return false;
    }
    plan_trial(call, trial);
    return call_on_pool(call, try_maps, finish_rotation, trial);
}

bool command_rotation(const Call *call)
{
    if (call->words.count > 0) {
        return set_rotation(call, call->words.items[0]);
    }
    RoundSetup setups[MATCH_ROTATION_MAX];
    const int count = match_upcoming(call->match, setups);
    for (int i = 0; i < count; i++) {
        char map[FILE_PATH_BYTES];
        text_copy(map, sizeof map, setups[i].map);
        buffer_printf(call->reply, "%s%s%s\n", map, setups[i].has_mode ? " " : "",
                      setups[i].has_mode ? mode_name(setups[i].mode) : "");
    }
    return true;
}

static bool set_key(const Call *call, const Option *option, const char *value)
{
    if (call->interpreter->caller != NULL && strcmp(option->name, "admin-password") == 0) {
        return error_set(call->error, "the admin password cannot be changed from afar");
    }
    ServerSettings *settings = NEW(ServerSettings);
    const bool is_applied = (option_set(option, settings, value, call->error) ||
                             error_set(call->error, "%s: %s", option->name, call->error->text)) &&
                            live_settings_apply(call->interpreter->target->settings, option->name,
                                                settings, call->error);
    free(settings);
    if (is_applied && (option->secret || !is_set(value))) {
        return call_confirm(call, "%s is now %s", option->name, is_set(value) ? "set" : "unset");
    }
    return is_applied && call_confirm(call, "%s is now %s", option->name, value);
}

bool command_set(const Call *call)
{
    char *key = call->words.items[0];
    char *value = words_cut_first(key);
    key = words_unquote(key);
    if (text_equal_ignoring_case(key, "gravity") || text_equal_ignoring_case(key, "wind")) {
        return call_set_physics(call, key, value);
    }
    const Option *option = program_find_option(
        &server_program, text_equal_ignoring_case(key, "seats") ? "max-clients" : key);
    if (option == NULL || !is_set(value)) {
        return error_set(call->error,
                         "usage: set KEY VALUE, where KEY is name, motd, password, admin-password, "
                         "max-clients, no-spectators, no-votes, bots, skill, map, rotation, "
                         "gravity or wind; \"\" clears a text");
    }
    if (strcmp(option->name, "rotation") == 0 || strcmp(option->name, "map") == 0) {
        return set_rotation(call, strcmp(option->name, "map") == 0 ? value : words_unquote(value));
    }
    if (strcmp(option->name, "mode") == 0 || strcmp(option->name, "tune") == 0) {
        return error_set(call->error, "the command `%s` changes that", option->name);
    }
    if (!live_settings_can_apply(option->name)) {
        return error_set(call->error, "%s cannot change without a restart", option->name);
    }
    return set_key(call, option, words_unquote(value));
}

static bool chooses_maps(const char *key)
{
    return strcmp(key, "map") == 0 || strcmp(key, "rotation") == 0 || strcmp(key, "mode") == 0;
}

/* Only the numbers that the file has changed, so that others keep what `tune` made of them. */
static void retune(World *world, const ServerSettings *before, const ServerSettings *after)
{
    const Tuning old = settings_tuning(before);
    const Tuning new = settings_tuning(after);
    Tuning tuning = *world_tuning(world);
    for (int row = 0; row < TUNING_COUNT; row++) {
        if (tuning_get(&old, row) != tuning_get(&new, row)) {
            tuning_put(&tuning, row, tuning_get(&new, row));
        }
    }
    world_set_tuning(world, &tuning);
}

/* False if there was nothing to say. */
static bool reload_key(const Call *call, const Trial *trial, const Option *option)
{
    LiveSettings *live = call->interpreter->target->settings;
    const char *key = option->name;
    const bool is_tuning = strcmp(key, "tune") == 0;
    const bool is_maps =
        chooses_maps(key) && !live->options->plays_campaign && !is_set(trial->settings->campaign);
    const bool is_live = is_tuning || is_maps || live_settings_can_apply(key);
    const ServerSettings *before = is_live ? live_settings_latest(live) : live->first;
    if (live->unapplied == option) {
        live->unapplied = NULL;
    } else if (!settings_differ(option, before, trial->settings)) {
        return false;
    }
    Error error;
    if (!is_live) {
        buffer_printf(call->reply, "needs a restart: %s\n", key);
        return true;
    }
    if (is_tuning) {
        retune(match_world(call->match), before, trial->settings);
    } else if (is_maps) {
        take_rotation(call, trial);
    } else if (!live_settings_apply(live, key, trial->settings, &error)) {
        buffer_printf(call->reply, "needs a restart: %s (%s)\n", key, error.text);
        live->unapplied = option;
        return true;
    }
    buffer_printf(call->reply, "changed: %s\n", key);
    return true;
}

static bool finish_reload(const Call *call, void *state)
{
    Trial *trial = state;
    const bool plays = trial->plays;
    if (plays) {
        bool has_news = false;
        for (int i = 0; i < server_program.option_count; i++) {
            const Option *option = &server_program.options[i];
            has_news |= option->type != OPTION_HEADING && reload_key(call, trial, option);
        }
        buffer_printf(call->reply, "%s", has_news ? "" : "nothing has changed\n");
        LiveSettings *live = call->interpreter->target->settings;
        ServerSettings *earlier = live->reread;
        live->reread = trial->settings;
        trial->settings = earlier;
    } else {
        error_set(call->error, "%s", trial->error.text);
    }
    destroy_trial(trial);
    return plays;
}

bool command_reload(const Call *call)
{
    const ServerSettings *first = call->interpreter->target->settings->first;
    struct stat found;
    if (!is_set(first->config)) {
        return error_set(call->error, "this server was started with no --config");
    }
    if (stat(first->config, &found) == 0 && !S_ISREG(found.st_mode)) {
        return error_set(call->error, "%s is not a plain file, so it cannot be read again",
                         first->config);
    }
    Trial *trial = NEW(Trial);
    trial->settings = NEW(ServerSettings);
    if (!settings_read_again(trial->settings, first, call->error)) {
        destroy_trial(trial);
        return false;
    }
    plan_trial(call, trial);
    return call_on_pool(call, try_maps, finish_reload, trial);
}
