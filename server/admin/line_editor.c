#define _GNU_SOURCE /* NOLINT: for fopencookie. */
#include "server/admin/line_editor.h"

#include <histedit.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#include "server/admin/commands.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"

enum { END_OF_INPUT = 'D' - '@' };

struct LineEditor {
    EditLine *line;
    History *history;
    FILE *screen;
    AsyncWriter *terminal;
    Match *match;
    Buffer keys;
    int keys_used;
    bool is_editing;
    bool is_shown;
    struct termios editing_modes;
    uv_signal_t resumed;
    uv_signal_t resized;
};

static char prompt_text[] = "> ";

static char *prompt(EditLine *line)
{
    (void)line;
    return prompt_text;
}

static bool is_in_foreground(void)
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

static LineEditor *editor_of(EditLine *line)
{
    void *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static ssize_t draw(void *context, const char *bytes, size_t length)
{
    const LineEditor *editor = context;
    if (async_writer_backlog(editor->terminal) <= LOG_QUEUE_BACKLOG_BYTES_MAX) {
        async_writer_write(editor->terminal, bytes, length);
    }
    return (ssize_t)length;
}

/* The length of the next character. Zero if it has yet to arrive whole. */
static int peek_key(const LineEditor *editor, uint32_t *key)
{
    const size_t left = (size_t)(editor->keys.length - editor->keys_used);
    const size_t length =
        left > 0 ? text_decode(editor->keys.bytes + editor->keys_used, left, key) : 0;
    if (length == 0 && left >= TEXT_CHARACTER_BYTES_MAX) {
        *key = '?';
        return 1;
    }
    return (int)length;
}

static int read_key(EditLine *line, wchar_t *key)
{
    LineEditor *editor = editor_of(line);
    uint32_t point = 0;
    const int length = peek_key(editor, &point);
    editor->keys_used += length;
    *key = (wchar_t)point;
    return length > 0;
}

static void hide(LineEditor *editor)
{
    if (!editor->is_shown || !is_in_foreground()) {
        return;
    }
    const LineInfoW *typed = el_wline(editor->line);
    const int width = (int)strlen(prompt_text) +
                      max_int(wcswidth(typed->buffer, (size_t)(typed->cursor - typed->buffer)), 0);
    struct winsize size = {0};
    if (ioctl(STDIN_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && width >= size.ws_col) {
        (void)fprintf(editor->screen, "\033[%dA", width / size.ws_col);
    }
    (void)fputs("\r\033[J", editor->screen);
    (void)fflush(editor->screen);
    editor->is_shown = false;
}

static void show(LineEditor *editor)
{
    editor->is_shown = editor->is_editing && is_in_foreground();
    if (editor->is_shown) {
        /* A shell puts its own modes back when it suspends us. */
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &editor->editing_modes);
        el_set(editor->line, EL_REFRESH);
    }
}

void line_editor_print(LineEditor *editor, const char *text, size_t length)
{
    hide(editor);
    async_writer_write(editor->terminal, text, length);
    if (length > 0 && text[length - 1] == '\n') {
        show(editor);
    }
}

typedef struct {
    const char *typed;
    size_t typed_length;
    char common[NAME_BYTES]; /* What all the candidates start with. */
    int count;
    Buffer list;
} Candidates;

static void consider(Candidates *found, const char *word)
{
    if (strncasecmp(word, found->typed, found->typed_length) != 0) {
        return;
    }
    if (found->count++ == 0) {
        text_copy(found->common, sizeof found->common, word);
    }
    size_t shared = found->typed_length;
    while (found->common[shared] != '\0' && found->common[shared] == word[shared]) {
        shared++;
    }
    while (shared > 0 && (found->common[shared] & 0xC0) == 0x80) { /* Not half a character. */
        shared--;
    }
    found->common[shared] = '\0';
    buffer_printf(&found->list, "%s  ", word);
}

static void consider_arguments(const LineEditor *editor, const char *line, Candidates *found)
{
    if (strncasecmp(line, "map ", 4) == 0 || strncasecmp(line, "rotation ", 9) == 0) {
        for (int i = 0; i < catalogue_count(); i++) {
            consider(found, catalogue_entry(i)->name);
        }
        return;
    }
    int count = 0;
    const MatchPlayer *players = match_players(editor->match, &count);
    for (int i = 0; i < count; i++) {
        if (!players[i].bot) {
            consider(found, players[i].name);
        }
    }
}

static unsigned char complete(EditLine *line, int key)
{
    (void)key;
    LineEditor *editor = editor_of(line);
    const LineInfo *typed = el_line(line);
    const char *word = typed->cursor;
    while (word > typed->buffer && word[-1] != ' ') {
        word--;
    }
    Candidates found = {word, (size_t)(typed->cursor - word), .count = 0};
    if (word > typed->buffer) {
        consider_arguments(editor, typed->buffer, &found);
    }
    for (int i = 0; word == typed->buffer && commands_name(i) != NULL; i++) {
        consider(&found, commands_name(i));
    }
    if (found.count > 0 && strlen(found.common) > found.typed_length) {
        el_insertstr(line, found.common + found.typed_length);
    } else if (found.count > 1) {
        buffer_add(&found.list, "\n", 1);
        line_editor_print(editor, found.list.bytes, (size_t)found.list.length);
    }
    if (found.count == 1) {
        el_insertstr(line, " ");
    }
    buffer_release(&found.list);
    return found.count > 0 ? CC_REFRESH : CC_ERROR;
}

static void begin_line(LineEditor *editor)
{
    el_set(editor->line, EL_UNBUFFERED, 1);
    (void)tcgetattr(STDIN_FILENO, &editor->editing_modes);
    editor->is_editing = editor->is_shown = true;
}

static void end_line(LineEditor *editor)
{
    el_set(editor->line, EL_UNBUFFERED, 0);
    editor->is_editing = editor->is_shown = false;
}

/* In this mode libedit returns after each key, with all of the line so far. */
static void take_key(LineEditor *editor, Buffer *lines)
{
    int count = 0;
    (void)el_wgets(editor->line, &count);
    const LineInfo *typed = el_line(editor->line);
    const size_t length = (size_t)(typed->lastchar - typed->buffer);
    if (length == 1 && typed->buffer[0] == END_OF_INPUT) {
        hide(editor);
        end_line(editor);
    } else if (length > 0 && typed->buffer[length - 1] == '\n') {
        buffer_add(lines, typed->buffer, length);
        char entry[COMMAND_BYTES_MAX];
        if (text_clean(entry, sizeof entry, typed->buffer, length) > 0) {
            HistEvent event;
            history(editor->history, &event, H_ENTER, entry);
        }
        end_line(editor);
        begin_line(editor);
    }
}

bool line_editor_take_keys(LineEditor *editor, const char *keys, size_t length, Buffer *lines)
{
    if (!editor->is_shown) {
        show(editor);
    }
    buffer_add(&editor->keys, keys, length);
    for (uint32_t key; editor->is_editing && peek_key(editor, &key) > 0;) {
        take_key(editor, lines);
    }
    buffer_drop(&editor->keys, editor->keys_used);
    editor->keys_used = 0;
    (void)fflush(editor->screen);
    return editor->is_editing;
}

static void on_terminal_changed(uv_signal_t *handle, int number)
{
    (void)number;
    LineEditor *editor = handle->data;
    hide(editor);
    el_resize(editor->line);
    show(editor);
}

static void watch(LineEditor *editor, uv_loop_t *loop, uv_signal_t *handle, int number)
{
    uv_signal_init(loop, handle);
    handle->data = editor;
    uv_signal_start(handle, on_terminal_changed, number);
}

static void configure(LineEditor *editor)
{
    HistEvent event;
    editor->history = history_init();
    history(editor->history, &event, H_SETSIZE, LINE_EDITOR_HISTORY_MAX);
    history(editor->history, &event, H_SETUNIQUE, 1);
    EditLine *line = editor->line;
    el_set(line, EL_CLIENTDATA, editor);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_PROMPT, prompt);
    el_set(line, EL_HIST, history, editor->history);
    el_wset(line, EL_GETCFN, read_key);
    /* The narrow call leaks its copies of the two strings. */
    el_wset(line, EL_ADDFN, L"complete", L"Complete a word", complete);
    el_set(line, EL_BIND, "^I", "complete", NULL);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
}

