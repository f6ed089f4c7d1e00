#include "server/soak/child.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum {
    READ_BYTES = 65536,
    LINE_BYTES_MAX = 4 << 20, /* A longer one is handed over in pieces. */
};

typedef struct {
    uv_pipe_t pipe;
    void *context;
    LineHandler *on_line;
    char *pending;
    int length;
    int capacity;
    bool ended;
} LineReader;

struct Child {
    uv_process_t process;
    uv_pipe_t input;
    LineReader output;
    LineReader log;
    char ending[64];
    bool ended_well;
    int open_handles;
};

static void offer_room(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    LineReader *reader = (LineReader *)handle;
    reader->pending =
        memory_reserve(reader->pending, &reader->capacity, reader->length + READ_BYTES + 1, 1);
    *buffer = uv_buf_init(reader->pending + reader->length, READ_BYTES);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    LineReader *reader = (LineReader *)stream;
    if (size < 0) {
        reader->ended = true;
        uv_read_stop(stream);
        return;
    }
    char *line = reader->pending;
    char *end = line + reader->length + size;
    for (char *at = line + reader->length; at < end; at++) {
        if (*at == '\n' || at - line == LINE_BYTES_MAX) {
            *at = '\0';
            reader->on_line(reader->context, line);
            line = at + 1;
        }
    }
    reader->length = (int)(end - line);
    memmove(reader->pending, line, (size_t)reader->length);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal_number)
{
    Child *child = process->data;
    child->ended_well = status == 0 && signal_number == 0;
    if (signal_number != 0) {
        snprintf(child->ending, sizeof child->ending, "was ended by signal %d (%s)", signal_number,
                 strsignal(signal_number));
    } else {
        snprintf(child->ending, sizeof child->ending, "exited with status %d", (int)status);
    }
}

static void on_closed(uv_handle_t *handle)
{
    Child *child = handle->data;
    child->open_handles--;
}

static uv_stdio_container_t open_pipe(uv_loop_t *loop, uv_pipe_t *pipe, uv_stdio_flags direction)
{
    uv_pipe_init(loop, pipe, 0);
    return (uv_stdio_container_t){UV_CREATE_PIPE | direction, {(uv_stream_t *)pipe}};
}

Child *child_start(uv_loop_t *loop, const char *const *arguments, ChildHooks hooks, Error *error)
{
    Child *child = NEW(Child);
    child->process.data = child;
    child->output = (LineReader){.context = hooks.context, .on_line = hooks.on_output};
    child->log = (LineReader){.context = hooks.context, .on_line = hooks.on_log};
    uv_stdio_container_t streams[] = {
        open_pipe(loop, &child->input, UV_READABLE_PIPE),
        open_pipe(loop, &child->output.pipe, UV_WRITABLE_PIPE),
        open_pipe(loop, &child->log.pipe, UV_WRITABLE_PIPE),
    };
    uv_process_options_t options = {.exit_cb = on_process_exit,
                                    .file = arguments[0],
                                    .args = (char **)arguments,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = COUNT_OF(streams),
                                    .stdio = streams};
    int status = uv_spawn(loop, &child->process, &options);
    if (status != 0) {
        error_set(error, "cannot start %s: %s", arguments[0], uv_strerror(status));
        child_destroy(child);
        return NULL;
    }
    uv_read_start((uv_stream_t *)&child->output.pipe, offer_room, on_read);
    uv_read_start((uv_stream_t *)&child->log.pipe, offer_room, on_read);
    return child;
}

void child_destroy(Child *child)
{
    uv_loop_t *loop = child->process.loop;
    uv_handle_t *handles[] = {(uv_handle_t *)&child->process, (uv_handle_t *)&child->input,
                              (uv_handle_t *)&child->output.pipe, (uv_handle_t *)&child->log.pipe};
    if (uv_is_active(handles[0])) {
        uv_process_kill(&child->process, SIGKILL);
    }
    while (uv_is_active(handles[0])) {
        uv_run(loop, UV_RUN_ONCE);
    }
    for (int i = 0; i < COUNT_OF(handles); i++) {
        handles[i]->data = child;
        child->open_handles++;
        uv_close(handles[i], on_closed);
    }
    while (child->open_handles > 0) {
        uv_run(loop, UV_RUN_NOWAIT);
    }
    free(child->output.pending);
    free(child->log.pending);
    free(child);
}

void child_write(Child *child, const char *text)
{
    uv_buf_t buffer = uv_buf_init((char *)text, (unsigned)strlen(text));
    uv_try_write((uv_stream_t *)&child->input, &buffer, 1);
}

const char *child_ending(const Child *child)
{
    return child->ending[0] && child->output.ended && child->log.ended ? child->ending : NULL;
}

bool child_ended_well(const Child *child)
{
    return child->ended_well;
}
