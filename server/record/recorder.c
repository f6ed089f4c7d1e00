#include "server/record/recorder.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "protocol/recording/writer.h"
#include "server/record/recording_name.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/platform/file.h"
#include "shared/platform/log.h"

/* A running match fills a block every second. One that pauses has its last ticks fetched. */
#define FETCH_AFTER_NS UINT64_C(1250000000)

enum { BACKLOG_BYTES_MAX = 64 << 20 };

typedef struct QueuedBlock {
    struct QueuedBlock *next;
    BlockHeader header;
    uint8_t *plain;
} QueuedBlock;

struct Recorder {
    char path[FILE_PATH_BYTES];
    uv_file file;
    uv_thread_t thread;
    bool has_begun;
    bool failure_logged;
    /* The mutex guards all below, and is never held while compressing or writing. */
    uv_mutex_t mutex;
    uv_cond_t wake;
    RecordingWriter *writer;
    QueuedBlock *oldest;
    QueuedBlock *newest;
    size_t backlog_bytes;
    bool closing;
    const char *failure;
};

static void queue_block(void *context, BlockHeader header, uint8_t *plain)
{
    Recorder *recorder = context;
    QueuedBlock *block = NEW(QueuedBlock);
    block->header = header;
    block->plain = plain;
    *(recorder->oldest ? &recorder->newest->next : &recorder->oldest) = block;
    recorder->newest = block;
    recorder->backlog_bytes += header.plain_bytes;
    if (recorder->backlog_bytes > BACKLOG_BYTES_MAX) {
        recorder->failure = "the disk cannot keep up";
    }
    uv_cond_signal(&recorder->wake);
}

/* Returns libuv's status. */
static int write_all(uv_file file, uint8_t *bytes, size_t size)
{
    for (size_t written = 0; written < size;) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init((char *)bytes + written, (unsigned)(size - written));
        int result = uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (result <= 0) {
            return result < 0 ? result : UV_EIO;
        }
        written += (size_t)result;
    }
    return 0;
}

static int write_block(uv_file file, const QueuedBlock *block)
{
    size_t size;
    uint8_t *packed = block_pack(block->header, block->plain, &size);
    int status = write_all(file, packed, size);
    free(packed);
    return status;
}

