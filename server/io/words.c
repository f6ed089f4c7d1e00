#include "server/io/words.h"

#include <string.h>

#define SPACES " \t\r"
#define NO_BREAK_SPACE "\xC2\xA0"

/* The length of the space that starts the text, or 0. */
static size_t measure_space(const char *text)
{
    const size_t wide = strlen(NO_BREAK_SPACE);
    if (strncmp(text, NO_BREAK_SPACE, wide) == 0) {
        return wide;
    }
    return *text != '\0' && strchr(SPACES, *text) != NULL;
}

static char *skip_spaces(char *text)
{
    while (measure_space(text) > 0) {
        text += measure_space(text);
    }
    return text;
}

/* Returns where the next word may start, or NULL if a quote is left open. */
static char *end_word(char *word)
{
    bool quoted = false;
    char *from = word;
    char *to = word;
    for (; *from != '\0' && (quoted || measure_space(from) == 0); from++) {
        if (*from == '"') {
            quoted = !quoted;
        } else {
            *to++ = *from;
        }
    }
    from = skip_spaces(from);
    *to = '\0';
    return quoted ? NULL : from;
}

bool words_split(char *line, Words *words, Error *error)
{
    words->count = 0;
    for (char *word = skip_spaces(line); *word != '\0';) {
        if (words->count == WORDS_MAX) {
            return error_set(error, "more than %d words", WORDS_MAX);
        }
        words->items[words->count++] = word;
        word = end_word(word);
        if (word == NULL) {
            return error_set(error, "a quote is not closed");
        }
    }
    return true;
}

char *words_cut_first(char *line)
{
    char *end = line;
    while (*end != '\0' && measure_space(end) == 0) {
        end++;
    }
    char *rest = skip_spaces(end);
    *end = '\0';
    return rest;
}

char *words_trim(char *text)
{
    text = skip_spaces(text);
    char *end = text;
    for (char *at = text; *at != '\0';) {
        const size_t space = measure_space(at);
        at += space > 0 ? space : 1;
        end = space > 0 ? end : at;
    }
    *end = '\0';
    return text;
}

char *words_unquote(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || strchr(text + 1, '"') != text + length - 1) {
        return text;
    }
    text[length - 1] = '\0';
    return text + 1;
}
