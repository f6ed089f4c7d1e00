#include "server/match/programme.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

static char *copy_of(const char *text)
{
    size_t size = text != NULL ? strlen(text) + 1 : 1;
    return memcpy(NEW_ARRAY(char, size), text != NULL ? text : "", size);
}

static Billing billing_of(Stage stage)
{
    return (Billing){copy_of(stage.map), stage.has_mode, stage.mode};
}

static void clear_rotation(Programme *programme)
{
    for (int i = 0; i < programme->count; i++) {
        free(programme->rotation[i].map);
    }
    programme->count = 0;
    programme->position = 0;
}

void programme_init(Programme *programme, const MatchOptions *options)
{
    REQUIRE(options->rotation_count >= 1 && options->rotation_count <= MATCH_ROTATION_MAX);
    *programme = (Programme){.count = options->rotation_count,
                             .wall_layer = copy_of(options->wall_layer),
                             .enemies = options->enemies,
                             .seed = options->seed,
                             .loaded_name = copy_of(NULL)};
    for (int i = 0; i < programme->count; i++) {
        programme->rotation[i] = billing_of(options->rotation[i]);
    }
}

void programme_release(Programme *programme)
{
    clear_rotation(programme);
    free(programme->wall_layer);
    free(programme->loaded_name);
}

Stage programme_current(const Programme *programme)
{
    const Billing *billing = &programme->rotation[programme->position];
    return (Stage){billing->map, billing->has_mode, billing->mode};
}

void programme_advance(Programme *programme)
{
    programme->position = (programme->position + 1) % programme->count;
}

void programme_replace(Programme *programme, Stage stage)
{
    Billing billing = billing_of(stage);
    clear_rotation(programme);
    programme->rotation[programme->count++] = billing;
}

Map *programme_load(const Programme *programme, const char *name, uint64_t seed,
                    const Tuning *tuning, Notes *warnings, Error *error)
{
    MapOptions options = map_options_defaults();
    options.seed = seed;
    options.wall_layer = programme->wall_layer;
    options.tuning = *tuning;
    /* The host counted creatures for their own map, not for one that a vote brings. */
    options.enemies = seed == programme->seed ? programme->enemies : MAP_ENEMIES_TO_SUIT;
    return mapload(name, &options, warnings, error);
}

void programme_note_loaded(Programme *programme, const char *name, uint64_t seed)
{
    char *copy = copy_of(name);
    free(programme->loaded_name);
    programme->loaded_name = copy;
    programme->loaded_seed = seed;
}

bool programme_is_loaded(const Programme *programme, const char *name, uint64_t seed)
{
    return strcmp(programme->loaded_name, name) == 0 && programme->loaded_seed == seed;
}
