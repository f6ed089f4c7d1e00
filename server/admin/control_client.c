#include "server/admin/control_client.h"

#include <string.h>
#include <sys/un.h>
#include <uv.h>

#include "shared/base/require.h"

typedef struct {
    const Buffer *commands; /* NULL only to see whether anyone answers. */
    Buffer *reply;
    int status;
    uv_pipe_t pipe;
    uv_connect_t connect;
    uv_write_t write;
    uv_shutdown_t shutdown;
    char chunk[16 * 1024];
} Exchange;

static void end(Exchange *exchange, int status)
{
    exchange->status = status;
    uv_close((uv_handle_t *)&exchange->pipe, NULL);
}

static void on_allocate(uv_handle_t *pipe, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    Exchange *exchange = pipe->data;
    *space = uv_buf_init(exchange->chunk, sizeof exchange->chunk);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *space)
{
    Exchange *exchange = pipe->data;
    if (count >= 0) {
        buffer_add(exchange->reply, space->base, (size_t)count);
    } else {
        end(exchange, count == UV_EOF ? 0 : (int)count);
    }
}

static void on_connected(uv_connect_t *connect, int status)
{
    uv_stream_t *pipe = connect->handle;
    Exchange *exchange = pipe->data;
    if (status < 0 || exchange->commands == NULL) {
        end(exchange, status);
        return;
    }
    /* If either of these fails, so does the read. */
    const uv_buf_t text =
        uv_buf_init(exchange->commands->bytes, (unsigned)exchange->commands->length);
    uv_write(&exchange->write, pipe, &text, 1, NULL);
    uv_shutdown(&exchange->shutdown, pipe, NULL);
    uv_read_start(pipe, on_allocate, on_read);
}

static int run_exchange(const char *path, const Buffer *commands, Buffer *reply)
{
    Exchange exchange = {.commands = commands, .reply = reply};
    uv_loop_t loop;
    const int status = uv_loop_init(&loop);
    if (status < 0) {
        return status;
    }
    uv_pipe_init(&loop, &exchange.pipe, 0);
    exchange.pipe.data = &exchange;
    uv_pipe_connect(&exchange.connect, &exchange.pipe, path, on_connected);
    uv_run(&loop, UV_RUN_DEFAULT);
    REQUIRE(uv_loop_close(&loop) == 0);
    return exchange.status;
}

bool control_call(const char *path, const Buffer *commands, Buffer *reply, Error *error)
{
    if (!control_path_fits(path, error)) {
        return error_set(error, "cannot call %s: %s", path, error->text);
    }
    const int status = run_exchange(path, commands, reply);
    return status == 0 ||
           error_set(error, "no server answers at %s: %s", path, uv_strerror(status));
}

bool control_call_is_refused(const char *path)
{
    return run_exchange(path, NULL, NULL) == UV_ECONNREFUSED;
}

bool control_path_fits(const char *path, Error *error)
{
    const size_t limit = sizeof((struct sockaddr_un){0}.sun_path) - 1;
    return strlen(path) <= limit ||
           error_set(error, "a socket's path is limited to %zu bytes", limit);
}
