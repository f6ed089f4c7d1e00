#include "server/io/json_line.h"

#include <float.h>
#include <math.h>

#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/platform/file.h"

static int add_piece(const char *bytes, size_t length, void *out)
{
    buffer_add(out, bytes, length);
    return 0;
}

static void write_with_digits(json_t *value, int digits, Buffer *out)
{
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(digits);
    REQUIRE(json_dump_callback(value, add_piece, out, flags) == 0);
    buffer_add(out, "\n", 1);
    json_decref(value);
}

void json_line_write(json_t *value, Buffer *out)
{
    write_with_digits(value, FLT_DIG + 1, out);
}

void json_line_write_exactly(json_t *value, Buffer *out)
{
    write_with_digits(value, DBL_DECIMAL_DIG, out);
}

json_t *json_text(const char *text)
{
    if (text == NULL) {
        return json_null();
    }
    char clean[FILE_PATH_BYTES];
    return json_stringn(clean, text_copy(clean, sizeof clean, text));
}

json_t *json_float(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}
