#include "client/app/child.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include <uv.h>

#include "shared/base/memory.h"

enum { PATIENCE_MS = 3000, READ_BYTES = 16384 };

typedef struct {
    uv_pipe_t pipe;
    LineReader lines;
    char bytes[READ_BYTES];
    bool ended;
} Outlet;

struct Child {
    uv_loop_t loop;
    uv_process_t process;
    uv_timer_t patience;
    uv_pipe_t input;
    Outlet output;
    Outlet log;
    bool running;
    bool asked_to_stop;
    ChildExit exit;
};

static void on_exit_status(uv_process_t *process, int64_t status, int signal)
{
    Child *child = process->loop->data;
    child->running = false;
    child->exit = (ChildExit){(int)status, signal};
}

static void lend_buffer(uv_handle_t *pipe, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Outlet *outlet = pipe->data;
    *buffer = uv_buf_init(outlet->bytes, sizeof outlet->bytes);
}

static void on_read(uv_stream_t *pipe, ssize_t size, const uv_buf_t *buffer)
{
    Outlet *outlet = pipe->data;
    if (size >= 0) {
        line_reader_feed(&outlet->lines, buffer->base, (size_t)size);
    } else {
        outlet->ended = true;
        uv_read_stop(pipe);
    }
}

static void read_outlet(Outlet *outlet, LineHandler *handler, void *context)
{
    outlet->lines = (LineReader){.handler = handler, .context = context};
    outlet->pipe.data = outlet;
    uv_read_start((uv_stream_t *)&outlet->pipe, lend_buffer, on_read);
}

static uv_stdio_container_t new_pipe(Child *child, uv_pipe_t *pipe, uv_stdio_flags direction)
{
    uv_pipe_init(&child->loop, pipe, 0);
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

static int spawn(Child *child, const char *const *arguments, const char *variable)
{
    uv_stdio_container_t streams[] = {new_pipe(child, &child->input, UV_READABLE_PIPE),
                                      new_pipe(child, &child->output.pipe, UV_WRITABLE_PIPE),
                                      new_pipe(child, &child->log.pipe, UV_WRITABLE_PIPE)};
    uv_process_options_t options = {
        .file = arguments[0],
        .args = (char **)arguments,
        .env = (char **)environment_with(variable),
        .exit_cb = on_exit_status,
        .flags = UV_PROCESS_WINDOWS_HIDE,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
    };
    int status = uv_spawn(&child->loop, &child->process, &options);
    free(options.env);
    return status;
}

Child *child_start(const ChildOptions *options, Error *error)
{
    Child *child = NEW(Child);
    int status = uv_loop_init(&child->loop);
    if (status == 0) {
        child->loop.data = child;
        uv_timer_init(&child->loop, &child->patience);
        status = spawn(child, options->arguments, options->variable);
        if (status == 0) {
            child->running = true;
            read_outlet(&child->output, options->on_output, options->context);
            read_outlet(&child->log, options->on_log, options->context);
            return child;
        }
        child_destroy(child);
    } else {
        free(child);
    }
    error_set(error, "cannot start %s: %s", options->arguments[0], uv_strerror(status));
    return NULL;
}

static void lose_patience(uv_timer_t *timer)
{
    Child *child = timer->loop->data;
    if (child->running) {
        uv_process_kill(&child->process, child->asked_to_stop ? SIGKILL : SIGTERM);
    }
    child->asked_to_stop = true;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void child_stop(Child *child)
{
    close_handle((uv_handle_t *)&child->input, NULL);
    uv_update_time(&child->loop);
    uv_timer_start(&child->patience, lose_patience, PATIENCE_MS, PATIENCE_MS);
    while (child->running) {
        uv_run(&child->loop, UV_RUN_ONCE);
    }
    child_poll(child);
}

void child_destroy(Child *child)
{
    child_stop(child);
    uv_walk(&child->loop, close_handle, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    line_reader_release(&child->output.lines);
    line_reader_release(&child->log.lines);
    free(child);
}

void child_poll(Child *child)
{
    uv_run(&child->loop, UV_RUN_NOWAIT);
}

bool child_write(Child *child, const char *text)
{
    uv_buf_t buffer = uv_buf_init((char *)text, (unsigned)strlen(text));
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
