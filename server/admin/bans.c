#include "server/admin/bans.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "protocol/transport/address.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"

struct BanRequest {
    uv_work_t work;
    Bans *bans;
    BanRequest *next;
    BansDone *done;
    void *context;

    BanList additions;
    bool is_refused;

    bool succeeded;
    Error error;
    bool has_list; /* Otherwise the file has changed by the additions alone. */
    BanList list;

    AddressText address; /* Stands for `lifted` if that named an unsaved ban. */
    char lifted[];       /* Empty unless it is an `unban`. */
};

static void do_request(uv_work_t *work)
{
    BanRequest *request = work->data;
    BanFile *file = &request->bans->file;
    const uint64_t revision = file->revision;
    if (request->lifted[0] != '\0') {
        const bool was_unsaved = request->address.text[0] != '\0';
        const char *lifted = was_unsaved ? request->address.text : request->lifted;
        if (!request->is_refused) {
            request->succeeded |= ban_file_remove(file, lifted, &request->error);
        }
    } else if (request->additions.count > 0) {
        request->succeeded = ban_file_add(file, &request->additions, &request->error);
    } else {
        request->succeeded = ban_file_refresh(file, &request->error);
    }
    request->has_list = file->revision != revision;
    if (request->has_list) {
        request->list = ban_list_copy(&file->list);
    }
}

/* Bans that were made during the request stay unsaved. */
static void note_saved(Bans *bans, const BanList *additions)
{
    BanList later = {0};
    for (int i = 0; i < bans->unsaved.count; i++) {
        const Ban *ban = &bans->unsaved.items[i];
        if (i >= additions->count) {
            ban_list_add(&later, ban);
        } else if (!ban_list_has(&bans->saved, ban)) {
            ban_list_add(&bans->saved, ban);
        }
    }
    ban_list_release(&bans->unsaved);
    bans->unsaved = later;
}

static void take_result(Bans *bans, BanRequest *request)
{
    if (request->has_list) {
        ban_list_release(&bans->saved);
        bans->saved = request->list;
    }
    if (request->lifted[0] == '\0') {
        if (!request->succeeded && !bans->is_failing) {
            log_warning("the bans in force differ from their file: %s", request->error.text);
        }
        bans->is_failing = !request->succeeded;
        if (request->succeeded) {
            note_saved(bans, &request->additions);
        }
    }
    if (request->has_list && bans->on_reread != NULL) {
        bans->on_reread(bans->context);
    }
}

/* The file settles an `unban` by itself, unless it names a ban that the file does not hold yet. */
static void lift_unsaved(Bans *bans, BanRequest *request)
{
    Ban target;
    BanList all = ban_list_copy(&bans->saved);
    bool names_one = false;
    for (int i = 0; i < bans->unsaved.count; i++) {
        ban_list_add(&all, &bans->unsaved.items[i]);
        names_one |= text_equal_ignoring_case(bans->unsaved.items[i].note, request->lifted);
    }
    if (!ban_list_resolve(&all, request->lifted, &target, &request->error)) {
        request->is_refused = names_one;
    } else if (ban_list_has_target(&bans->unsaved, &target)) {
        BanList removed = ban_list_extract(&bans->unsaved, &target);
        ban_list_release(&removed);
        request->address = host_text(target.host);
        request->succeeded = !ban_list_has_target(&bans->saved, &target);
    }
    ban_list_release(&all);
}

static void prepare(Bans *bans, BanRequest *request)
{
    if (request->lifted[0] != '\0') {
        if (bans->unsaved.count > 0) {
            lift_unsaved(bans, request);
        }
    } else {
        request->additions = ban_list_copy(&bans->unsaved);
    }
}

static void conclude(BanRequest *request)
{
    if (request->done != NULL) {
        request->done(request->context, request->succeeded ? NULL : &request->error);
    }
    ban_list_release(&request->additions);
    free(request);
}

static void on_request_done(uv_work_t *work, int status);

static void start_request(Bans *bans)
{
    prepare(bans, bans->requests);
    uv_queue_work(bans->loop, &bans->requests->work, do_request, on_request_done);
}

static void on_request_done(uv_work_t *work, int status)
{
    (void)status;
    BanRequest *request = work->data;
    Bans *bans = request->bans;
    take_result(bans, request);
    bans->requests = request->next;
    if (bans->requests != NULL) {
        start_request(bans);
    }
    conclude(request);
}

