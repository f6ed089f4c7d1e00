#include "server/io/async_writer.h"
#include <stdint.h>

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/platform/buffer.h"

enum {
    FAREWELL_NS = 500 * 1000 * 1000,
    RETRY_MS = 5,
    RETRY_AFTER_FAILURE_NS = 200 * 1000 * 1000,
};

struct AsyncWriter {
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

static void write_batch(AsyncWriter *writer)
{
    if (writer->writing.length == 0) {
        const Buffer empty = writer->writing;
        writer->writing = writer->queued;
        writer->queued = empty;
    }
    const Buffer batch = writer->writing;

    uv_mutex_unlock(&writer->mutex);
    int done = 0;
    const int status = write_all(writer->file, batch, &done);
    if (status < 0) {
        done = retract_torn_line(writer->file, batch, done);
    }
    uv_mutex_lock(&writer->mutex);

    writer->status = status;
    writer->attempts++;
    buffer_drop(&writer->writing, writer->persists ? done : batch.length);
    uv_cond_broadcast(&writer->changed);
}

static size_t backlog(const AsyncWriter *writer)
{
    return (size_t)writer->queued.length + (size_t)writer->writing.length;
}

static void run_writer(void *context)
{
    AsyncWriter *writer = context;
    uv_mutex_lock(&writer->mutex);
    while (!writer->closing) {
        if (backlog(writer) == 0) {
            uv_cond_wait(&writer->changed, &writer->mutex);
            continue;
        }
        write_batch(writer);
        if (writer->writing.length > 0 && !writer->closing) {
            (void)uv_cond_timedwait(&writer->changed, &writer->mutex, RETRY_AFTER_FAILURE_NS);
        }
    }
    uv_mutex_unlock(&writer->mutex);
}

static AsyncWriter *create(uv_file file, bool persists)
{
    AsyncWriter *writer = NEW(AsyncWriter);
    writer->file = file;
    writer->persists = persists;
    REQUIRE(uv_mutex_init(&writer->mutex) == 0 && uv_cond_init(&writer->changed) == 0);
    REQUIRE(uv_thread_create(&writer->thread, run_writer, writer) == 0);
    return writer;
}

AsyncWriter *async_writer_create(uv_file file)
{
    return create(file, false);
}

AsyncWriter *async_writer_create_persistent(uv_file file)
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

AsyncWriterLoss async_writer_destroy(AsyncWriter *writer)
{
    uv_mutex_lock(&writer->mutex);
    /* The attempt that is under way may have failed before room was made. */
    const uint64_t last_attempt = writer->attempts + 2;
    bool stuck = false;
    while (backlog(writer) > 0 && !stuck &&
           !(writer->persists && writer->status < 0 && writer->attempts >= last_attempt)) {
        uv_cond_broadcast(&writer->changed);
        stuck = uv_cond_timedwait(&writer->changed, &writer->mutex, FAREWELL_NS) != 0 &&
                writer->writing.length > 0;
    }
    const AsyncWriterLoss loss = {count_lines(writer->writing) + count_lines(writer->queued),
                                  stuck ? UV_ETIMEDOUT : writer->status};
    writer->closing = true;
    uv_cond_broadcast(&writer->changed);
    uv_mutex_unlock(&writer->mutex);
    if (stuck) {
        return loss; /* The thread keeps the writer, and both go when the process ends. */
    }
    uv_thread_join(&writer->thread);
    uv_cond_destroy(&writer->changed);
    uv_mutex_destroy(&writer->mutex);
    buffer_release(&writer->queued);
    buffer_release(&writer->writing);
    free(writer);
    return loss;
}

void async_writer_write(AsyncWriter *writer, const char *bytes, size_t length)
{
    uv_mutex_lock(&writer->mutex);
    buffer_add(&writer->queued, bytes, length);
    uv_cond_broadcast(&writer->changed);
    uv_mutex_unlock(&writer->mutex);
}

size_t async_writer_backlog(AsyncWriter *writer)
{
    uv_mutex_lock(&writer->mutex);
    const size_t bytes = backlog(writer);
    uv_mutex_unlock(&writer->mutex);
    return bytes;
}

int async_writer_status(AsyncWriter *writer)
{
    uv_mutex_lock(&writer->mutex);
    const int status = writer->status;
    uv_mutex_unlock(&writer->mutex);
    return status;
}
