#include "server/config/config_value.h"

#include <string.h>

#include "server/io/words.h"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* The first quote of the opening kind that only a comment follows, so others may stand inside. */
static char *find_closing_quote(char *written)
{
    for (char *quote = strchr(written + 1, written[0]); quote != NULL;
         quote = strchr(quote + 1, written[0])) {
        const char *next = quote + 1 + strspn(quote + 1, " \t");
        if (*next == '\0' || (next > quote + 1 && (*next == ';' || *next == '#'))) {
            return quote;
        }
    }
    return NULL;
}

/* In text, a comment's mark stands after a space, and "Room #1" has none. */
static char *find_comment(char *written, bool is_text)
{
    for (char *mark = strpbrk(written, ";#"); mark != NULL; mark = strpbrk(mark + 1, ";#")) {
        const bool follows_space = mark == written || is_blank(mark[-1]);
        const bool stands_alone = mark[1] == '\0' || is_blank(mark[1]);
        if (!is_text || (follows_space && (stands_alone || (*mark == ';' && mark != written)))) {
            return mark;
        }
    }
    return NULL;
}

char *config_value_read(char *written, const Option *option, Error *error)
{
    const bool opens_quote = written[0] == '"' || written[0] == '\'';
    char *closing = opens_quote ? find_closing_quote(written) : NULL;
    if (closing != NULL) {
        *closing = '\0';
        return written + 1;
    }
    if (written[0] == '"' && strchr(written + 1, '"') == NULL) {
        error_set(error, "the quote is not closed");
        return NULL;
    }
    char *comment =
        find_comment(written, option->type == OPTION_TEXT || option->type == OPTION_LIST);
    if (comment != NULL && option->secret) {
        error_set(error, "put it in quotes, to show whether the '%c' is part of it", *comment);
        return NULL;
    }
    if (comment != NULL) {
        *comment = '\0';
    }
    return words_trim(written);
}
