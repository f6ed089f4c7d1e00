#include "server/maps/reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "server/maps/document.h"
#include "server/maps/tiled_limits.h"
#include "shared/base/text.h"

static bool to_number(const json_t *value, double *number)
{
    *number = json_number_value(value);
    return json_is_number(value) ||
           (json_is_string(value) && text_to_number(json_string_value(value), number));
}

bool reader_fail(Reader *reader, const json_t *node, const char *format, ...)
{
    if (reader->failed) {
        return false;
    }
    reader->failed = true;
    char cause[sizeof reader->error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char line[32] = "";
    if (json_is_integer(json_object_get(node, DOCUMENT_LINE))) {
        snprintf(line, sizeof line, ":%lld",
                 (long long)json_integer_value(json_object_get(node, DOCUMENT_LINE)));
    }
    char subject[96] = "";
    double id;
    if (*document_text(node, "name")) {
        snprintf(subject, sizeof subject, " \"%.64s\":", document_text(node, "name"));
    } else if (to_number(json_object_get(node, "id"), &id)) {
        snprintf(subject, sizeof subject, " id %g:", id);
    }
    return error_set(reader->error, "%s%s:%s %s", reader->path, line, subject, cause);
}

bool reader_spend(Reader *reader, const json_t *node, int64_t steps)
{
    reader->steps += steps;
    if (reader->steps > TILED_STEPS_MAX) {
        reader_fail(reader, node,
                    "the map is too complex: reading its layers and shapes may take %d steps",
                    TILED_STEPS_MAX);
    }
    return !reader->failed;
}

double reader_number(Reader *reader, const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    double number = 0;
    if (value && !to_number(value, &number)) {
        reader_fail(reader, node, "%s is not a number", key);
    } else if (fabs(number) > TILED_COORDINATE_MAX) {
        reader_fail(reader, node, "%s is too large: it is %.0f, and the limit is %d", key, number,
                    TILED_COORDINATE_MAX);
    }
    return reader->failed ? 0 : number;
}

Pixels reader_pixels(Reader *reader, const json_t *node, const char *x_key, const char *y_key)
{
    double x = reader_number(reader, node, x_key);
    return (Pixels){x, reader_number(reader, node, y_key)};
}

static double number_or_zero(const json_t *node, const char *key)
{
    double number;
    bool valid =
        to_number(json_object_get(node, key), &number) && fabs(number) <= TILED_COORDINATE_MAX;
    return valid ? number : 0;
}

Pixels pixels_or_zero(const json_t *node, const char *x_key, const char *y_key)
{
    return (Pixels){number_or_zero(node, x_key), number_or_zero(node, y_key)};
}

bool gid_from_json(const json_t *value, uint32_t *gid)
{
    double number;
    if (!to_number(value, &number) || number < 0 || number > UINT32_MAX ||
        number != floor(number)) {
        return false;
    }
    *gid = (uint32_t)number;
    return true;
}

bool reader_flag(const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    double number;
    return json_is_true(value) || json_is_object(value) ||
           (to_number(value, &number) && number != 0) ||
           text_equal_ignoring_case(document_text(node, key), "true");
}