static int force_to_disk(uv_file file)
{
    uv_fs_t request;
    int status = uv_fs_fdatasync(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
    return status == UV_EINVAL ? 0 : status; /* Not every file system can. */
}

/* Called with the mutex held. After a failure, blocks are only discarded. */
static void write_oldest(Recorder *recorder)
{
    QueuedBlock *block = recorder->oldest;
    recorder->oldest = block->next;
    recorder->backlog_bytes -= block->header.plain_bytes;
    if (!recorder->failure) {
        /* Only once it has caught up, so that a slow disk is asked less often. */
        bool is_last = recorder->oldest == NULL;
        uv_mutex_unlock(&recorder->mutex);
        int status = write_block(recorder->file, block);
        if (status == 0 && is_last) {
            status = force_to_disk(recorder->file);
        }
        uv_mutex_lock(&recorder->mutex);
        if (status != 0) {
            recorder->failure = uv_strerror(status);
        }
    }
    free(block->plain);
    free(block);
}

static void run_thread(void *context)
{
    Recorder *recorder = context;
    uv_mutex_lock(&recorder->mutex);
    while (recorder->oldest || !recorder->closing) {
        if (recorder->oldest) {
            write_oldest(recorder);
        } else if (uv_cond_timedwait(&recorder->wake, &recorder->mutex, FETCH_AFTER_NS) != 0) {
            recording_writer_flush(recorder->writer);
        }
    }
    uv_mutex_unlock(&recorder->mutex);
}

/* The log is not for other threads, so the tick's thread reports for both. */
static void log_failure(Recorder *recorder, const char *failure)
{
    if (failure && !recorder->failure_logged) {
        /* A window that hosts looks for these first words. */
        log_error("Recording stopped: %s: %s", failure, recorder->path);
        recorder->failure_logged = true;
    }
}

/* True with the mutex held. */
static bool lock_if_running(Recorder *recorder)
{
    if (!recorder) {
        return false;
    }
    uv_mutex_lock(&recorder->mutex);
    const char *failure = recorder->failure;
    if (failure) {
        uv_mutex_unlock(&recorder->mutex);
        log_failure(recorder, failure);
    }
    return !failure;
}

static void close_file(uv_file file, const char *path, bool keep)
{
    uv_fs_t request;
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
    if (!keep) {
        uv_fs_unlink(NULL, &request, path, NULL);
        uv_fs_req_cleanup(&request);
    }
}

/* Returns the file, or libuv's error. */
static uv_file create_file(const char *path)
{
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size should fail the write, not the server. */
#endif
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    uv_file file = uv_fs_open(NULL, &request, path, flags, 0600, NULL);
    uv_fs_req_cleanup(&request);
    if (file < 0) {
        return file;
    }
    uint8_t header[RECORDING_HEADER_BYTES];
    recording_header_write(header);
    int status = write_all(file, header, sizeof header);
    if (status != 0) {
        close_file(file, path, false);
        return status;
    }
    return file;
}

/* Takes what create_file returned. */
static Recorder *start(uv_file file, const char *path, Error *error)
{
    if (file < 0) {
        error_set(error, "%s: cannot record: %s", path,
                  file == UV_EEXIST ? "the file exists, and a recording never overwrites one"
                                    : uv_strerror(file));
        return NULL;
    }
    Recorder *recorder = NEW(Recorder);
    snprintf(recorder->path, sizeof recorder->path, "%s", path);
    recorder->file = file;
    recorder->writer = recording_writer_create(queue_block, recorder);
    REQUIRE(uv_mutex_init(&recorder->mutex) == 0 && uv_cond_init(&recorder->wake) == 0);
    REQUIRE(uv_thread_create(&recorder->thread, run_thread, recorder) == 0);
    return recorder;
}

Recorder *recorder_open(const char *path, Error *error)
{
    return start(create_file(path), path, error);
}

Recorder *recorder_open_next(const char *pattern, Error *error)
{
    char path[FILE_PATH_BYTES];
    uv_file file = UV_EEXIST;
    /* Another server may take the name between the choice and the creation. */
    for (int i = 0; i < RECORDING_NUMBER_MAX && file == UV_EEXIST; i++) {
        if (!recording_name_choose(pattern, path, error)) {
            return NULL;
        }
        file = create_file(path);
    }
    return start(file, path, error);
}

const char *recorder_path(const Recorder *recorder)
{
    return recorder->path;
}

void recorder_finish(Recorder *recorder)
{
    if (recorder->closing) {
        return;
    }
    uv_mutex_lock(&recorder->mutex);
    recording_writer_finish(recorder->writer);
    recorder->closing = true;
    uv_mutex_unlock(&recorder->mutex);
    uv_thread_join(&recorder->thread);
}

void recorder_close(Recorder *recorder)
{
    if (!recorder) {
        return;
    }
    recorder_finish(recorder);
    log_failure(recorder, recorder->failure);
    close_file(recorder->file, recorder->path, recorder->has_begun);
    recording_writer_destroy(recorder->writer);
    uv_cond_destroy(&recorder->wake);
    uv_mutex_destroy(&recorder->mutex);
    free(recorder);
}

void recorder_on_map(Recorder *recorder, const MapBlob *packed)
{
    if (lock_if_running(recorder)) {
        recorder->has_begun = true;
        recording_writer_add_map(recorder->writer, packed);
        uv_mutex_unlock(&recorder->mutex);
    }
}

void recorder_on_tick(Recorder *recorder, const World *world)
{
    if (lock_if_running(recorder)) {
        recording_writer_add_tick(recorder->writer, world);
        uv_mutex_unlock(&recorder->mutex);
    }
}

void recorder_on_chat(Recorder *recorder, const ChatLine *line)
{
    if (lock_if_running(recorder)) {
        recording_writer_add_chat(recorder->writer, line);
        uv_mutex_unlock(&recorder->mutex);
    }
}

void recorder_add_date(Recorder *recorder, int64_t date_s)
{
    if (lock_if_running(recorder)) {
        recording_writer_add_date(recorder->writer, (uint64_t)date_s);
        uv_mutex_unlock(&recorder->mutex);
    }
}
