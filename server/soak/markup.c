#include "server/soak/markup.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/require.h"
#include "shared/base/text.h"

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
