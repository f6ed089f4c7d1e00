#include "shared/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

#include "shared/base/require.h"

enum { DISTANCE_BYTES_MAX = 64 };

size_t text_decode(const char *text, size_t length, uint32_t *code_point)
{
    utf8proc_int32_t decoded = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)length, &decoded);
    *code_point = (uint32_t)decoded;
    return size > 0 ? (size_t)size : 0;
}

static bool is_spacing(uint32_t c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

/* Codes that steer a terminal, reorder the text round them, or that XML forbids. */
static bool is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x061C || c == 0x200B || c == 0x200E ||
           c == 0x200F || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

size_t text_clean(char *out, size_t capacity, const char *text, size_t length)
{
    REQUIRE(capacity > 0);
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        uint32_t c = 0;
        const char *bytes = text + at;
        size_t size = text_decode(bytes, length - at, &c);
        at += size > 0 ? size : 1;
        if (size == 0) {
            bytes = "?";
            size = 1;
        } else if (is_spacing(c)) {
            bytes = " ";
            size = written > 0 ? 1 : 0;
        } else if (is_control(c)) {
            continue;
        }
        if (written + size >= capacity) {
            break;
        }
        memmove(out + written, bytes, size);
        written += size;
    }
    while (written > 0 && out[written - 1] == ' ') {
        written--;
    }
    out[written] = '\0';
    return written;
}

size_t text_copy(char *out, size_t capacity, const char *text)
{
    return text_clean(out, capacity, text, strlen(text));
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool text_equal_ignoring_case(const char *a, const char *b)
{
    while (*a != '\0' && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return lower(*a) == lower(*b);
}

bool text_to_number(const char *text, double *number)
{
    /* strtod alone would also take hexadecimal, "inf" and "nan". */
    if (text[strspn(text, "0123456789+-.eE \t")] != '\0') {
        return false;
    }
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || end[strspn(end, " \t")] != '\0' || !isfinite(value)) {
        return false;
    }
    *number = value;
    return true;
}

int text_distance(const char *a, const char *b)
{
    const int a_length = (int)strnlen(a, DISTANCE_BYTES_MAX);
    const int b_length = (int)strnlen(b, DISTANCE_BYTES_MAX);
    int row[DISTANCE_BYTES_MAX + 1] = {0};
    for (int j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (int i = 1; i <= a_length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            const int replace = diagonal + (lower(a[i - 1]) != lower(b[j - 1]));
            const int insert = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replace < insert ? replace : insert;
        }
    }
    return row[b_length];
}
