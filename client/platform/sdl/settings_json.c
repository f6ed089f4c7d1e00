#include "client/platform/sdl/settings_json.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/platform/suggestion.h"

#define BINDINGS_KEY "bindings"

static json_t *write_field(const SettingField *field, const Settings *settings)
{
    const void *value = (const char *)settings + field->offset;
    switch (field->type) {
    case SETTING_SWITCH:
        return json_boolean(*(const bool *)value);
    case SETTING_COUNT:
        return json_integer(*(const int *)value);
    case SETTING_TEXT:
        return json_string(value);
    default:
        return json_string(field->words[*(const int *)value]);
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
    for (int i = 0; i < setting_field_count; i++) {
        json_object_set_new(object, setting_fields[i].key,
                            write_field(&setting_fields[i], settings));
    }
    json_t *schemes = json_object();
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        json_object_set_new(schemes, scheme_key(scheme), write_scheme(&settings->bindings, scheme));
    }
    json_object_set_new(object, BINDINGS_KEY, schemes);
    return object;
}

static bool read_word(const SettingField *field, const char *written, int *index)
{
    char word[SETTINGS_WORD_BYTES];
    text_copy(word, sizeof word, written);
    for (int i = 0; i < field->limit; i++) {
        if (text_equal_ignoring_case(word, field->words[i])) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool read_text(const SettingField *field, const char *written, char *value)
{
    char text[SETTINGS_ADDRESS_BYTES];
    text_copy(text, sizeof text, written);
    if (field->accepts != NULL && !field->accepts(text)) {
        return false;
    }
    text_copy(value, (size_t)field->limit, text);
    return true;
}

static bool read_field(const SettingField *field, const json_t *json, void *value)
{
    double number = json_is_number(json) ? json_number_value(json) : -1;
    double count = number == floor(number) ? number : -1;
    if (field->type == SETTING_SWITCH && json_is_boolean(json)) {
        *(bool *)value = json_is_true(json);
    } else if (field->type == SETTING_COUNT && count >= 0 && count <= field->limit) {
        *(int *)value = (int)count;
    } else if (field->type == SETTING_TEXT && json_is_string(json)) {
        return read_text(field, json_string_value(json), value);
    } else {
        return field->type == SETTING_WORD && json_is_string(json) &&
               read_word(field, json_string_value(json), value);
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

static void report_bad_value(Reporter reporter, const SettingField *field, const json_t *json)
{
    char *written = json_dumps(json, JSON_ENCODE_ANY);
    char wanted[64] = "";
    if (field->type == SETTING_SWITCH) {
        snprintf(wanted, sizeof wanted, ": it takes true or false");
    } else if (field->type == SETTING_COUNT) {
        snprintf(wanted, sizeof wanted, ": it takes a whole number from 0 to %d", field->limit);
    }
    for (int i = 0; field->type == SETTING_WORD && i < field->limit; i++) {
        size_t length = strlen(wanted);
        snprintf(wanted + length, sizeof wanted - length, "%s \"%s\"",
                 i == 0 ? ": it takes" : " or", field->words[i]);
    }
    report(reporter, true, "\"%s\" cannot be %.40s%s", field->key, written, wanted);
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
    for (int i = 0; i < setting_field_count; i++) {
        const json_t *json = json_object_get(object, setting_fields[i].key);
        if (json != NULL &&
            !read_field(&setting_fields[i], json, (char *)settings + setting_fields[i].offset)) {
            report_bad_value(reporter, &setting_fields[i], json);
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
    for (int i = 0; i < setting_field_count; i++) {
        json_t *old = write_field(&setting_fields[i], before);
        json_t *value = write_field(&setting_fields[i], after);
        if (!json_equal(old, value)) {
            json_object_set(object, setting_fields[i].key, value);
        }
        json_decref(old);
        json_decref(value);
    }
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        merge_scheme(object, scheme, &before->bindings, &after->bindings);
    }
}

enum {
    DEPTH_MAX = 16,
    VALUE_BYTES_MAX = 4096, /* Bounds the work on a value that never ends. */
};

typedef struct {
    const char *at;
    const char *end;
} Cursor;

/* Passes over spaces, and then over `wanted` if that comes next. */
static bool take(Cursor *cursor, char wanted)
{
    while (cursor->at < cursor->end && isspace((unsigned char)*cursor->at)) {
        cursor->at++;
    }
    bool found = cursor->at < cursor->end && *cursor->at == wanted;
    cursor->at += found;
    return found;
}

/* NULL, with the cursor left where it was, if no value starts there. */
static json_t *take_value(Cursor *cursor)
{
    size_t size = (size_t)(cursor->end - cursor->at);
    json_error_t place;
    json_t *value = json_loadb(cursor->at, size < VALUE_BYTES_MAX ? size : VALUE_BYTES_MAX,
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &place);
    cursor->at += value != NULL ? place.position : 0;
    return value;
}

static void take_members(Cursor *cursor, json_t *object, int depth);

static void take_member(Cursor *cursor, json_t *object, int depth)
{
    Cursor ahead = *cursor;
    json_t *key = take_value(&ahead);
    if (key == NULL || !take(&ahead, ':')) {
        cursor->at++; /* The quote may have been a closing one. */
    } else if (depth < DEPTH_MAX && take(&ahead, '{')) {
        json_t *inner = json_object();
        take_members(&ahead, inner, depth + 1);
        json_object_set_new(object, json_string_value(key), inner);
        *cursor = ahead;
    } else {
        json_object_set_new(object, json_string_value(key), take_value(&ahead));
        *cursor = ahead;
    }
    json_decref(key);
}

static void take_members(Cursor *cursor, json_t *object, int depth)
{
    while (cursor->at < cursor->end) {
        if (*cursor->at == '"') {
            take_member(cursor, object, depth);
        } else if (*cursor->at++ == '}' && depth > 0) {
            return;
        }
    }
}

json_t *settings_json_salvage(const char *text, size_t size)
{
    json_t *object = json_object();
    take_members(&(Cursor){text, text + size}, object, 0);
    return object;
}
