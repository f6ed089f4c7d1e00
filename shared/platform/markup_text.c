#include "shared/platform/markup_text.h"

#include <string.h>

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
