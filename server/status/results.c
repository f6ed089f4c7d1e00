#include "server/status/results.h"

#include <stdlib.h>
#include <string.h>

#include "server/io/json_line.h"
#include "server/status/names.h"
#include "shared/base/memory.h"

/* What a round's row has, and the standings add up. */
static const char *const SUMS[] = {"score",          "kills",  "player_kills",
                                   "creature_kills", "deaths", "spotted"};

Results results_make(void)
{
    return (Results){.rounds = json_array(),
                     .standings = json_object(),
                     .leavers = json_object(),
                     .player_kills = json_object(),
                     .creature_kills = json_object()};
}

void results_release(Results *results)
{
    json_decref(results->rounds);
    json_decref(results->standings);
    json_decref(results->leavers);
    json_decref(results->player_kills);
    json_decref(results->creature_kills);
}

static int number_of(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static bool flag_of(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static void add_to(json_t *object, const char *key, int amount)
{
    json_object_set_new(object, key, json_integer((json_int_t)number_of(object, key) + amount));
}

static json_t *row_of(const Results *results, const PlayerInfo *player)
{
    return json_pack("{so sb ss si si si si si si}", "name", json_text(player->name), "bot",
                     player->bot, "team", name_of_team(player->team), "score", player->score,
                     "kills", player->kills, "player_kills",
                     number_of(results->player_kills, player->name), "creature_kills",
                     number_of(results->creature_kills, player->name), "deaths", player->deaths,
                     "spotted", player->spotted);
}

void results_note_leaver(Results *results, const World *world, int seat)
{
    const PlayerInfo *player = &world_standings(world)[seat];
    if (results->is_under_way && json_object_size(results->leavers) < RESULTS_NAMES_MAX) {
        json_object_set_new(results->leavers, player->name, row_of(results, player));
    }
}

static void add_to_standings(Results *results, const json_t *row, bool has_won)
{
    const char *name = text_of(row, "name");
    json_t *total = json_object_get(results->standings, name);
    if (total == NULL) {
        if (json_object_size(results->standings) == RESULTS_NAMES_MAX) {
            return;
        }
        total = json_pack("{ss sb}", "name", name, "bot", flag_of(row, "bot"));
        json_object_set_new(results->standings, name, total);
    }
    add_to(total, "rounds", 1);
    add_to(total, "wins", has_won);
    for (int i = 0; i < COUNT_OF(SUMS); i++) {
        add_to(total, SUMS[i], number_of(row, SUMS[i]));
    }
}

static bool has_won(const Round *round, const PlayerInfo *player, int seat)
{
    return round->outcome == OUTCOME_WON &&
           (round->mode == MODE_HEIST || round->winning_seat == seat ||
            team_is_shared(round->winning_team, player->team));
}

static void add_people(Results *results, const World *world, json_t *result)
{
    json_t *players = json_array();
    json_t *teams = json_object();
    const Round *round = world_round(world);
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        const PlayerInfo *player = &world_standings(world)[seat];
        if (player->taken) {
            json_t *row = row_of(results, player);
            add_to_standings(results, row, has_won(round, player, seat));
            json_array_append_new(players, row);
            json_object_del(results->leavers, player->name); /* They came back to their tally. */
            if (player->team != TEAM_NONE) {
                json_object_set_new(teams, name_of_team(player->team),
                                    json_integer(round->team_scores[player->team]));
            }
        }
    }
    json_t *left = json_array();
    for (void *at = json_object_iter(results->leavers); at != NULL;
         at = json_object_iter_next(results->leavers, at)) {
        add_to_standings(results, json_object_iter_value(at), false);
        json_array_append(left, json_object_iter_value(at));
    }
    json_object_set_new(result, "teams", teams);
    json_object_set_new(result, "players", players);
    json_object_set_new(result, "left", left);
}

static size_t count_rows(const json_t *result)
{
    return 1 + json_array_size(json_object_get(result, "players")) +
           json_array_size(json_object_get(result, "left"));
}

json_t *results_end_round(Results *results, const World *world)
{
    const Round *round = world_round(world);
    const Tick ticks = results->is_under_way ? world_tick(world) - results->start_tick : 0;
    json_t *result = json_pack(
        "{si so ss ss so sb sf}", "round", round->number, "map", json_text(world_map(world)->name),
        "mode", mode_name(round->mode), "outcome", name_of_outcome(round->outcome), "winner",
        json_text(name_of_winner(round, world_standings(world))), "cut_short",
        round->phase != PHASE_RESULTS, "duration_s", (double)ticks / TICK_HZ);
    add_people(results, world, result);
    results->is_under_way = false;
    json_object_clear(results->leavers);
    json_object_clear(results->player_kills);
    json_object_clear(results->creature_kills);

    json_array_append_new(results->rounds, result);
    results->row_count += count_rows(result);
    while (results->row_count > RESULTS_ROWS_MAX) {
        results->row_count -= count_rows(json_array_get(results->rounds, 0));
        json_array_remove(results->rounds, 0);
    }
    return result;
}

static void note_death(Results *results, const World *world, const Event *death)
{
    const int seat = death->actor.seat;
    if (results->is_under_way && seat != SEAT_NONE && seat != death->subject.seat &&
        world_standings(world)[seat].taken) {
        add_to(death->subject.seat != SEAT_NONE ? results->player_kills : results->creature_kills,
               world_standings(world)[seat].name, 1);
    }
}

json_t *results_follow(Results *results, const World *world)
{
    bool has_ended = false;
    int count = 0;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        if (events[i].kind == EVENT_ROUND_START) {
            results->is_under_way = true;
            results->start_tick = world_tick(world);
        } else if (events[i].kind == EVENT_DEATH) {
            note_death(results, world, &events[i]);
        }
        has_ended |= events[i].kind == EVENT_ROUND_END;
    }
    return has_ended ? results_end_round(results, world) : NULL;
}

