#include "server/config/config_file.h"
#include "shared/game/tuning.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "server/config/options.h"
#include "server/io/words.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

typedef struct {
    const char *path;
    ServerSettings *settings;
    int line_number;
    char section[64];
    bool seen[PROGRAM_OPTIONS_MAX];
    bool named_file_failed; /* The error then has its place already. */
    Error *error;
    ConfigEntryTaker *take; /* NULL for the server's own keys. */
    void *context;
} Reader;

static bool refuse_unknown_key(const char *key, Error *error)
{
    if (tuning_find(key) >= 0) {
        return error_set(error, "'%s' belongs under [tuning]", key);
    }
    const char *nearest = program_nearest_option(&server_program, key);
    if (nearest == NULL) {
        return error_set(error, "unknown key '%s'; sightline-server --help lists them", key);
    }
    return error_set(error, "unknown key '%s'; did you mean '%s'?", key, nearest);
}

/* The settings keep the text. NULL on failure. */
static char *load(const char *path, ServerSettings *settings, Error *error)
{
    if (settings->config_count == CONFIG_FILES_MAX) {
        error_set(error, "more than %d config files; does one name itself?", CONFIG_FILES_MAX);
        return NULL;
    }
    FileData *text = &settings->config_texts[settings->config_count];
    if (!text_file_read(path, CONFIG_FILE_BYTES_MAX, text, error)) {
        return NULL;
    }
    (void)snprintf(settings->config_paths[settings->config_count++], FILE_PATH_BYTES, "%s", path);
    return text->bytes;
}

static bool parse(const char *path, char *text, ServerSettings *settings, Error *error);

/* Its lines count as if they stood in this one's place. */
static bool read_named_file(Reader *reader, const char *path)
{
    char beside[FILE_PATH_BYTES];
    const bool lies_beside = !file_exists(path) &&
                             file_path_beside(reader->path, path, beside, sizeof beside) &&
                             file_exists(beside);
    path = lies_beside ? beside : path;
    char *text = load(path, reader->settings, reader->error);
    reader->named_file_failed = text != NULL && !parse(path, text, reader->settings, reader->error);
    return text != NULL && !reader->named_file_failed;
}

/* PATH COMMAND, where a path that holds a space is in quotes. */
static bool take_call(const Option *send, ServerSettings *settings, char *call, Error *error)
{
    const bool quoted = call[0] == '"' || call[0] == '\'';
    char *path_end = quoted ? strchr(call + 1, call[0]) : strpbrk(call, " \t");
    if (path_end == NULL || path_end[1 + strspn(path_end + 1, " \t")] == '\0') {
        return error_set(error, "expected the socket's path and then a command");
    }
    *path_end = '\0';
    settings->send_command = words_trim(path_end + 1);
    return option_set(send, settings, call + quoted, error);
}

static bool take_value(const Option *option, ServerSettings *settings, char *value, Error *error)
{
    return strcmp(option->name, "send") == 0 ? take_call(option, settings, value, error)
                                             : option_set(option, settings, value, error);
}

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

static bool take_option(Reader *reader, const char *key, char *written)
{
    Error *error = reader->error;
    const Option *option = program_find_option(&server_program, key);
    if (option == NULL) {
        return refuse_unknown_key(key, error);
    }
    char *value = config_value_read(written, option, error);
    if (value == NULL || !take_value(option, reader->settings, value, error)) {
        return error_set(error, "%s: %s", option->name, error->text);
    }
    const ptrdiff_t row = option - server_program.options;
    if (reader->seen[row] && option->type != OPTION_LIST) {
        log_warning("%s:%d: '%s' is set again, and this value wins", reader->path,
                    reader->line_number, option->name);
    }
    reader->seen[row] = reader->settings->in_file[row] = true;
    if (!options_agree(reader->settings, error)) {
        return false;
    }
    return !option_names_config(option) || !is_set(value) ||
           read_named_file(reader, *(const char *const *)option_value(option, reader->settings));
}

