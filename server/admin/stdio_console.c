#include "server/admin/stdio_console.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/admin/console.h"
#include "server/admin/line_editor.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

enum { FOREGROUND_CHECK_MS = 200 };

struct StdioConsole {
    Console console;
    BroadcastLimiter limiter;
    uv_timer_t foreground_check;
    bool quit_on_eof;
    AsyncWriter *output;
    LogQueue *log;
    LineEditor *editor; /* With one, replies share the log's writer. */
    bool has_lost_output;
    int input_flags;
    /* A file cannot be watched like a stream, and trying aborts the process. */
    uv_handle_type input_type;
    union {
        uv_stream_t stream;
        uv_tty_t terminal;
        uv_pipe_t pipe;
        uv_fs_t file_read;
    } input;
};

static void on_file_read(uv_fs_t *request)
{
    Console *console = request->data;
    const ssize_t count = request->result;
    uv_fs_req_cleanup(request);
    if (uv_is_closing((uv_handle_t *)&console->work)) {
        return;
    }
    if (count > 0) {
        console_take_input(console, console->chunk, (size_t)count);
    } else {
        console_end_input(console);
    }
}

static void request_input(void *context)
{
    StdioConsole *stdio = context;
    Console *console = &stdio->console;
    if (stdio->input_type == UV_FILE) {
        const uv_buf_t space = uv_buf_init(console->chunk, sizeof console->chunk);
        stdio->input.file_read.data = console;
        uv_fs_read(console->work.loop, &stdio->input.file_read, STDIN_FILENO, &space, 1, -1,
                   on_file_read);
    } else if (stdio->input_type != UV_UNKNOWN_HANDLE) {
        console_read_stream(console, &stdio->input.stream);
    } else {
        console_end_input(console);
    }
}

static void write_reply(void *context, const char *bytes, size_t length)
{
    StdioConsole *stdio = context;
    if (stdio->editor != NULL) {
        line_editor_print(stdio->editor, bytes, length);
        return;
    }
    const int status = async_writer_status(stdio->output);
    if (status != 0 && !stdio->has_lost_output) {
        stdio->has_lost_output = true;
        log_error("replies to commands are being lost: %s", uv_strerror(status));
    }
    async_writer_write(stdio->output, bytes, length);
}

static size_t backlog(void *context)
{
    const StdioConsole *stdio = context;
    return async_writer_backlog(stdio->editor != NULL ? stdio->log->writer : stdio->output);
}

static void finish(void *context)
{
    const StdioConsole *stdio = context;
    if (stdio->quit_on_eof) {
        uv_stop(stdio->console.work.loop);
    }
}

static uv_handle_type open_input(StdioConsole *stdio, uv_loop_t *loop)
{
    const uv_handle_type type = uv_guess_handle(STDIN_FILENO);
    int status = type == UV_FILE ? 0 : UV_ENOTSUP;
    if (type == UV_TTY) {
        status = uv_tty_init(loop, &stdio->input.terminal, STDIN_FILENO, 0);
    } else if (type == UV_NAMED_PIPE) {
        uv_pipe_init(loop, &stdio->input.pipe, 0);
        status = uv_pipe_open(&stdio->input.pipe, STDIN_FILENO);
    }
    return status == 0 ? type : UV_UNKNOWN_HANDLE;
}

static void on_foreground_check(uv_timer_t *timer)
{
    StdioConsole *stdio = timer->data;
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (foreground >= 0 && foreground != getpgrp()) {
        return;
    }
    uv_timer_stop(timer);
    stdio->input_type = open_input(stdio, timer->loop);
    request_input(stdio);
}

static void on_terminal_closed(uv_handle_t *terminal)
{
    StdioConsole *stdio = terminal->data;
    if (!uv_is_closing((uv_handle_t *)&stdio->foreground_check)) {
        uv_timer_start(&stdio->foreground_check, on_foreground_check, FOREGROUND_CHECK_MS,
                       FOREGROUND_CHECK_MS);
    }
}

/* A job in the background may not read its terminal. libuv never reads again from a handle that
 * has failed, and a shell's `fg` need not send a signal, so a timer waits to open another. */
static bool recover(void *context, int status)
{
    StdioConsole *stdio = context;
    if (stdio->input_type != UV_TTY || status != UV_EIO || tcgetpgrp(STDIN_FILENO) < 0) {
        return false;
    }
    stdio->input.terminal.data = stdio;
    uv_close((uv_handle_t *)&stdio->input.terminal, on_terminal_closed);
    return true;
}

static void take_keys(void *context, const char *bytes, size_t length)
{
    StdioConsole *stdio = context;
    Buffer lines = {0};
    const bool goes_on = line_editor_take_keys(stdio->editor, bytes, length, &lines);
    console_take_input(&stdio->console, lines.length > 0 ? lines.bytes : "", (size_t)lines.length);
    buffer_release(&lines);
    if (!goes_on) {
        console_end_input(&stdio->console);
    }
}

static void add_log_line(void *context, const char *line, size_t length)
{
    const StdioConsole *stdio = context;
    if (async_writer_backlog(stdio->log->writer) + length <= LOG_QUEUE_BACKLOG_BYTES_MAX) {
        line_editor_print(stdio->editor, line, length);
    } else {
        stdio->log->dropped_lines++;
    }
}

StdioConsole *stdio_console_create(uv_loop_t *loop, const CommandContext *target, LogQueue *log,
                                   bool quit_on_eof)
{
    StdioConsole *stdio = NEW(StdioConsole);
    stdio->quit_on_eof = quit_on_eof;
    stdio->output = async_writer_create(STDOUT_FILENO);
    stdio->input_flags = fcntl(STDIN_FILENO, F_GETFL);
    stdio->input_type = open_input(stdio, loop);
    stdio->log = log;
    stdio->editor = line_editor_create(loop, log->writer, target->match);
    ConsolePort port = {stdio, request_input, write_reply, backlog, finish, recover, NULL};
    if (stdio->editor != NULL) {
        port.take_keys = take_keys;
        log_set_sink(add_log_line, stdio);
    }
    console_init(&stdio->console, loop, port, &stdio->limiter);
    uv_timer_init(loop, &stdio->foreground_check);
    stdio->foreground_check.data = stdio;
    console_begin(&stdio->console, target, stdio->input_type == UV_TTY);
    return stdio;
}

void stdio_console_destroy(StdioConsole *stdio)
{
    if (stdio == NULL) {
        return;
    }
    /* libuv made it non-blocking, and the parent may go on reading the same pipe. */
    (void)fcntl(STDIN_FILENO, F_SETFL, stdio->input_flags);
    if (stdio->editor != NULL) {
        log_set_sink(log_queue_take_line, stdio->log);
    }
    line_editor_destroy(stdio->editor);
    async_writer_destroy(stdio->output);
    console_release(&stdio->console);
    free(stdio);
}