typedef struct {
    json_t *row;
} Ranked;

static int compare_ranks(const void *first, const void *second)
{
    const json_t *a = ((const Ranked *)first)->row;
    const json_t *b = ((const Ranked *)second)->row;
    static const char *const keys[] = {"score", "wins"};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (number_of(a, keys[i]) != number_of(b, keys[i])) {
            return number_of(a, keys[i]) > number_of(b, keys[i]) ? -1 : 1;
        }
    }
    return strcmp(text_of(a, "name"), text_of(b, "name"));
}

static json_t *ranked_standings(const Results *results)
{
    Ranked *ranks = NEW_ARRAY(Ranked, json_object_size(results->standings) + 1);
    size_t count = 0;
    for (void *at = json_object_iter(results->standings); at != NULL;
         at = json_object_iter_next(results->standings, at)) {
        ranks[count++].row = json_object_iter_value(at);
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    json_t *rows = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append(rows, ranks[i].row);
    }
    free(ranks);
    return rows;
}

void results_write_json(const Results *results, Buffer *out)
{
    json_line_write(
        json_pack("{sO so}", "rounds", results->rounds, "standings", ranked_standings(results)),
        out);
}

/* A spreadsheet runs a cell that starts like a formula, even in quotes. One that splits at
 * semicolons starts a cell after each. */
static void write_cell(const char *text, Buffer *out)
{
    buffer_add(out, ",\"", 2);
    bool starts_cell = true;
    for (const char *c = text; *c != '\0'; c++) {
        buffer_printf(out, "%s%s%c", starts_cell && strchr("=+-@", *c) != NULL ? "'" : "",
                      *c == '"' ? "\"" : "", *c);
        starts_cell = *c == ';' || (starts_cell && (*c == ' ' || *c == '"'));
    }
    buffer_add(out, "\"", 1);
}