LineEditor *line_editor_create(uv_loop_t *loop, AsyncWriter *terminal, Match *match)
{
    const char *kind = getenv("TERM");
    if (!isatty(STDOUT_FILENO) || !isatty(STDERR_FILENO) || !is_in_foreground() || kind == NULL ||
        kind[0] == '\0' || strcmp(kind, "dumb") == 0) {
        return NULL;
    }
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    LineEditor *editor = NEW(LineEditor);
    editor->terminal = terminal;
    editor->match = match;
    editor->screen = fopencookie(editor, "w", (cookie_io_functions_t){.write = draw});
    REQUIRE(editor->screen != NULL);
    editor->line = el_init_fd("sightline-server", stdin, editor->screen, editor->screen,
                              STDIN_FILENO, STDERR_FILENO, STDERR_FILENO);
    REQUIRE(editor->line != NULL);
    configure(editor);
    watch(editor, loop, &editor->resumed, SIGCONT);
    watch(editor, loop, &editor->resized, SIGWINCH);
    begin_line(editor);
    return editor;
}

void line_editor_destroy(LineEditor *editor)
{
    if (editor != NULL) {
        hide(editor);
        el_end(editor->line);
        history_end(editor->history);
        (void)fclose(editor->screen);
        buffer_release(&editor->keys);
        free(editor);
    }
}
