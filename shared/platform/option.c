#include "shared/platform/option.h"

#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/platform/path.h"

static double seconds_in_unit(char unit)
{
    switch (unit) {
    case 's':
    case 'S':
        return 1;
    case 'm':
    case 'M':
        return 60;
    case 'h':
    case 'H':
        return 3600;
    default:
        return 0;
    }
}

static bool parse_duration(const char *text, double *seconds)
{
    char digits[64];
    const size_t length = text_copy(digits, sizeof digits, text);
    const double unit_s = length > 0 ? seconds_in_unit(digits[length - 1]) : 0;
    if (unit_s > 0) {
        digits[length - 1] = '\0';
    }
    double count = 0;
    if (strlen(text) >= sizeof digits || !text_to_number(digits, &count) || count < 0) {
        return false;
    }
    *seconds = unit_s > 0 ? count * unit_s : count;
    return true;
}

static bool set_switch(bool *value, const char *text, Error *error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (text_equal_ignoring_case(text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return error_set(error, "expected yes or no, not '%s'", text);
}

static bool is_within_limits(const Option *option, double number)
{
    return number >= option->least && number <= option->most;
}

static bool set_integer(const Option *option, int *value, const char *text, Error *error)
{
    double number = 0;
    if (!text_to_number(text, &number) || number != floor(number) ||
        !is_within_limits(option, number)) {
        return error_set(error, "expected a whole number from %.0f to %.0f, not '%s'",
                         option->least, option->most, text);
    }
    *value = (int)number;
    return true;
}

static bool set_uint64(uint64_t *value, const char *text, Error *error)
{
    errno = 0;
    const unsigned long long number = strtoull(text, NULL, 10);
    if (text[0] == '\0' || text[strspn(text, "0123456789")] != '\0' || errno != 0) {
        return error_set(error, "expected a whole number from 0 to 2^64 - 1, not '%s'", text);
    }
    *value = number;
    return true;
}

static bool set_number(const Option *option, double *value, const char *text, Error *error)
{
    double number = 0;
    if (!text_to_number(text, &number) || !is_within_limits(option, number)) {
        return error_set(error, "expected a number from %.10g to %.10g, not '%s'", option->least,
                         option->most, text);
    }
    *value = number;
    return true;
}

static bool set_duration(const Option *option, double *value, const char *text, Error *error)
{
    double seconds = 0;
    if (!parse_duration(text, &seconds)) {
        return error_set(error, "expected a duration such as 30s, 5m or 2h, not '%s'", text);
    }
    if (!is_within_limits(option, seconds)) {
        return error_set(error, "expected a duration from %.10gs to %.10gs, not '%s'",
                         option->least, option->most, text);
    }
    *value = seconds;
    return true;
}

bool option_is_path(const Option *option)
{
    static const char *const names[] = {"FILE", "DIR", "PATH", "MAP"};
    for (int i = 0; i < COUNT_OF(names) && option->value_name != NULL; i++) {
        if (strncmp(option->value_name, names[i], strlen(names[i])) == 0) {
            return option->type == OPTION_TEXT || option->type == OPTION_LIST;
        }
    }
    return false;
}

/* Settings only borrow their text, so an expanded path lasts as long as the arguments do. */
typedef struct KeptPath {
    struct KeptPath *earlier;
    char text[];
} KeptPath;

static KeptPath *kept_paths;

static bool expand_home(const char **text, Error *error)
{
    char path[FILE_PATH_BYTES];
    if (!path_expand_home(*text, path, error)) {
        return false;
    }
    /* Release 0.1 took `~` as a folder's name, and what it stored there must still open. */
    if (strcmp(path, *text) == 0 || (file_exists(*text) && !file_exists(path))) {
        return true;
    }
    const size_t size = strlen(path) + 1;
    KeptPath *kept = memory_alloc(1, sizeof *kept + size);
    kept->earlier = kept_paths;
    kept_paths = kept;
    *text = memcpy(kept->text, path, size);
    return true;
}

static bool set_text(const Option *option, const char **value, const char *text, Error *error)
{
    if (text[0] == '~' && option_is_path(option) && !expand_home(&text, error)) {
        return false;
    }
    const size_t length = strlen(text);
    if (option->most > 0 && (double)length > option->most) {
        return error_set(error, "%zu bytes is too long; the limit is %.0f", length, option->most);
    }
    if (option->check != NULL && !option->check(text, error)) {
        return false;
    }
    *value = text;
    return true;
}

static bool add_item(const Option *option, OptionList *list, const char *text, Error *error)
{
    if (list->count == OPTION_LIST_MAX) {
        return error_set(error, "given more than %d times", OPTION_LIST_MAX);
    }
    if (!set_text(option, &list->items[list->count], text, error)) {
        return false;
    }
    list->count++;
    return true;
}

bool option_set(const Option *option, void *settings, const char *text, Error *error)
{
    void *value = (char *)settings + option->offset;
    switch (option->type) {
    case OPTION_SWITCH:
        return set_switch(value, text, error);
    case OPTION_INTEGER:
        return set_integer(option, value, text, error);
    case OPTION_UINT64:
        return set_uint64(value, text, error);
    case OPTION_NUMBER:
        return set_number(option, value, text, error);
    case OPTION_DURATION:
        return set_duration(option, value, text, error);
    case OPTION_TEXT:
        return set_text(option, value, text, error);
    case OPTION_LIST:
        return add_item(option, value, text, error);
    case OPTION_HEADING:
        break;
    }
    require_fail("a heading has no value", __FILE__, __LINE__);
}

const void *option_value(const Option *option, const void *settings)
{
    return (const char *)settings + option->offset;
}
