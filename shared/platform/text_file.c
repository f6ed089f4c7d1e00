#include "shared/platform/text_file.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

/* iconv must be told. Release 0.1 also read UTF-16 with no mark, by the zero in its first unit. */
static const char *encoding_of(const FileData *raw)
{
    const char *start = raw->size >= 2 ? raw->bytes : "  ";
    return memcmp(start, "\xFF\xFE", 2) == 0 || start[1] == '\0'   ? "UTF-16LE"
           : memcmp(start, "\xFE\xFF", 2) == 0 || start[0] == '\0' ? "UTF-16BE"
                                                                   : "UTF-8";
}

/* Converts as much as is well formed. False if that is not all. */
static bool convert(FileData in, const char *from, const char *to, FileData *out)
{
    size_t room = 2 * in.size + 2;
    char *end = out->bytes = NEW_ARRAY(char, room + 1);
    iconv_t converter = iconv_open(to, from);
    REQUIRE(converter != (iconv_t)-1); /* NOLINT(performance-no-int-to-ptr) */
    const bool whole = iconv(converter, &in.bytes, &in.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    out->size = (size_t)(end - out->bytes);
    return whole;
}

/* Stops at a zero. Returns the number of the last line. */
static int normalise_lines(FileData *text)
{
    int line = 1;
    char *to = text->bytes;
    for (const char *from = text_file_skip_mark(text->bytes); *from != '\0'; from++) {
        const char c = (char)(*from == '\r' ? '\n' : *from);
        from += from[0] == '\r' && from[1] == '\n';
        line += c == '\n';
        *to++ = c;
    }
    *to = '\0';
    text->size = (size_t)(to - text->bytes);
    return line;
}

bool text_file_read(const char *path, size_t size_max, FileData *text, Error *error)
{
    FileData raw;
    if (!file_read(path, size_max, &raw, error)) {
        return false;
    }
    FileData converted;
    const bool is_text = convert(raw, encoding_of(&raw), "UTF-8", &converted) &&
                         strlen(converted.bytes) == converted.size;
    free(raw.bytes);
    const int last_line = normalise_lines(&converted);
    if (!is_text) {
        free(converted.bytes);
        return error_set(error, "%s:%d: this is not UTF-8 text; save the file in that encoding",
                         path, last_line);
    }
    *text = converted;
    return true;
}

FileData text_file_encode(const FileData *raw, const char *text)
{
    FileData encoded;
    REQUIRE(convert((FileData){(char *)text, strlen(text)}, "UTF-8", encoding_of(raw), &encoded));
    return encoded;
}

char *text_file_skip_mark(char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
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
