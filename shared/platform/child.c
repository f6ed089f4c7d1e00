#include "shared/platform/child.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "shared/base/memory.h"

enum { STOP_TIMEOUT_MS = 3000, READ_BYTES = 65536 };

typedef struct {
    uv_pipe_t pipe; /* First, so that a handle is its reader. */
    LineHandler *handler;
    void *context;
    char chunk[READ_BYTES];
    char *line;
    int length;
    int capacity;
    bool ended;
} LineReader;

struct Child {
    uv_loop_t *loop;
    uv_loop_t own_loop;
    uv_process_t process;
    uv_timer_t stop_timeout;
    uv_pipe_t input;
    LineReader output;
    LineReader log;
    int closing_handles;
    bool running;
    bool asked_to_stop;
    ChildExit exit;
    char ending[64];
};

static void on_exit_status(uv_process_t *process, int64_t status, int signal)
{
    Child *child = process->data;
    child->running = false;
    child->exit = (ChildExit){(int)status, signal};
    if (signal != 0) {
        (void)snprintf(child->ending, sizeof child->ending, "was ended by signal %d (%s)", signal,
                       strsignal(signal));
    } else {
        (void)snprintf(child->ending, sizeof child->ending, "exited with status %d", (int)status);
    }
}

static void on_allocate(uv_handle_t *pipe, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    *buffer = uv_buf_init(((LineReader *)pipe)->chunk, READ_BYTES);
}

static void on_read(uv_stream_t *pipe, ssize_t size, const uv_buf_t *buffer)
{
    LineReader *reader = (LineReader *)pipe;
    if (size < 0) {
        reader->ended = true;
        uv_read_stop(pipe);
    }
    for (ssize_t i = 0; i < size; i++) {
        reader->line = memory_reserve(reader->line, &reader->capacity, reader->length + 1, 1);
        if (buffer->base[i] == '\n') {
            reader->line[reader->length] = '\0';
            reader->length = 0;
            reader->handler(reader->context, reader->line);
        } else if (reader->length < CHILD_LINE_BYTES_MAX) {
            reader->line[reader->length++] = buffer->base[i];
        }
    }
}

static void read_lines(LineReader *reader, LineHandler *handler, void *context)
{
    reader->handler = handler;
    reader->context = context;
    uv_read_start((uv_stream_t *)&reader->pipe, on_allocate, on_read);
}

static uv_stdio_container_t new_pipe(Child *child, uv_pipe_t *pipe, uv_stdio_flags direction)
{
    uv_pipe_init(child->loop, pipe, 0);
    return (uv_stdio_container_t){UV_CREATE_PIPE | direction, .data.stream = (uv_stream_t *)pipe};
}

/* Ours, with `variable` in place of any of that name. The caller frees the list alone. */
static const char **environment_with(const char *variable)
{
    extern char **environ;
    int count = 0;
    while (environ[count] != NULL) {
        count++;
    }
    const char **list = NEW_ARRAY(const char *, count + 2);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (variable == NULL || strncmp(environ[i], variable, strcspn(variable, "=") + 1) != 0) {
            list[kept++] = environ[i];
        }
    }
    list[kept] = variable;
    return list;
}

static int spawn(Child *child, const ChildOptions *options)
{
    uv_stdio_container_t streams[] = {new_pipe(child, &child->input, UV_READABLE_PIPE),
                                      new_pipe(child, &child->output.pipe, UV_WRITABLE_PIPE),
                                      new_pipe(child, &child->log.pipe, UV_WRITABLE_PIPE)};
    const uv_process_options_t process = {
        .file = options->arguments[0],
        .args = (char **)options->arguments,
        .env = (char **)environment_with(options->variable),
        .exit_cb = on_exit_status,
        .flags = UV_PROCESS_WINDOWS_HIDE | (options->detached ? UV_PROCESS_DETACHED : 0),
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
    };
    const int status = uv_spawn(child->loop, &child->process, &process);
    free(process.env);
    return status;
}

Child *child_start(const ChildOptions *options, Error *error)
{
    Child *child = NEW(Child);
    child->loop = options->loop != NULL ? options->loop : &child->own_loop;
    int status = options->loop != NULL ? 0 : uv_loop_init(child->loop);
    if (status == 0) {
        uv_timer_init(child->loop, &child->stop_timeout);
        child->process.data = child->stop_timeout.data = child;
        status = spawn(child, options);
        if (status == 0) {
            child->running = true;
            read_lines(&child->output, options->on_output, options->context);
            read_lines(&child->log, options->on_log, options->context);
            return child;
        }
        child_destroy(child);
    } else {
        free(child);
    }
    error_set(error, "cannot start %s: %s", options->arguments[0], uv_strerror(status));
    return NULL;
}

void child_kill(Child *child)
{
    if (child->running) {
        uv_process_kill(&child->process, SIGKILL);
    }
}

static void on_stop_timeout(uv_timer_t *timer)
{
    Child *child = timer->data;
    if (child->running) {
        uv_process_kill(&child->process, child->asked_to_stop ? SIGKILL : SIGTERM);
    }
    child->asked_to_stop = true;
}

static void on_closed(uv_handle_t *handle)
{
    Child *child = handle->data;
    child->closing_handles--;
}

static void close_handle(Child *child, uv_handle_t *handle)
{
    if (!uv_is_closing(handle)) {
        handle->data = child;
        child->closing_handles++;
        uv_close(handle, on_closed);
    }
}

void child_stop(Child *child)
{
    close_handle(child, (uv_handle_t *)&child->input);
    uv_update_time(child->loop);
    uv_timer_start(&child->stop_timeout, on_stop_timeout, STOP_TIMEOUT_MS, STOP_TIMEOUT_MS);
    while (child->running) {
        uv_run(child->loop, UV_RUN_ONCE);
    }
    child_poll(child);
}

void child_destroy(Child *child)
{
    child_stop(child);
    close_handle(child, (uv_handle_t *)&child->process);
    close_handle(child, (uv_handle_t *)&child->stop_timeout);
    close_handle(child, (uv_handle_t *)&child->output.pipe);
    close_handle(child, (uv_handle_t *)&child->log.pipe);
    while (child->closing_handles > 0) {
        child_poll(child);
    }
    if (child->loop == &child->own_loop) {
        uv_loop_close(child->loop);
    }
    free(child->output.line);
    free(child->log.line);
    free(child);
}

void child_poll(Child *child)
{
    uv_run(child->loop, UV_RUN_NOWAIT);
}

bool child_write(Child *child, const char *text)
{
    const uv_buf_t buffer = uv_buf_init((char *)text, (unsigned)strlen(text));
    return uv_try_write((uv_stream_t *)&child->input, &buffer, 1) == (int)buffer.len;
}

bool child_has_ended(const Child *child)
{
    return !child->running && child->output.ended && child->log.ended;
}

ChildExit child_exit(const Child *child)
{
    return child->exit;
}

const char *child_ending(const Child *child)
{
    return child_has_ended(child) ? child->ending : NULL;
}