/* `result` is NULL for the standings. */
static void write_csv_rows(const json_t *result, const json_t *rows, bool has_left, Buffer *out)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (result != NULL) {
            buffer_printf(out, "%d", number_of(result, "round"));
            write_cell(text_of(result, "map"), out);
            buffer_printf(out, ",%s,%s,%.1f", text_of(result, "mode"), text_of(result, "outcome"),
                          json_real_value(json_object_get(result, "duration_s")));
        } else {
            buffer_printf(out, "total,,,,");
        }
        write_cell(text_of(result, "winner"), out);
        write_cell(text_of(row, "name"), out);
        buffer_printf(out, ",%d,%s,%d", flag_of(row, "bot"), text_of(row, "team"), has_left);
        for (int sum = 0; sum < COUNT_OF(SUMS); sum++) {
            buffer_printf(out, ",%d", number_of(row, SUMS[sum]));
        }
        buffer_printf(out, result != NULL ? ",\n" : ",%d\n", number_of(row, "wins"));
    }
}

void results_write_csv(const Results *results, Buffer *out)
{
    buffer_printf(out, "round,map,mode,outcome,duration_s,winner,name,bot,team,left");
    for (int sum = 0; sum < COUNT_OF(SUMS); sum++) {
        buffer_printf(out, ",%s", SUMS[sum]);
    }
    buffer_printf(out, ",wins\n");
    for (size_t i = 0; i < json_array_size(results->rounds); i++) {
        const json_t *result = json_array_get(results->rounds, i);
        write_csv_rows(result, json_object_get(result, "players"), false, out);
        write_csv_rows(result, json_object_get(result, "left"), true, out);
    }
    json_t *standings = ranked_standings(results);
    write_csv_rows(NULL, standings, false, out);
    json_decref(standings);
}

#define TABLE_HEADING "  Score  Players  Creatures  Deaths  %-6s  Name\n"

/* The name comes last, because its width in cells is not known. */
static void write_table_rows(const json_t *rows, const char *remark, Buffer *out)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        buffer_printf(out, "%7d  %7d  %9d  %6d  ", number_of(row, "score"),
                      number_of(row, "player_kills"), number_of(row, "creature_kills"),
                      number_of(row, "deaths"));
        if (json_object_get(row, "wins") != NULL) {
            buffer_printf(out, "%-6d", number_of(row, "wins"));
        } else {
            buffer_printf(out, "%-6s", text_of(row, "team"));
        }
        buffer_printf(out, "  %s%s\n", text_of(row, "name"), remark);
    }
}

void results_write_table(const Results *results, Buffer *out)
{
    if (json_array_size(results->rounds) == 0) {
        buffer_printf(out, "no round has ended yet\n");
        return;
    }
    for (size_t i = 0; i < json_array_size(results->rounds); i++) {
        const json_t *result = json_array_get(results->rounds, i);
        const char *winner = text_of(result, "winner");
        const json_t *teams = json_object_get(result, "teams");
        buffer_printf(out, "Round %d: %s on %s, %.0f s, %s%s%s", number_of(result, "round"),
                      text_of(result, "mode"), text_of(result, "map"),
                      json_real_value(json_object_get(result, "duration_s")),
                      flag_of(result, "cut_short") ? "cut short" : text_of(result, "outcome"),
                      winner[0] != '\0' ? " by " : "", winner);
        if (json_object_size(teams) == 2) {
            buffer_printf(out, ", blue %d, orange %d", number_of(teams, "blue"),
                          number_of(teams, "orange"));
        }
        buffer_printf(out, "\n" TABLE_HEADING, "Team");
        write_table_rows(json_object_get(result, "players"), "", out);
        write_table_rows(json_object_get(result, "left"), " (left)", out);
    }
    json_t *standings = ranked_standings(results);
    buffer_printf(out, "The evening\n" TABLE_HEADING, "Wins");
    write_table_rows(standings, "", out);
    json_decref(standings);
}
