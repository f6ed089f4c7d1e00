#include "client/app/settings_json.h"

#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/render/world_renderer.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/bot/bot.h"
#include "shared/game/mode.h"
#include "shared/platform/suggestion.h"

#define BINDINGS_KEY "bindings"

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
    bool (*accepts)(const char *text); /* NULL for any text. */
} Member;

static bool is_a_name(const char *text)
{
    return text[0] != '\0';
}

static bool is_a_mode(const char *text)
{
    ModeId mode;
    return mode_by_name(text, &mode);
}

static bool is_a_skill(const char *text)
{
    SkillId skill;
    return skill_by_name(text, &skill);
}

static const char *const qualities[] = {
    [QUALITY_AUTO] = "auto", [QUALITY_LOW] = "low", [QUALITY_HIGH] = "high"};
static const char *const keyboards[] = {[SCHEME_MOUSE] = "mouse", [SCHEME_CLASSIC] = "classic"};

#define AT(member) .offset = offsetof(Settings, member)

static const Member members[] = {
    {"name", VALUE_TEXT, AT(name), .limit = NAME_BYTES, .accepts = is_a_name},
    {"volume_percent", VALUE_COUNT, AT(volume_percent), .limit = 100},
    {"fullscreen", VALUE_SWITCH, AT(fullscreen)},
    {"quality", VALUE_WORD, AT(quality), .limit = COUNT_OF(qualities), .words = qualities},
    {"shake", VALUE_SWITCH, AT(shake)},
    {"hints", VALUE_SWITCH, AT(hints)},
    {"keyboard", VALUE_WORD, AT(keyboard_scheme), .limit = COUNT_OF(keyboards), .words = keyboards},
    {"aim_assist", VALUE_SWITCH, AT(aim_assist)},
    {"last_address", VALUE_TEXT, AT(last_address), .limit = SETTINGS_ADDRESS_BYTES},
    {"host_mode", VALUE_TEXT, AT(host_mode), .limit = SETTINGS_WORD_BYTES, .accepts = is_a_mode},
    {"host_map", VALUE_TEXT, AT(host_map), .limit = MAP_NAME_BYTES},
    {"host_bots", VALUE_COUNT, AT(host_bots), .limit = SETTINGS_PLAYERS_MAX},
    {"host_skill", VALUE_TEXT, AT(host_skill), .limit = SETTINGS_WORD_BYTES, .accepts = is_a_skill},
    {"host_records", VALUE_SWITCH, AT(host_records)},
};

static json_t *write_member(const Member *member, const Settings *settings)
{
    const void *value = (const char *)settings + member->offset;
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
        json_object_set_new(object, members[i].key, write_member(&members[i], settings));
    }
    json_t *schemes = json_object();
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        json_object_set_new(schemes, scheme_key(scheme), write_scheme(&settings->bindings, scheme));
    }
    json_object_set_new(object, BINDINGS_KEY, schemes);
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

static bool read_text(const Member *member, const char *written, char *value)
{
    char text[SETTINGS_ADDRESS_BYTES];
    text_copy(text, sizeof text, written);
    if (member->accepts != NULL && !member->accepts(text)) {
        return false;
    }
    text_copy(value, (size_t)member->limit, text);
    return true;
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
        return read_text(member, json_string_value(json), value);
    } else {
        return member->type == VALUE_WORD && json_is_string(json) &&
               read_word(member, json_string_value(json), value);
    }
    return true;
}

static bool read_control(const json_t *name, Scheme scheme, Control *control)
{
    return json_is_string(name) && control_by_name(json_string_value(name), control) &&
           scheme_accepts(scheme, *control);
}

typedef struct {
    SettingsFaultHandler *handler;
    void *context;
} Reporter;

__attribute__((format(printf, 3, 4))) static void report(Reporter reporter, bool key_is_known,
                                                         const char *format, ...)
{
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (reporter.handler != NULL) {
        reporter.handler(reporter.context, key_is_known, text);
    }
}

static void report_bad_value(Reporter reporter, const Member *member, const json_t *json)
{
    char *written = json_dumps(json, JSON_ENCODE_ANY);
    char wanted[64] = "";
    if (member->type == VALUE_SWITCH) {
        snprintf(wanted, sizeof wanted, ": it takes true or false");
    } else if (member->type == VALUE_COUNT) {
        snprintf(wanted, sizeof wanted, ": it takes a whole number from 0 to %d", member->limit);
    }
    for (int i = 0; member->type == VALUE_WORD && i < member->limit; i++) {
        size_t length = strlen(wanted);
        snprintf(wanted + length, sizeof wanted - length, "%s \"%s\"",
                 i == 0 ? ": it takes" : " or", member->words[i]);
    }
    report(reporter, true, "\"%s\" cannot be %.40s%s", member->key, written, wanted);
    free(written);
}