/* Rewrites the line as the KEY=VALUE that --tune takes. */
static bool take_tuning(Reader *reader, char *key, char *written)
{
    if (program_find_option(&server_program, key) != NULL) {
        return error_set(reader->error, "'%s' belongs under [server]", key);
    }
    const Option number = {.type = OPTION_NUMBER};
    const char *value = config_value_read(written, &number, reader->error);
    if (value == NULL) {
        return false;
    }
    char *after_key = key;
    for (; *after_key != '\0'; after_key++) {
        *after_key = (char)tolower((unsigned char)*after_key);
    }
    memmove(after_key + 1, value, strlen(value) + 1);
    *after_key = '=';
    const Option *tune = program_find_option(&server_program, "tune");
    return option_set(tune, reader->settings, key, reader->error);
}

static bool refuse_line(Error *error)
{
    return error_set(error, "expected 'key = value', a [section] or a comment");
}

static bool take_entry(Reader *reader, char *line)
{
    const char *section = reader->section;
    char *separator = strpbrk(line, "=:");
    if (separator == NULL) {
        return refuse_line(reader->error);
    }
    *separator = '\0';
    char *key = words_trim(line);
    char *written = words_trim(separator + 1);
    if (key[strcspn(key, " \t")] != '\0') {
        /* What follows is not quoted, because it may be a password. */
        key[strcspn(key, " \t")] = '\0';
        return error_set(reader->error, "'%s' needs an = after it; no key has a space", key);
    }
    if (reader->take != NULL) {
        return reader->take(reader->context, section, key, written, reader->error);
    }
    if (text_equal_ignoring_case(section, "server")) {
        return take_option(reader, key, written);
    }
    if (text_equal_ignoring_case(section, "tuning")) {
        return take_tuning(reader, key, written);
    }
    if (section[0] == '\0') {
        return error_set(reader->error, "'%s' needs a line [server] above it", key);
    }
    return error_set(reader->error, "unknown section [%s]; there are [server] and [tuning]",
                     section);
}

/* Even one with a misspelt key, or with no `=`. It cuts the text. */
static bool looks_like_entry(char *text)
{
    if (strchr(text, '=') != NULL) {
        return true;
    }
    char *key_end = text + strcspn(text, " \t:");
    const bool has_colon = key_end[strspn(key_end, " \t")] == ':';
    *key_end = '\0';
    return has_colon || program_find_option(&server_program, text) != NULL ||
           tuning_find(text) >= 0;
}

/* What follows the `]` is never quoted, because it may be a password. */
static bool take_section(Reader *reader, char *line)
{
    char *end = strchr(line, ']');
    if (end == NULL) {
        return refuse_line(reader->error);
    }
    *end++ = '\0';
    text_copy(reader->section, sizeof reader->section, line + 1);
    end[strcspn(end, ";#")] = '\0';
    char *after = words_trim(end + strspn(end, " \t=:")); /* As in `[server]:`. */
    if (after[0] == '\0') {
        return true;
    }
    if (looks_like_entry(after)) {
        return error_set(reader->error, "a key needs a line of its own, below [%s]",
                         reader->section);
    }
    log_warning("%s:%d: the text after [%s] is ignored; a comment starts with ;", reader->path,
                reader->line_number, reader->section);
    return true;
}

static bool take_line(Reader *reader, char *line)
{
    /* Files that were joined together keep their marks, and some editors leave page breaks. */
    line = words_trim(text_file_skip_mark(line));
    line += strspn(line, " \t\f\v");
    if (line[0] == '\0' || line[0] == ';' || line[0] == '#') {
        return true;
    }
    return line[0] == '[' ? take_section(reader, line) : take_entry(reader, line);
}

static bool take_lines(Reader *reader, char *text)
{
    while (*text != '\0') {
        reader->line_number++;
        if (!take_line(reader, text_file_next_line(&text))) {
            return !reader->named_file_failed &&
                   error_set(reader->error, "%s:%d: %s", reader->path, reader->line_number,
                             reader->error->text);
        }
    }
    return true;
}

static bool parse(const char *path, char *text, ServerSettings *settings, Error *error)
{
    return take_lines(&(Reader){path, settings, .error = error}, text);
}

bool config_text_parse(const char *path, char *text, ConfigEntryTaker *take, void *context,
                       Error *error)
{
    return take_lines(&(Reader){path, .error = error, .take = take, .context = context}, text);
}

bool config_file_read(const char *path, ServerSettings *settings, Error *error)
{
    char *text = load(path, settings, error);
    return text != NULL && parse(path, text, settings, error);
}
