#include "shared/platform/text_file.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
} Encoding;

/* With no mark, UTF-16 shows by the zero half of a first character that is ASCII. */
static Encoding detect_encoding(const FileData *raw)
{
    if (raw->size < 2) {
        return ENCODING_UTF8;
    }
    if (memcmp(raw->bytes, "\xFF\xFE", 2) == 0 || raw->bytes[1] == '\0') {
        return ENCODING_UTF16_LITTLE;
    }
    if (memcmp(raw->bytes, "\xFE\xFF", 2) == 0 || raw->bytes[0] == '\0') {
        return ENCODING_UTF16_BIG;
    }
    return ENCODING_UTF8;
}

static uint32_t utf16_unit(const char *bytes, Encoding encoding)
{
    const int high = encoding == ENCODING_UTF16_LITTLE;
    return (uint32_t)(unsigned char)bytes[high] << 8 | (unsigned char)bytes[1 - high];
}

/* The length in bytes of the next character, or 0 if it is malformed. */
static size_t decode(const char *bytes, size_t length, Encoding encoding, uint32_t *code_point)
{
    if (encoding == ENCODING_UTF8) {
        return text_decode(bytes, length, code_point);
    }
    if (length < 2) {
        return 0;
    }
    const uint32_t first = utf16_unit(bytes, encoding);
    if (first < 0xD800 || first > 0xDFFF) {
        *code_point = first;
        return 2;
    }
    const uint32_t second = length >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if (first > 0xDBFF || second < 0xDC00 || second > 0xDFFF) {
        return 0;
    }
    *code_point = 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
    return 4;
}

static size_t encode_utf8(uint32_t code_point, char *out)
{
    static const unsigned char lead_of_size[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    const size_t size = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = size - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    out[0] = (char)(lead_of_size[size] | code_point);
    return size;
}

/* Returns 0, or the number of the first line that is not text. */
static int convert(const FileData *raw, FileData *text)
{
    const Encoding encoding = detect_encoding(raw);
    int line = 1;
    uint32_t previous = 0;
    for (size_t at = 0; at < raw->size;) {
        uint32_t c = 0;
        const size_t size = decode(raw->bytes + at, raw->size - at, encoding, &c);
        if (size == 0 || c == 0) {
            return line;
        }
        if (c == '\r' || (c == '\n' && previous != '\r')) {
            text->bytes[text->size++] = '\n';
            line++;
        } else if (c != '\n' && !(c == BYTE_ORDER_MARK && at == 0)) {
            text->size += encode_utf8(c, text->bytes + text->size);
        }
        previous = c;
        at += size;
    }
    return 0;
}

bool text_file_read(const char *path, size_t size_max, FileData *text, Error *error)
{
    FileData raw;
    if (!file_read(path, size_max, &raw, error)) {
        return false;
    }
    /* Two bytes of UTF-16 become at most three. */
    FileData converted = {NEW_ARRAY(char, raw.size + raw.size / 2 + 1), 0};
    const int bad_line = convert(&raw, &converted);
    free(raw.bytes);
    if (bad_line > 0) {
        free(converted.bytes);
        return error_set(error, "%s:%d: this is not UTF-8 text; save the file in that encoding",
                         path, bad_line);
    }
    *text = converted;
    return true;
}

char *text_file_next_line(char **rest)
{
    char *line = *rest;
    if (*line == '\0') {
        return NULL;
    }
    char *end = line + strcspn(line, "\n");
    *rest = *end == '\n' ? end + 1 : end;
    *end = '\0';
    return line;
}