/* `known` has every key that may stand in `object`, and `prefix` says where that is. */
static void report_unknown_keys(Reporter reporter, const char *prefix, json_t *object,
                                json_t *known)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        json_t *model = json_object_get(known, key);
        char path[128];
        snprintf(path, sizeof path, "%s%s%s", prefix, prefix[0] != '\0' ? "." : "", key);
        if (model == NULL) {
            Suggestion near = suggestion_for(key);
            for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at)) {
                suggestion_consider(&near, json_object_iter_key(at));
            }
            report(reporter, false, "\"%s\" is not a setting%s%s%s", path,
                   near.best ? "; did you mean \"" : "", near.best ? near.best : "",
                   near.best ? "\"?" : "");
        } else if (json_is_object(model) && json_is_object(value)) {
            report_unknown_keys(reporter, path, value, model);
        } else if (json_is_object(model)) {
            report(reporter, true, "\"%s\" must be an object", path);
        }
    }
}

static void read_scheme(Bindings *bindings, Scheme scheme, const json_t *object, Reporter reporter)
{
    Bindings written = {0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const json_t *name = json_object_get(object, action_key(action));
        Control control;
        if (name == NULL || !scheme_offers(scheme, action)) {
            continue;
        }
        if (!read_control(name, scheme, &control)) {
            report(reporter, true, "\"bindings.%s.%s\" names no control that it can use",
                   scheme_key(scheme), action_key(action));
            continue;
        }
        Action rival = bindings_find(&written, scheme, control);
        if (rival != ACTION_NONE) {
            report(reporter, true, "\"bindings.%s.%s\" has the same control as \"%s\"",
                   scheme_key(scheme), action_key(rival), action_key(action));
        }
        written.controls[scheme][action] = control;
        bindings_assign(bindings, scheme, action, control);
    }
}

void settings_from_json(Settings *settings, json_t *object, SettingsFaultHandler *on_fault,
                        void *context)
{
    Reporter reporter = {on_fault, context};
    for (int i = 0; i < COUNT_OF(members); i++) {
        const json_t *json = json_object_get(object, members[i].key);
        if (json != NULL && !read_member(&members[i], json, (char *)settings + members[i].offset)) {
            report_bad_value(reporter, &members[i], json);
        }
    }
    const json_t *schemes = json_object_get(object, BINDINGS_KEY);
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        read_scheme(&settings->bindings, scheme, json_object_get(schemes, scheme_key(scheme)),
                    reporter);
    }
    json_t *known = settings_to_json(settings);
    report_unknown_keys(reporter, "", object, known);
    json_decref(known);
}

static json_t *object_under(json_t *parent, const char *key)
{
    if (!json_is_object(json_object_get(parent, key))) {
        json_object_set_new(parent, key, json_object());
    }
    return json_object_get(parent, key);
}

/* A control that is taken swaps, so one change can move another action. The scheme is therefore
 * written out whole, but for a mistyped control that its writer may yet put right. */
static void merge_scheme(json_t *object, Scheme scheme, const Bindings *before,
                         const Bindings *after)
{
    Settings stored = {.bindings = bindings_defaults()};
    settings_from_json(&stored, object, NULL, NULL);
    bool changed[ACTION_COUNT];
    bool any = false;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        Control control = after->controls[scheme][action];
        changed[action] = !control_equal(control, before->controls[scheme][action]);
        if (changed[action]) {
            bindings_assign(&stored.bindings, scheme, action, control);
            any = true;
        }
    }
    for (Action action = 0; any && action < ACTION_COUNT; action++) {
        json_t *names = object_under(object_under(object, BINDINGS_KEY), scheme_key(scheme));
        const json_t *old = json_object_get(names, action_key(action));
        Control control;
        if (scheme_offers(scheme, action) &&
            (changed[action] || old == NULL || read_control(old, scheme, &control))) {
            ControlText name = control_name(stored.bindings.controls[scheme][action]);
            json_object_set_new(names, action_key(action), json_string(name.text));
        }
    }
}

void settings_merge_changes(json_t *object, const Settings *before, const Settings *after)
{
    for (int i = 0; i < COUNT_OF(members); i++) {
        json_t *old = write_member(&members[i], before);
        json_t *value = write_member(&members[i], after);
        if (!json_equal(old, value)) {
            json_object_set(object, members[i].key, value);
        }
        json_decref(old);
        json_decref(value);
    }
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        merge_scheme(object, scheme, &before->bindings, &after->bindings);
    }
}
