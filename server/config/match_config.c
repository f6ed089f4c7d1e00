#include "server/config/match_config.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

#include "server/maps/map_check.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"
#include "shared/platform/log.h"

enum { REPEATABLE_SEED = 1 };

static const char *or_null(const char *text)
{
    return is_set(text) ? text : NULL;
}

static uint64_t choose_seed(const ServerSettings *settings)
{
    if (settings_has(settings, "seed")) {
        return settings->seed;
    }
    /* A script that steps a paused world, or checks a map, wants the same answer every time. */
    uint32_t seed = REPEATABLE_SEED;
    if (!settings->paused && settings->check_map == NULL) {
        (void)uv_random(NULL, NULL, &seed, sizeof seed, 0, NULL);
    }
    return seed;
}

void match_config_choose_name(const ServerSettings *settings, char name[SERVER_NAME_BYTES])
{
    if (settings->name != NULL && text_copy(name, SERVER_NAME_BYTES, settings->name) > 0) {
        return;
    }
    char machine[UV_MAXHOSTNAMESIZE] = "";
    size_t length = sizeof machine;
    (void)uv_os_gethostname(machine, &length);
    (void)snprintf(name, SERVER_NAME_BYTES, "Sightline on %s", machine);
    text_copy(name, SERVER_NAME_BYTES, name);
}

/* A map that is not in the working folder may lie beside the config file. */
static void locate_map(const ServerSettings *settings, RoundSetupText *setup)
{
    const char *config = settings_config_path(settings);
    char beside[FILE_PATH_BYTES];
    if (config != NULL && catalogue_find(setup->map) == NULL && !file_exists(setup->map) &&
        file_path_beside(config, setup->map, beside, sizeof beside) && file_exists(beside)) {
        memcpy(setup->map, beside, sizeof setup->map);
    }
}

static void plan_rotation(MatchConfig *plan, const ServerSettings *settings)
{
    if (settings->map != NULL) {
        (void)snprintf(plan->setups[0].map, sizeof plan->setups[0].map, "%s", settings->map);
    }
    for (int i = 0; i < settings->rotation.count; i++) {
        Error error;
        REQUIRE(value_to_round_setup(settings->rotation.items[i], &plan->setups[i], &error));
    }
    plan->options.rotation_count = settings->rotation.count > 0 ? settings->rotation.count : 1;
    for (int i = 0; i < plan->options.rotation_count; i++) {
        RoundSetupText *setup = &plan->setups[i];
        if (!setup->has_mode && settings->mode != NULL) {
            setup->has_mode = mode_by_name(settings->mode, &setup->mode);
        }
        locate_map(settings, setup);
        plan->options.rotation[i] = round_setup_of(setup);
    }
}

MatchConfig *match_config_create(const ServerSettings *settings)
{
    MatchConfig *plan = NEW(MatchConfig);
    match_config_choose_name(settings, plan->name);
    plan->options = (MatchOptions){
        .name = plan->name,
        .motd = or_null(settings->motd),
        .password = or_null(settings->password),
        .admin_password = or_null(settings->admin_password),
        .seed = choose_seed(settings),
        .tuning = settings_tuning(settings),
        .wall_layer = or_null(settings->wall_layer),
        .enemies = settings->enemies,
        .allow_votes = !settings->no_votes,
        .plays_campaign = is_set(settings->campaign),
        .lobby = settings->lobby,
        .has_host = settings->quit_on_eof,
        .max_clients = settings->max_clients,
        .allow_spectators = !settings->no_spectators,
        .spectator_delay_ticks = ticks_from_seconds((float)settings->spectator_delay_s),
        .bots = settings->bots,
        .skill = settings->skill,
        .brain = settings->brain,
        .paused = settings->paused,
        .check_invariants = settings->check_invariants,
    };
    plan_rotation(plan, settings);
    return plan;
}

MapOptions match_config_map_options(const ServerSettings *settings)
{
    MapOptions options = map_options_defaults();
    options.seed = choose_seed(settings);
    options.enemies = settings->enemies;
    options.wall_layer = settings->wall_layer;
    options.tuning = settings_tuning(settings);
    return options;
}

bool map_name_is_generated(const char *name)
{
    return mapload_name_is_random(name) || strncasecmp(name, "empty:", strlen("empty:")) == 0;
}

bool match_config_repeats(const MatchConfig *plan, int index)
{
    const RoundSetupText *setup = &plan->setups[index];
    for (const RoundSetupText *earlier = plan->setups; earlier < setup; earlier++) {
        if (strcmp(earlier->map, setup->map) == 0 && earlier->has_mode == setup->has_mode &&
            earlier->mode == setup->mode) {
            return true;
        }
    }
    return false;
}

static bool plays_and_destroy(Map *map, const RoundSetupText *setup, Error *error)
{
    if (map == NULL) {
        return false;
    }
    const bool plays = !setup->has_mode || map_plays_mode(map, setup->mode, error);
    map_destroy(map);
    return plays;
}

bool match_config_try(const MatchConfig *plan, const ServerSettings *settings, int index,
                      Error *error)
{
    MapOptions options = match_config_map_options(settings);
    options.seed = plan->options.seed;
    const RoundSetupText *setup = &plan->setups[index];
    return plays_and_destroy(mapload(setup->map, &options, NULL, error), setup, error);
}

/* A random map suits every mode, and a bare floor suits the same modes at any size. */
static bool is_generated_to_suit(const RoundSetupText *setup)
{
    Error ignored;
    return mapload_name_is_random(setup->map) ||
           (map_name_is_generated(setup->map) &&
            plays_and_destroy(map_generate_empty(MAP_GENERATED_SIDE_MIN), setup, &ignored));
}

void match_config_review(const MatchConfig *plan, const ServerSettings *settings, bool thorough)
{
    bool has_random_map = mapload_name_is_random(plan->setups[0].map);
    for (int i = 1; i < plan->options.rotation_count; i++) {
        const RoundSetupText *setup = &plan->setups[i];
        has_random_map = has_random_map || mapload_name_is_random(setup->map);
        Error error;
        if (!match_config_repeats(plan, i) && (thorough || !is_generated_to_suit(setup)) &&
            !match_config_try(plan, settings, i, &error)) {
            log_warning("%s", error.text);
        }
    }
    if (settings_has(settings, "enemies") && !has_random_map) {
        log_warning("--enemies counts only on a random:SIZE map, and none is chosen");
    }
}
