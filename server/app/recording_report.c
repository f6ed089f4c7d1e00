#include "server/app/recording_report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/messages/message.h"
#include "protocol/recording/reader.h"
#include "server/io/json_line.h"
#include "server/io/utc.h"
#include "server/status/names.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/file_source.h"

typedef struct {
    UtcText date; /* Empty for release 0.1, which stored none. */
    json_t *maps;
    json_t *players;
    json_t *results;

    char map[MAP_NAME_BYTES];
    Round round;
    bool awaits_result;
    PlayerInfo seats[SEATS_MAX];
} Contents;

static void add_once(json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0) {
            return;
        }
    }
    if (json_array_size(names) < RECORDING_REPORT_ITEMS_MAX) {
        json_array_append_new(names, json_text(name));
    }
}

static void take_message(Contents *contents, const Message *message)
{
    if (message->kind == MESSAGE_DATE) {
        contents->date = utc_text((int64_t)message->date_s);
    } else if (message->kind == MESSAGE_ROUND) {
        contents->round = message->round;
    } else if (message->kind == MESSAGE_PLAYER_INFO) {
        PlayerInfo *seat = &contents->seats[message->seat.seat];
        PlayerInfo now = message->seat.standing;
        if (!message->seat.named) {
            memcpy(now.name, seat->name, NAME_BYTES);
        }
        if (now.taken && (!seat->taken || strcmp(now.name, seat->name) != 0)) {
            add_once(contents->players, now.name);
        }
        *seat = now;
    }
}

static json_t *result_of(const Contents *contents)
{
    json_t *players = json_array();
    for (int i = 0; i < SEATS_MAX; i++) {
        const PlayerInfo *seat = &contents->seats[i];
        if (seat->taken) {
            json_array_append_new(players,
                                  json_pack("{so ss si}", "name", json_text(seat->name), "team",
                                            name_of_team(seat->team), "score", seat->score));
        }
    }
    const Round *round = &contents->round;
    return json_pack("{si so ss ss so so}", "round", round->number, "map", json_text(contents->map),
                     "mode", round->mode < MODE_COUNT ? mode_name(round->mode) : "unknown",
                     "outcome", name_of_outcome(round->outcome), "winner",
                     json_text(name_of_winner(round, contents->seats)), "players", players);
}

static void read_contents(RecordingReader *reader, Contents *contents)
{
    int map_index = -1;
    for (RecordedTick tick; recording_reader_next(reader, &tick);) {
        if (tick.map_index != map_index) {
            bool lost;
            Map *map = recording_reader_load_map(reader, &lost);
            text_copy(contents->map, sizeof contents->map, map->name);
            if (!lost) {
                add_once(contents->maps, contents->map);
            }
            map_destroy(map);
            map_index = tick.map_index;
        }
        for (Message message; message_read(&tick.messages, &message);) {
            take_message(contents, &message);
        }
        const bool is_over = contents->round.phase == PHASE_RESULTS;
        if (is_over && contents->awaits_result &&
            json_array_size(contents->results) < RECORDING_REPORT_ITEMS_MAX) {
            json_array_append_new(contents->results, result_of(contents));
        }
        contents->awaits_result = !is_over;
    }
}

static void write_names(const char *label, const json_t *names, Buffer *out)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        buffer_printf(out, "%s%s%s", i == 0 ? label : ", ",
                      json_string_value(json_array_get(names, i)),
                      i + 1 == json_array_size(names) ? "\n" : "");
    }
}

static void write_text(RecordingSummary summary, const Contents *contents, Buffer *out)
{
    buffer_printf(out, "%" PRIu64 " ticks (%.1f s)", summary.ticks,
                  (double)summary.ticks / TICK_HZ);
    if (summary.damaged) {
        buffer_printf(out, "; it is damaged, and %" PRIu64 " more (%.1f s) are lost",
                      summary.lost_ticks, (double)summary.lost_ticks / TICK_HZ);
    }
    buffer_printf(out, "%s%s\n", summary.lacks_a_map ? "; a map is lost" : "",
                  summary.cut_off ? "; it is cut off" : "");
    if (contents->date.text[0] != '\0') {
        buffer_printf(out, "date: %s\n", contents->date.text);
    }
    write_names("maps: ", contents->maps, out);
    write_names("players: ", contents->players, out);
    for (size_t i = 0; i < json_array_size(contents->results); i++) {
        const json_t *result = json_array_get(contents->results, i);
        const char *winner = json_string_value(json_object_get(result, "winner"));
        buffer_printf(out, "round %d: %s on %s, %s%s%s\n",
                      (int)json_integer_value(json_object_get(result, "round")),
                      json_string_value(json_object_get(result, "mode")),
                      json_string_value(json_object_get(result, "map")),
                      json_string_value(json_object_get(result, "outcome")),
                      winner != NULL ? " by " : "", winner != NULL ? winner : "");
    }
}

bool recording_report_write(const char *path, bool as_json, Buffer *out, Error *error)
{
    RecordingSummary summary;
    if (!recording_check(file_source_open(path, error), &summary, error)) {
        return false;
    }
    RecordingReader *reader = recording_reader_open(file_source_open(path, error), error);
    if (reader == NULL) {
        return false;
    }
    Contents *contents = NEW(Contents);
    contents->maps = json_array();
    contents->players = json_array();
    contents->results = json_array();
    read_contents(reader, contents);
    recording_reader_close(reader);
    json_t *report = json_pack(
        "{so sb sb so so so so so}", "ticks", json_count(summary.ticks), "truncated",
        summary.truncated, "damaged", summary.damaged, "lost_ticks", json_count(summary.lost_ticks),
        "date", json_text(contents->date.text[0] != '\0' ? contents->date.text : NULL), "maps",
        contents->maps, "players", contents->players, "results", contents->results);
    if (as_json) {
        json_line_write(report, out);
    } else {
        write_text(summary, contents, out);
        json_decref(report);
    }
    free(contents);
    return true;
}
