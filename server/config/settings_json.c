#include "server/config/settings_json.h"

#include <inttypes.h>
#include <string.h>

#include "server/config/options.h"
#include "server/io/json_line.h"

/* Exactly as given where JSON can hold it, spaces at its ends included. */
static json_t *verbatim(const char *text)
{
    json_t *string = json_string(text);
    return string != NULL ? string : json_text(text);
}

static json_t *text_json(const Option *option, const char *text)
{
    if (!is_set(text)) {
        return json_null();
    }
    return verbatim(option->secret ? "********" : text);
}

static json_t *list_json(const OptionList *list)
{
    json_t *items = json_array();
    for (int i = 0; i < list->count; i++) {
        json_array_append_new(items, verbatim(list->items[i]));
    }
    return items;
}

static json_t *uint64_json(uint64_t number)
{
    return number <= INT64_MAX ? json_count(number) : json_sprintf("%" PRIu64, number);
}

static json_t *option_json(const Option *option, const ServerSettings *settings)
{
    const void *value = option_value(option, settings);
    switch (option->type) {
    case OPTION_SWITCH:
        return json_boolean(*(const bool *)value);
    case OPTION_INTEGER:
        return *(const int *)value >= option->least ? json_integer(*(const int *)value)
                                                    : json_null();
    case OPTION_UINT64:
        return settings_has(settings, option->name) ? uint64_json(*(const uint64_t *)value)
                                                    : json_null();
    case OPTION_NUMBER:
    case OPTION_DURATION:
        return json_real(*(const double *)value);
    case OPTION_TEXT:
        return text_json(option, *(const char *const *)value);
    case OPTION_LIST:
        return list_json(value);
    case OPTION_HEADING:
        break;
    }
    return json_null();
}

json_t *settings_json(const ServerSettings *settings)
{
    json_t *object = json_object();
    for (int i = 0; i < server_program.option_count; i++) {
        const Option *option = &server_program.options[i];
        /* Which files the settings came from is not one of them. */
        if (option->type != OPTION_HEADING && !option_names_config(option)) {
            json_object_set_new(object, option->name, option_json(option, settings));
        }
    }
    if (settings->send_command != NULL) {
        const char *quote = strpbrk(settings->send, " \t") != NULL ? "\"" : "";
        json_object_set_new(
            object, "send",
            json_sprintf("%s%s%s %s", quote, settings->send, quote, settings->send_command));
    }
    return object;
}

bool settings_differ(const Option *option, const ServerSettings *a, const ServerSettings *b)
{
    if (option_names_config(option)) {
        return false;
    }
    Option unmasked = *option;
    unmasked.secret = false;
    json_t *first = option_json(&unmasked, a);
    json_t *second = option_json(&unmasked, b);
    const bool differ = !json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return differ;
}
