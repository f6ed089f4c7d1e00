#include "server/io/outlet.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/io/buffer.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    FAREWELL_NS = 500 * 1000 * 1000,
    RETRY_MS = 5,
    RETRY_AFTER_FAILURE_NS = 200 * 1000 * 1000,
};

struct Outlet {
    uv_file file;
    bool persists;
    uv_thread_t thread;
    uv_mutex_t mutex; /* Guards all below, and is never held during a write. */
    uv_cond_t changed;
    Buffer queued;
    Buffer writing;
    int status;
    uint64_t attempts; /* That have ended. */
    bool closing;
};

static int write_all(uv_file file, Buffer text, int *done)
{
    while (*done < text.length) {
        uv_fs_t request;
        const uv_buf_t rest = uv_buf_init(text.bytes + *done, (unsigned)(text.length - *done));
        const int count = uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (count == UV_EAGAIN) {
            uv_sleep(RETRY_MS); /* Whoever shares the file has made it non-blocking. */
        } else if (count < 0) {
            return count;
        } else {
            *done += count;
        }
    }
    return 0;
}

/* Takes back the start of a line whose end could not be written, if it is still the end of the
 * file. Returns how much of the text stays written. */
static int retract_torn_line(uv_file file, Buffer text, int done)
{
    int whole = done;
    while (whole > 0 && text.bytes[whole - 1] != '\n') {
        whole--;
    }
    struct stat found;
    if (whole == done || fstat(file, &found) != 0 || lseek(file, 0, SEEK_CUR) != found.st_size ||
        ftruncate(file, found.st_size - (done - whole)) != 0) {
        return done;
    }
    (void)lseek(file, 0, SEEK_END);
    return whole;
}

static void write_batch(Outlet *outlet)
{
    if (outlet->writing.length == 0) {
        const Buffer empty = outlet->writing;
        outlet->writing = outlet->queued;
        outlet->queued = empty;
    }
    const Buffer batch = outlet->writing;

    uv_mutex_unlock(&outlet->mutex);
    int done = 0;
    const int status = write_all(outlet->file, batch, &done);
    if (status < 0) {
        done = retract_torn_line(outlet->file, batch, done);
    }
    uv_mutex_lock(&outlet->mutex);

    outlet->status = status;
    outlet->attempts++;
    buffer_drop(&outlet->writing, outlet->persists ? done : batch.length);
    uv_cond_broadcast(&outlet->changed);
}

static size_t backlog(const Outlet *outlet)
{
    return (size_t)outlet->queued.length + (size_t)outlet->writing.length;
}

static void run_writer(void *context)
{
    Outlet *outlet = context;
    uv_mutex_lock(&outlet->mutex);
    while (!outlet->closing) {
        if (backlog(outlet) == 0) {
            uv_cond_wait(&outlet->changed, &outlet->mutex);
            continue;
        }
        write_batch(outlet);
        if (outlet->writing.length > 0 && !outlet->closing) {
            (void)uv_cond_timedwait(&outlet->changed, &outlet->mutex, RETRY_AFTER_FAILURE_NS);
        }
    }
    uv_mutex_unlock(&outlet->mutex);
}

static Outlet *create(uv_file file, bool persists)
{
    Outlet *outlet = NEW(Outlet);
    outlet->file = file;
    outlet->persists = persists;
    REQUIRE(uv_mutex_init(&outlet->mutex) == 0 && uv_cond_init(&outlet->changed) == 0);
    REQUIRE(uv_thread_create(&outlet->thread, run_writer, outlet) == 0);
    return outlet;
}

Outlet *outlet_create(uv_file file)
{
    return create(file, false);
}

Outlet *outlet_create_persistent(uv_file file)
{
    return create(file, true);
}

static int count_lines(Buffer text)
{
    int count = 0;
    for (int i = 0; i < text.length; i++) {
        count += text.bytes[i] == '\n';
    }
    return count;
}

OutletLoss outlet_destroy(Outlet *outlet)
{
    uv_mutex_lock(&outlet->mutex);
    /* The attempt that is under way may have failed before room was made. */
    const uint64_t last_attempt = outlet->attempts + 2;
    bool stuck = false;
    while (backlog(outlet) > 0 && !stuck &&
           !(outlet->persists && outlet->status < 0 && outlet->attempts >= last_attempt)) {
        uv_cond_broadcast(&outlet->changed);
        stuck = uv_cond_timedwait(&outlet->changed, &outlet->mutex, FAREWELL_NS) != 0 &&
                outlet->writing.length > 0;
    }
    const OutletLoss loss = {count_lines(outlet->writing) + count_lines(outlet->queued),
                             stuck ? UV_ETIMEDOUT : outlet->status};
    outlet->closing = true;
    uv_cond_broadcast(&outlet->changed);
    uv_mutex_unlock(&outlet->mutex);
    if (stuck) {
        return loss; /* The thread keeps the outlet, and both go when the process ends. */
    }
    uv_thread_join(&outlet->thread);
    uv_cond_destroy(&outlet->changed);
    uv_mutex_destroy(&outlet->mutex);
    buffer_release(&outlet->queued);
    buffer_release(&outlet->writing);
    free(outlet);
    return loss;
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
