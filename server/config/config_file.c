#include "server/config/config_file.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "server/config/config_value.h"
#include "server/config/options.h"
#include "server/io/words.h"
#include "shared/base/text.h"
#include "shared/cli/log.h"
#include "shared/cli/text_file.h"

typedef struct {
    const char *path;
    Settings *settings;
    char *rest;
    char *line; /* Whole, and trimmed. */
    int line_number;
    bool seen[PROGRAM_OPTIONS_MAX];
    bool refused;
    bool named_file_failed;
    Error *error;
} Reader;

/* inih takes an indented line for more of the last value, and the tail of a long line for a new
 * line. So it is shown each line trimmed and cut to its buffer, which is enough to find sections
 * and entries, and an entry is then taken from the whole line. */
static char *give_line(char *buffer, int capacity, void *context)
{
    Reader *reader = context;
    char *line = reader->refused ? NULL : text_file_next_line(&reader->rest);
    if (line == NULL) {
        return NULL;
    }
    reader->line = words_trim(line);
    reader->line_number++;
    (void)snprintf(buffer, (size_t)capacity, "%s", reader->line);
    return buffer;
}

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
static char *load(const char *path, Settings *settings, Error *error)
{
    if (settings->config_count == CONFIG_FILES_MAX) {
        error_set(error, "more than %d config files; does one name itself?", CONFIG_FILES_MAX);
        return NULL;
    }
    FileData *text = &settings->config_texts[settings->config_count];
    if (!text_file_read(path, CONFIG_FILE_BYTES_MAX, text, error)) {
        return NULL;
    }
    settings->config_count++;
    return text->bytes;
}

static bool parse(const char *path, char *text, Settings *settings, Error *error);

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
static bool split_call(Settings *settings, char *call, Error *error)
{
    const bool quoted = call[0] == '"' || call[0] == '\'';
    char *path_end = quoted ? strchr(call + 1, call[0]) : strpbrk(call, " \t");
    if (path_end == NULL || path_end[1 + strspn(path_end + 1, " \t")] == '\0') {
        return error_set(error, "send: expected the socket's path and then a command");
    }
    *path_end = '\0';
    settings->send = call + quoted;
    settings->send_command = words_trim(path_end + 1);
    return true;
}

static bool take_option(Reader *reader, const char *key, char *written)
{
    Error *error = reader->error;
    const Option *option = program_find_option(&server_program, key);
    if (option == NULL) {
        return refuse_unknown_key(key, error);
    }
    char *value = config_value_read(written, option, error);
    if (value == NULL || !option_set(option, reader->settings, value, error)) {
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
    if (option_names_config(option)) {
        return !is_set(value) || read_named_file(reader, value);
    }
    return strcmp(option->name, "send") != 0 || split_call(reader->settings, value, error);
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

static bool take_entry(Reader *reader, const char *written_section)
{
    char section[64];
    text_copy(section, sizeof section, written_section);
    char *separator = reader->line + strcspn(reader->line, "=:");
    *separator = '\0';
    char *key = words_trim(reader->line);
    char *written = words_trim(separator + 1);
    if (key[strcspn(key, " \t")] != '\0') {
        /* What follows is not quoted, because it may be a password. */
        key[strcspn(key, " \t")] = '\0';
        return error_set(reader->error, "'%s' needs an = after it; no key has a space", key);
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

static int on_entry(void *context, const char *section, const char *key, const char *value)
{
    (void)key;
    (void)value;
    Reader *reader = context;
    reader->refused = !take_entry(reader, section);
    return !reader->refused;
}

static bool parse(const char *path, char *text, Settings *settings, Error *error)
{
    Reader reader = {path, settings, .error = error};
    reader.rest = text;
    const int bad_line = ini_parse_stream(give_line, &reader, on_entry, &reader);
    if (bad_line == 0) {
        return true;
    }
    if (reader.named_file_failed && bad_line == reader.line_number) {
        return false; /* The error has its place already. */
    }
    if (!reader.refused || bad_line != reader.line_number) {
        error_set(error, "expected 'key = value', a [section] or a comment");
    }
    return error_set(error, "%s:%d: %s", path, bad_line, error->text);
}

bool config_file_read(const char *path, Settings *settings, Error *error)
{
    char *text = load(path, settings, error);
    return text != NULL && parse(path, text, settings, error);
}