static void submit(Bans *bans, const char *lifted, BansDone *done, void *context)
{
    BanRequest **last = &bans->requests;
    for (; *last != NULL; last = &(*last)->next) {
        const bool has_started = last == &bans->requests;
        if (done == NULL && !has_started && (*last)->lifted[0] == '\0') {
            return;
        }
    }
    BanRequest *request = memory_alloc(1, sizeof(BanRequest) + strlen(lifted) + 1);
    memcpy(request->lifted, lifted, strlen(lifted) + 1);
    request->work.data = request;
    request->bans = bans;
    request->done = done;
    request->context = context;
    if (bans->loop == NULL) {
        prepare(bans, request);
        do_request(&request->work);
        take_result(bans, request);
        conclude(request);
        return;
    }
    *last = request;
    if (last == &bans->requests) {
        start_request(bans);
    }
}

void bans_sync(Bans *bans, BansDone *done, void *context)
{
    submit(bans, "", done, context);
}

void bans_remove(Bans *bans, const char *address_or_note, BansDone *done, void *context)
{
    submit(bans, address_or_note, done, context);
}

bool bans_open(Bans *bans, const char *path, Error *error)
{
    *bans = (Bans){0};
    (void)snprintf(bans->path, sizeof bans->path, "%s", path);
    const bool opened = ban_file_open(&bans->file, path, error);
    bans->saved = ban_list_copy(&bans->file.list);
    return opened;
}

void bans_close(Bans *bans)
{
    Error error;
    if (bans->unsaved.count > 0 && bans->path[0] != '\0' &&
        !ban_file_add(&bans->file, &bans->unsaved, &error)) {
        log_error("Bans lost: %d could not be saved: %s", bans->unsaved.count, error.text);
    }
    ban_list_release(&bans->saved);
    ban_list_release(&bans->unsaved);
    ban_file_close(&bans->file);
}

static void on_file_changed(void *context)
{
    Bans *bans = context;
    file_watch_aim(&bans->watch, bans->path);
    /* A save that fails also touches the file, and must not set off the next. */
    if (!bans->is_failing || bans->unsaved.count == 0) {
        bans_sync(bans, NULL, NULL);
    }
}

void bans_follow(Bans *bans, uv_loop_t *loop, void (*on_reread)(void *context), void *context)
{
    bans->loop = loop;
    bans->on_reread = on_reread;
    bans->context = context;
    if (bans->path[0] != '\0') {
        file_watch_init(&bans->watch, loop, on_file_changed, bans);
        on_file_changed(bans);
    }
}

bool bans_include(const Bans *bans, Host host)
{
    const int64_t now_s = time(NULL);
    return ban_list_covers(&bans->saved, host, now_s) ||
           ban_list_covers(&bans->unsaved, host, now_s);
}

/* One that is saved already is added too, in case another server has just lifted it. */
bool bans_add(Bans *bans, const Ban *ban, Error *error)
{
    if (!ban_list_has(&bans->saved, ban) && !ban_list_has(&bans->unsaved, ban) &&
        bans->saved.count + bans->unsaved.count >= BANS_MAX) {
        return error_set(error, "the limit is %d bans", BANS_MAX);
    }
    if (!ban_list_has(&bans->unsaved, ban)) {
        ban_list_add(&bans->unsaved, ban);
    }
    return true;
}

void bans_copy(Bans *copy, const Bans *bans)
{
    *copy = (Bans){.saved = ban_list_copy(&bans->saved), .unsaved = ban_list_copy(&bans->unsaved)};
}

void bans_write(const Bans *bans, Buffer *out)
{
    const int64_t now_s = time(NULL);
    for (int i = 0; i < bans->saved.count; i++) {
        if (!ban_has_expired(&bans->saved.items[i], now_s)) {
            ban_write(&bans->saved.items[i], out);
        }
    }
    for (int i = 0; i < bans->unsaved.count; i++) {
        const Ban *ban = &bans->unsaved.items[i];
        if (!ban_has_expired(ban, now_s) && !ban_list_has(&bans->saved, ban)) {
            ban_write(ban, out);
        }
    }
}
