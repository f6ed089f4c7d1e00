#include "server/soak/markup.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/require.h"
#include "shared/base/text.h"

void markup_write_text(const char *text, FILE *out)
{
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        size_t length = text_decode(text, (size_t)(end - text), &code);
        if (length == 0 || (code < ' ' && code != '\n') || code == 0xFFFE || code == 0xFFFF) {
            fputc('?', out);
        } else if (strchr("<>&\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fwrite(text, 1, length, out);
        }
        text += length > 0 ? length : 1;
    }
}

void markup_write_printed(void (*print)(const json_t *, FILE *), const json_t *report, FILE *out)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream != NULL);
    print(report, stream);
    fclose(stream);
    markup_write_text(text, out);
    free(text);
}
