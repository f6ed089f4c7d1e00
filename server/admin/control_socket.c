#include "server/admin/control_socket.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/admin/console.h"
#include "server/admin/control_client.h"
#include "shared/base/memory.h"

typedef struct {
    Console console;
    ControlSocket *control;
    uv_pipe_t pipe;
    bool present;
} Caller;

struct ControlSocket {
    const CommandContext *target;
    uv_pipe_t listener;
    bool someone_waits;
    BroadcastLimiter limiter;
    Caller callers[CONTROL_CALLERS_MAX];
};

typedef struct {
    uv_write_t request;
    char bytes[];
} Reply;

static void on_written(uv_write_t *request, int status)
{
    (void)status; /* A caller who has gone loses the replies, and the commands still run. */
    free(request);
}

static void write_reply(void *context, const char *bytes, size_t length)
{
    Caller *caller = context;
    Reply *reply = memory_alloc(1, sizeof(Reply) + length);
    const uv_buf_t copy = uv_buf_init(memcpy(reply->bytes, bytes, length), (unsigned)length);
    if (uv_write(&reply->request, (uv_stream_t *)&caller->pipe, &copy, 1, on_written) < 0) {
        free(reply);
    }
}

static size_t backlog(void *context)
{
    const Caller *caller = context;
    return uv_stream_get_write_queue_size((const uv_stream_t *)&caller->pipe);
}

static void request_input(void *context)
{
    Caller *caller = context;
    console_read_stream(&caller->console, (uv_stream_t *)&caller->pipe);
}

/* libuv holds one connection, and accepts no more, until it is taken. */
static void admit_waiting(ControlSocket *control)
{
    for (int i = 0; i < CONTROL_CALLERS_MAX && control->someone_waits; i++) {
        Caller *caller = &control->callers[i];
        if (!caller->present) {
            control->someone_waits = false;
            caller->present = true;
            uv_pipe_init(control->listener.loop, &caller->pipe, 0);
            (void)uv_accept((uv_stream_t *)&control->listener, (uv_stream_t *)&caller->pipe);
            console_begin(&caller->console, control->target, true);
        }
    }
}

static void on_hung_up(uv_handle_t *pipe)
{
    Caller *caller = pipe->data;
    console_release(&caller->console);
    caller->present = false;
    if (!uv_is_closing((uv_handle_t *)&caller->control->listener)) {
        admit_waiting(caller->control);
    }
}

static void finish(void *context)
{
    Caller *caller = context;
    caller->pipe.data = caller;
    uv_close((uv_handle_t *)&caller->pipe, on_hung_up);
}

static void on_connection(uv_stream_t *listener, int status)
{
    ControlSocket *control = listener->data;
    if (status == 0) {
        control->someone_waits = true;
        admit_waiting(control);
    }
}

ControlSocket *control_socket_create(uv_loop_t *loop, const CommandContext *target)
{
    ControlSocket *control = NEW(ControlSocket);
    control->target = target;
    uv_pipe_init(loop, &control->listener, 0);
    control->listener.data = control;
    for (int i = 0; i < CONTROL_CALLERS_MAX; i++) {
        Caller *caller = &control->callers[i];
        caller->control = control;
        const ConsolePort port = {caller, request_input, write_reply, backlog, finish, NULL, NULL};
        console_init(&caller->console, loop, port, &control->limiter);
    }
    return control;
}

static bool clear_path(const char *path, Error *error)
{
    struct stat found;
    if (lstat(path, &found) != 0) {
        return true;
    }
    if (!S_ISSOCK(found.st_mode)) {
        return error_set(error, "a file that is not a socket is in the way");
    }
    if (!control_call_is_refused(path)) {
        return error_set(error, "another server is using it");
    }
    (void)unlink(path);
    return true;
}

static bool bind_privately(uv_pipe_t *listener, const char *path, Error *error)
{
    /* The mode is set as the socket is made, so there is no moment at which others could call. */
    const mode_t usual_mask = umask(S_IXUSR | S_IRWXG | S_IRWXO);
    int status = uv_pipe_bind(listener, path);
    umask(usual_mask);
    if (status == 0) {
        status = uv_listen((uv_stream_t *)listener, SOMAXCONN, on_connection);
    }
    if (status == UV_EACCES) { /* Also libuv's word for a missing folder. */
        return error_set(error, "its folder is missing, or this user may not write there");
    }
    return status == 0 || error_set(error, "%s", uv_strerror(status));
}

bool control_socket_listen(ControlSocket *control, const char *path, Error *error)
{
    return (control_path_fits(path, error) && clear_path(path, error) &&
            bind_privately(&control->listener, path, error)) ||
           error_set(error, "cannot open the admin socket %s: %s", path, error->text);
}

void control_socket_destroy(ControlSocket *control)
{
    if (control == NULL) {
        return;
    }
    for (int i = 0; i < CONTROL_CALLERS_MAX; i++) {
        console_release(&control->callers[i].console);
    }
    free(control);
}
