#include "server/io/outlet.h"

#include <stdlib.h>

#include "server/io/buffer.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    FAREWELL_NS = 500 * 1000 * 1000,
    RETRY_MS = 5,
};

struct Outlet {
    uv_file file;
    uv_thread_t thread;
    uv_mutex_t mutex; /* Guards all below, and is never held during a write. */
    uv_cond_t changed;
    Buffer queued;
    Buffer writing;
    int status;
    bool closing;
};

static int write_all(uv_file file, Buffer text)
{
    for (int done = 0; done < text.length;) {
        uv_fs_t request;
        const uv_buf_t rest = uv_buf_init(text.bytes + done, (unsigned)(text.length - done));
        const int count = uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (count == UV_EAGAIN) {
            uv_sleep(RETRY_MS); /* Whoever shares the file has made it non-blocking. */
        } else if (count < 0) {
            return count;
        } else {
            done += count;
        }
    }
    return 0;
}

static void write_batch(Outlet *outlet)
{
    const Buffer batch = outlet->queued;
    outlet->queued = outlet->writing;
    outlet->writing = batch;

    uv_mutex_unlock(&outlet->mutex);
    const int status = write_all(outlet->file, batch);
    uv_mutex_lock(&outlet->mutex);

    outlet->status = status;
    buffer_drop(&outlet->writing, batch.length);
    uv_cond_broadcast(&outlet->changed);
}

static void run_writer(void *context)
{
    Outlet *outlet = context;
    uv_mutex_lock(&outlet->mutex);
    while (!outlet->closing) {
        if (outlet->queued.length > 0) {
            write_batch(outlet);
        } else {
            uv_cond_wait(&outlet->changed, &outlet->mutex);
        }
    }
    uv_mutex_unlock(&outlet->mutex);
}

Outlet *outlet_create(uv_file file)
{
    Outlet *outlet = NEW(Outlet);
    outlet->file = file;
    REQUIRE(uv_mutex_init(&outlet->mutex) == 0 && uv_cond_init(&outlet->changed) == 0);
    REQUIRE(uv_thread_create(&outlet->thread, run_writer, outlet) == 0);
    return outlet;
}

static size_t backlog(const Outlet *outlet)
{
    return (size_t)outlet->queued.length + (size_t)outlet->writing.length;
}

void outlet_destroy(Outlet *outlet)
{
    uv_mutex_lock(&outlet->mutex);
    bool stuck = false;
    while (backlog(outlet) > 0 && !stuck) {
        stuck = uv_cond_timedwait(&outlet->changed, &outlet->mutex, FAREWELL_NS) != 0 &&
                outlet->writing.length > 0;
    }
    outlet->closing = true;
    uv_cond_broadcast(&outlet->changed);
    uv_mutex_unlock(&outlet->mutex);
    if (stuck) {
        return; /* The thread keeps the outlet, and both go when the process ends. */
    }
    uv_thread_join(&outlet->thread);
    uv_cond_destroy(&outlet->changed);
    uv_mutex_destroy(&outlet->mutex);
    buffer_release(&outlet->queued);
    buffer_release(&outlet->writing);
    free(outlet);
}

void outlet_write(Outlet *outlet, const char *bytes, size_t length)
{
    uv_mutex_lock(&outlet->mutex);
    buffer_add(&outlet->queued, bytes, length);
    uv_cond_broadcast(&outlet->changed);
    uv_mutex_unlock(&outlet->mutex);
}

size_t outlet_backlog(Outlet *outlet)
{
    uv_mutex_lock(&outlet->mutex);
    const size_t bytes = backlog(outlet);
    uv_mutex_unlock(&outlet->mutex);
    return bytes;
}

int outlet_status(Outlet *outlet)
{
    uv_mutex_lock(&outlet->mutex);
    const int status = outlet->status;
    uv_mutex_unlock(&outlet->mutex);
    return status;
}
