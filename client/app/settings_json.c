#include "client/app/settings_json.h"

#include <math.h>
#include <stddef.h>

#include "client/render/stage.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

typedef enum {
    VALUE_SWITCH,
    VALUE_COUNT, /* An int from 0 to `limit`. */
    VALUE_TEXT,  /* Of `limit` bytes. */
    VALUE_WORD,  /* An int that picks one of `limit` words. */
} ValueType;

typedef struct {
    const char *key;
    ValueType type;
    size_t offset;
    int limit;
    const char *const *words;
} Member;

static const char *const qualities[] = {
    [QUALITY_AUTO] = "auto", [QUALITY_LOW] = "low", [QUALITY_HIGH] = "high"};
static const char *const keyboards[] = {[SCHEME_MOUSE] = "mouse", [SCHEME_CLASSIC] = "classic"};

#define AT(member) .offset = offsetof(Settings, member)

static const Member members[] = {
    {"name", VALUE_TEXT, AT(name), .limit = NAME_BYTES},
    {"volume_percent", VALUE_COUNT, AT(volume_percent), .limit = 100},
    {"fullscreen", VALUE_SWITCH, AT(fullscreen)},
    {"quality", VALUE_WORD, AT(quality), COUNT_OF(qualities), qualities},
    {"shake", VALUE_SWITCH, AT(shake)},
    {"hints", VALUE_SWITCH, AT(hints)},
    {"keyboard", VALUE_WORD, AT(keyboard_scheme), COUNT_OF(keyboards), keyboards},
    {"aim_assist", VALUE_SWITCH, AT(aim_assist)},
    {"last_address", VALUE_TEXT, AT(last_address), .limit = SETTINGS_ADDRESS_BYTES},
    {"host_mode", VALUE_TEXT, AT(host_mode), .limit = SETTINGS_WORD_BYTES},
    {"host_map", VALUE_TEXT, AT(host_map), .limit = MAP_NAME_BYTES},
    {"host_bots", VALUE_COUNT, AT(host_bots), .limit = SETTINGS_PLAYERS_MAX},
    {"host_skill", VALUE_TEXT, AT(host_skill), .limit = SETTINGS_WORD_BYTES},
    {"host_records", VALUE_SWITCH, AT(host_records)},
};

static json_t *write_member(const Member *member, const void *value)
{
    switch (member->type) {
    case VALUE_SWITCH:
        return json_boolean(*(const bool *)value);
    case VALUE_COUNT:
        return json_integer(*(const int *)value);
    case VALUE_TEXT:
        return json_string(value);
    default:
        return json_string(member->words[*(const int *)value]);
    }
}

static json_t *write_scheme(const Bindings *bindings, Scheme scheme)
{
    json_t *object = json_object();
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (scheme_offers(scheme, action)) {
            ControlText name = control_name(bindings->controls[scheme][action]);
            json_object_set_new(object, action_key(action), json_string(name.text));
        }
    }
    return object;
}

json_t *settings_to_json(const Settings *settings)
{
    json_t *object = json_object();
    for (int i = 0; i < COUNT_OF(members); i++) {
        const void *value = (const char *)settings + members[i].offset;
        json_object_set_new(object, members[i].key, write_member(&members[i], value));
    }
    json_t *schemes = json_object();
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        json_object_set_new(schemes, scheme_key(scheme), write_scheme(&settings->bindings, scheme));
    }
    json_object_set_new(object, "bindings", schemes);
    return object;
}

static bool read_word(const Member *member, const char *written, int *index)
{
    char word[SETTINGS_WORD_BYTES];
    text_copy(word, sizeof word, written);
    for (int i = 0; i < member->limit; i++) {
        if (text_equal_ignoring_case(word, member->words[i])) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool read_member(const Member *member, const json_t *json, void *value)
{
    double number = json_is_number(json) ? json_number_value(json) : -1;
    double count = number == floor(number) ? number : -1;
    if (member->type == VALUE_SWITCH && json_is_boolean(json)) {
        *(bool *)value = json_is_true(json);
    } else if (member->type == VALUE_COUNT && count >= 0 && count <= member->limit) {
        *(int *)value = (int)count;
    } else if (member->type == VALUE_TEXT && json_is_string(json)) {
        text_copy(value, (size_t)member->limit, json_string_value(json));
    } else {
        return member->type == VALUE_WORD && json_is_string(json) &&
               read_word(member, json_string_value(json), value);
    }
    return true;
}

static bool read_scheme(Bindings *bindings, Scheme scheme, const json_t *object, Error *error)
{
    bool good = true;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const json_t *name = json_object_get(object, action_key(action));
        Control control;
        if (name == NULL || !scheme_offers(scheme, action)) {
            continue;
        }
        if (json_is_string(name) && control_by_name(json_string_value(name), &control) &&
            scheme_accepts(scheme, control)) {
            bindings_assign(bindings, scheme, action, control);
        } else {
            good = error_set(error, "\"bindings.%s.%s\" names no control that it can use",
                             scheme_key(scheme), action_key(action));
        }
    }
    return good;
}

bool settings_from_json(Settings *settings, const json_t *object, Error *error)
{
    if (!json_is_object(object)) {
        return error_set(error, "it is not a JSON object");
    }
    bool good = true;
    for (int i = 0; i < COUNT_OF(members); i++) {
        const json_t *json = json_object_get(object, members[i].key);
        if (json != NULL && !read_member(&members[i], json, (char *)settings + members[i].offset)) {
            good = error_set(error, "\"%s\" has a value that it cannot take", members[i].key);
        }
    }
    const json_t *schemes = json_object_get(object, "bindings");
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        const json_t *controls = json_object_get(schemes, scheme_key(scheme));
        good = read_scheme(&settings->bindings, scheme, controls, error) && good;
    }
    return good;
}
