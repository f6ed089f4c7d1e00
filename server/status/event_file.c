#include "server/status/event_file.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "server/io/json_line.h"
#include "server/io/utc.h"
#include "server/status/names.h"
#include "shared/platform/log.h"

/* As a crash leaves it. */
static bool ends_in_mid_line(uv_file file)
{
    char last = '\n';
    const off_t size = lseek(file, 0, SEEK_END);
    return size > 0 && pread(file, &last, 1, size - 1) == 1 && last != '\n';
}

bool event_file_open(EventFile *log, const char *path, Error *error)
{
    /* For reading too, because opening a named pipe only to write would wait for its reader. */
    const int flags = UV_FS_O_RDWR | UV_FS_O_APPEND | UV_FS_O_CREAT;
    uv_fs_t request;
    const uv_file file = uv_fs_open(NULL, &request, path, flags, 0600, NULL);
    uv_fs_req_cleanup(&request);
    if (file < 0) {
        return error_set(error, "cannot write %s: %s", path, uv_strerror(file));
    }
    *log = (EventFile){
        .path = path, .file = file, .queue.writer = async_writer_create_persistent(file)};
    if (ends_in_mid_line(file)) {
        async_writer_write(log->queue.writer, "\n", 1);
    }
    return true;
}

void event_file_close(EventFile *log)
{
    if (log->path == NULL) {
        return;
    }
    const AsyncWriterLoss loss = async_writer_destroy(log->queue.writer);
    const uint64_t lost = log->queue.dropped_lines + (uint64_t)loss.lines;
    if (lost > 0) {
        const bool failed = loss.status < 0 && loss.status != UV_ETIMEDOUT;
        log_warning("Events lost: %" PRIu64 " could not be written to %s: %s", lost, log->path,
                    failed ? uv_strerror(loss.status) : "it did not take them in time");
    }
    uv_fs_t request;
    uv_fs_close(NULL, &request, log->file, NULL);
    uv_fs_req_cleanup(&request);
    buffer_release(&log->line);
}

static json_t *begin_entry(const EventFile *log, const char *event)
{
    return json_pack("{ss so ss so}", "time", utc_text(time(NULL)).text, "tick",
                     json_count(log->tick), "event", event, "server", json_text(log->server_name));
}

/* A window that hosts shows the lines that start "Events lost". */
static void report_trouble(EventFile *log)
{
    const int status = async_writer_status(log->queue.writer);
    if (status < 0 && !log->failing) {
        log_warning("Events lost unless %s can be written again soon: %s", log->path,
                    uv_strerror(status));
    } else if (status == 0 && log->failing) {
        log_info("writing events to %s again", log->path);
    }
    log->failing = status < 0;
    if (log->queue.dropped_lines > 0 && !log->has_overflowed) {
        log->has_overflowed = true;
        log_warning("Events lost: too many are waiting to be written to %s", log->path);
    }
}

static void end_entry(EventFile *log, json_t *entry)
{
    report_trouble(log);
    json_line_write(entry, &log->line);
    log_queue_add(&log->queue, log->line.bytes, (size_t)log->line.length);
    buffer_drop(&log->line, log->line.length);
}

static json_t *begin_player_entry(const EventFile *log, const char *event,
                                  const MatchPlayer *player)
{
    json_t *entry = begin_entry(log, event);
    json_object_set_new(entry, "name", json_text(player->name));
    json_object_set_new(entry, "spectator", json_boolean(player->seat == SEAT_NONE));
    json_object_set_new(entry, "address", json_string(address_text(player->address).text));
    return entry;
}

void event_file_join(EventFile *log, const MatchPlayer *player, bool returning)
{
    if (log->path != NULL) {
        json_t *entry = begin_player_entry(log, "join", player);
        json_object_set_new(entry, "returning", json_boolean(returning));
        end_entry(log, entry);
    }
}

void event_file_leave(EventFile *log, const MatchPlayer *player, Refusal reason)
{
    if (log->path != NULL) {
        json_t *entry = begin_player_entry(log, "leave", player);
        json_object_set_new(entry, "reason", json_string(refusal_name(reason)));
        end_entry(log, entry);
    }
}

void event_file_chat(EventFile *log, const ChatLine *line)
{
    static const char *const scopes[] = {"all", "team", "server"};
    if (log->path != NULL) {
        json_t *entry = begin_entry(log, "chat");
        json_object_set_new(entry, "scope", json_string(scopes[line->scope]));
        json_object_set_new(entry, "name", json_text(line->name));
        json_object_set_new(entry, "text", json_text(line->text));
        end_entry(log, entry);
    }
}

static json_t *party_json(const World *world, Party party)
{
    if (party.seat != SEAT_NONE) {
        return json_pack("{ss so}", "kind", kind_name(KIND_PLAYER), "name",
                         json_text(world_standings(world)[party.seat].name));
    }
    if (party.kind != KIND_NONE) {
        return json_pack("{ss so}", "kind", kind_name(party.kind), "id", json_count(party.id));
    }
    return json_null();
}

static json_t *deed_entry(const EventFile *log, const char *name, const World *world,
                          const Event *event)
{
    json_t *entry = begin_entry(log, name);
    json_object_set_new(entry, "actor", party_json(world, event->actor));
    json_object_set_new(entry, "subject", party_json(world, event->subject));
    if (event->kind == EVENT_DEATH) {
        json_object_set_new(entry, "weapon", json_string(weapon_name(event->weapon)));
    }
    if (event->placed) {
        json_object_set_new(entry, "x", json_float(event->position.x));
        json_object_set_new(entry, "y", json_float(event->position.y));
    }
    return entry;
}

static json_t *round_entry(const EventFile *log, const char *name, const World *world)
{
    json_t *entry = begin_entry(log, name);
    json_object_set_new(entry, "round", json_integer(world_round(world)->number));
    json_object_set_new(entry, "map", json_text(world_map(world)->name));
    json_object_set_new(entry, "mode", json_string(mode_name(world_round(world)->mode)));
    return entry;
}

/* NULL for the many events that only matter to the picture and the sound. */
static json_t *entry_for(const EventFile *log, const World *world, const Event *event)
{
    switch (event->kind) {
    case EVENT_SPOTTED:
        return deed_entry(log, "detection", world, event);
    case EVENT_DEATH:
        return deed_entry(log, "kill", world, event);
    case EVENT_REVIVE:
    case EVENT_DELIVERY:
        return deed_entry(log, event_name(event->kind), world, event);
    case EVENT_ROUND_START:
        return round_entry(log, "round", world);

    default:
        return NULL;
    }
}

void event_file_add(EventFile *log, const char *event, json_t *details)
{
    if (log->path != NULL) {
        json_t *entry = begin_entry(log, event);
        json_object_update(entry, details);
        end_entry(log, entry);
    }
    json_decref(details);
}

void event_file_tick(EventFile *log, const World *world)
{
    if (log->path == NULL) {
        return;
    }
    log->tick = world_tick(world);
    report_trouble(log);
    int count = 0;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        json_t *entry = entry_for(log, world, &events[i]);
        if (entry != NULL) {
            end_entry(log, entry);
        }
    }
}
