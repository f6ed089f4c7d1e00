/* Commands that reach into the world, for experiments and scripts. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "server/admin/commands.h"
#include "server/admin/dump.h"
#include "server/config/tuning_list.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/option.h"

/* Two words as a vector, each within the row's limits. */
static bool read_vector(char *const *words, const Option *limits, Vec2 *vector, Error *error)
{
    double x = 0;
    double y = 0;
    if (!option_set(limits, &x, words[0], error) || !option_set(limits, &y, words[1], error)) {
        return false;
    }
    *vector = (Vec2){(float)x, (float)y};
    return true;
}

static bool set_tuning(const Call *call, const char *key, const char *value)
{
    World *world = match_world(call->match);
    Tuning tuning = *world_tuning(world);
    if (!tuning_set(&tuning, key, value, call->error)) {
        return false;
    }
    world_set_tuning(world, &tuning);
    return call_confirm(call, "%s is now %s", key, value);
}

static bool set_wind(const Call *call, char *const *words)
{
    static const Option limits = {
        .type = OPTION_NUMBER, .least = -WIND_MAX_M_S2, .most = WIND_MAX_M_S2};
    Vec2 wind;
    if (!read_vector(words, &limits, &wind, call->error)) {
        return false;
    }
    world_set_wind(match_world(call->match), wind);
    return call_confirm(call, "the wind is now %g, %g", wind.x, wind.y);
}

bool call_set_physics(const Call *call, const char *key, char *value)
{
    Words words;
    if (!words_split(value, &words, call->error)) {
        return false;
    }
    if (words.count == 1 && text_equal_ignoring_case(key, "gravity")) {
        return set_tuning(call, "world.gravity", words.items[0]);
    }
    if (words.count == 2 && text_equal_ignoring_case(key, "wind")) {
        return set_wind(call, words.items);
    }
    return error_set(call->error, "usage: set gravity G, or set wind X Y; `tune` changes the rest");
}

/* Takes KEY=VALUE, KEY = VALUE and KEY VALUE alike. */
bool command_tune(const Call *call)
{
    char nothing[] = "";
    char *key = call->words.count > 0 ? call->words.items[0] : nothing;
    char *equals = strchr(key, '=');
    if (equals != NULL) {
        *equals = ' ';
    }
    key = words_trim(key);
    const char *value = words_cut_first(key);
    const bool lists = equals == NULL && value[0] == '\0' &&
                       tuning_list_write(world_tuning(match_world(call->match)), key, call->reply);
    return lists || set_tuning(call, key, value);
}

static bool read_kind(const char *name, EntityKind *kind, Error *error)
{
    *kind = kind_by_name(name);
    if (kind_is_placeable(*kind)) {
        return true;
    }
    error_set(error, "cannot spawn '%s'; choose from:", name);
    for (int other = 0; other < KIND_COUNT; other++) {
        if (kind_is_placeable((EntityKind)other)) {
            error_set(error, "%s %s", error->text, kind_name((EntityKind)other));
        }
    }
    return false;
}

static bool read_spawn(const Words *words, Spawn *spawn, Error *error)
{
    static const Option limits = {.type = OPTION_NUMBER, .most = MAP_SIDE_MAX};
    if (!read_kind(words->items[0], &spawn->kind, error) ||
        !read_vector(&words->items[1], &limits, &spawn->position, error)) {
        return false;
    }
    for (int i = 3; i < words->count; i++) {
        char *equals = strchr(words->items[i], '=');
        if (equals == NULL) {
            return error_set(error, "expected KEY=VALUE, not '%s'", words->items[i]);
        }
        *equals = '\0';
        if (!spawn_keys_parse(&spawn->keys, spawn->kind, words->items[i], equals + 1, error)) {
            return false;
        }
    }
    return true;
}

bool command_spawn(const Call *call)
{
    Spawn spawn = {0};
    if (!read_spawn(&call->words, &spawn, call->error)) {
        return false;
    }
    const EntityId id = world_spawn(match_world(call->match), &spawn, call->error);
    return id != ENTITY_NONE &&
           call_confirm(call, "spawned %s %" PRIu32, kind_name(spawn.kind), id);
}

typedef struct {
    Dump *dump;
    Buffer text;
} Dumping;

static void write_dump(void *state)
{
    Dumping *dumping = state;
    dump_write(dumping->dump, &dumping->text);
    dump_destroy(dumping->dump);
}

static bool finish_dump(const Call *call, void *state)
{
    Dumping *dumping = state;
    buffer_move(call->reply, &dumping->text);
    free(dumping);
    return true;
}

bool command_dump(const Call *call)
{
    Dumping *dumping = NEW(Dumping);
    dumping->dump = dump_create(match_world(call->match));
    return call_on_pool(call, write_dump, finish_dump, dumping);
}
