#include "server/status/status.h"

#include <inttypes.h>

#include "server/io/histogram_json.h"
#include "server/io/json_line.h"
#include "server/status/names.h"
#include "server/web/join_addresses.h"
#include "shared/platform/process.h"

static json_t *percentiles_json(const Histogram *histogram)
{
    json_t *object = json_object();
    json_object_set_new(object, "p50", json_count(histogram_quantile(histogram, 0.5)));
    json_object_set_new(object, "p99", json_count(histogram_quantile(histogram, 0.99)));
    json_object_set_new(object, "max", json_count(histogram->max));
    json_object_set_new(object, "histogram", histogram_json_make(histogram));
    return object;
}

static json_t *player_json(const MatchPlayer *player)
{
    json_t *object = json_object();
    json_object_set_new(object, "name", json_text(player->name));
    json_object_set_new(object, "id", json_integer(player->id));
    json_object_set_new(object, "muted", json_boolean(player->muted));
    json_object_set_new(object, "ping_ms", json_integer(player->ping_ms));
    if (player->route != NULL) {
        json_object_set_new(object, "transport", json_string(player->route));
    }
    if (player->seat != SEAT_NONE) {
        json_object_set_new(object, "bot", json_boolean(player->bot));
        json_object_set_new(object, "score", json_integer(player->score));
        json_object_set_new(object, "team", json_string(name_of_team(player->team)));
        json_object_set_new(object, "away", json_boolean(player->away));
    }
    return object;
}

static void add_people(json_t *status, Match *match)
{
    json_t *players = json_array();
    json_t *spectators = json_array();
    int count = 0;
    const MatchPlayer *people = match_players(match, &count);
    for (int i = 0; i < count; i++) {
        json_array_append_new(people[i].seat != SEAT_NONE ? players : spectators,
                              player_json(&people[i]));
    }
    json_object_set_new(status, "players", players);
    json_object_set_new(status, "spectators", spectators);
}

static void add_round(json_t *status, Match *match)
{
    const World *world = match_world(match);
    const Round *round = world_round(world);
    json_object_set_new(status, "tick", json_count(world_tick(world)));
    json_object_set_new(status, "map", json_text(match_map_name(match)));
    json_object_set_new(status, "mode", json_string(mode_name(round->mode)));
    json_object_set_new(status, "round", json_integer(round->number));
    json_object_set_new(status, "phase", json_string(name_of_phase(round->phase)));
    json_object_set_new(status, "paused", json_boolean(match_is_paused(match)));
}

static json_t *urls_json(const WebHost *web)
{
    const LinkList list = web_host_links(web);
    json_t *urls = json_array();
    for (int i = 0; i < list.count; i++) {
        json_array_append_new(urls, json_string(list.links[i].text));
    }
    return urls;
}

static void add_server(json_t *status, const StatusSource *source)
{
    const Address bound = transport_address(source->transport);
    const JoinAddresses reach = join_addresses_find(bound);
    json_t *addresses = json_array();
    for (int i = 0; i < reach.count; i++) {
        json_array_append_new(addresses, json_string(address_text(reach.addresses[i]).text));
    }
    json_object_set_new(status, "name", json_text(source->options->name));
    json_object_set_new(status, "version", json_string(SIGHTLINE_VERSION));
    json_object_set_new(status, "bind", json_string(host_text(bound.host).text));
    json_object_set_new(status, "port", json_integer(bound.port));
    json_object_set_new(status, "addresses", addresses);
    json_object_set_new(status, "urls", urls_json(source->web));
    json_object_set_new(status, "max_clients", json_integer(source->options->max_clients));
    json_object_set_new(status, "locked", json_boolean(source->options->password != NULL));
    if (source->http_port != 0) {
        json_object_set_new(status, "http_port", json_integer(source->http_port));
    }
}

static json_t *violations_json(const Match *match)
{
    json_t *list = json_array();
    int count = 0;
    const Violation *violations = match_violations(match, &count);
    for (int i = 0; i < count; i++) {
        json_t *object = json_object();
        json_object_set_new(object, "invariant", json_text(violations[i].invariant));
        json_object_set_new(object, "tick", json_count(violations[i].tick));
        json_object_set_new(object, "detail", json_text(violations[i].detail));
        json_array_append_new(list, object);
    }
    return list;
}

static void add_health(json_t *status, const StatusSource *source)
{
    size_t resident_bytes = 0;
    (void)uv_resident_set_memory(&resident_bytes);
    json_object_set_new(status, "tick_us", percentiles_json(&source->times->tick_us));
    json_object_set_new(status, "lateness_us", percentiles_json(&source->times->lateness_us));
    json_object_set_new(status, "skipped_ticks", json_count(source->times->skipped_ticks));
    json_object_set_new(status, "uptime_ms",
                        json_count((uv_hrtime() - source->start_ns) / 1000000));
    json_object_set_new(status, "rss_kib", json_count(resident_bytes / 1024));
    const size_t heap_bytes = process_heap_bytes();
    json_object_set_new(status, "heap_kib",
                        heap_bytes > 0 ? json_count(heap_bytes / 1024) : json_null());
    if (source->options->check_invariants) {
        json_object_set_new(status, "violations", violations_json(source->match));
    }
}

void status_write_json(const StatusSource *source, Buffer *out)
{
    json_t *status = json_object();
    add_round(status, source->match);
    add_server(status, source);
    add_people(status, source->match);
    add_health(status, source);
    json_line_write(status, out);
}

/* The name comes last, because it is the only column whose width in cells is not known. */
static void write_player_row(const MatchPlayer *player, Buffer *out)
{
    const AddressText address = address_text(player->address);
    const char *source = player->away ? "away" : address.text;
    const char *side = player->team != TEAM_NONE ? name_of_team(player->team) : "-";
    buffer_printf(out, "%4d  %5d  %4d  %-9s  %-21s  %s\n", player->id, player->score,
                  player->ping_ms, player->seat != SEAT_NONE ? side : "spectator",
                  player->bot ? "bot" : source, player->name);
}

void status_write_text(const StatusSource *source, Buffer *out)
{
    const World *world = match_world(source->match);
    const Round *round = world_round(world);
    const Histogram *tick_us = &source->times->tick_us;
    buffer_printf(out, "%s, on UDP port %d, with %d of %d clients\n", source->options->name,
                  transport_address(source->transport).port, match_counters(source->match).clients,
                  source->options->max_clients);
    buffer_printf(out, "%s on %s, round %d: %s%s\n", mode_name(round->mode), world_map(world)->name,
                  round->number, name_of_phase(round->phase),
                  match_is_paused(source->match) ? ", paused" : "");
    buffer_printf(out, "tick %" PRIu64 "; p50 %" PRIu64 " us, p99 %" PRIu64 " us\n",
                  world_tick(world), histogram_quantile(tick_us, 0.5),
                  histogram_quantile(tick_us, 0.99));
    int count = 0;
    const MatchPlayer *people = match_players(source->match, &count);
    if (count > 0) {
        buffer_printf(out, "  id  score  ping  %-9s  %-21s  name\n", "team", "address");
    }
    for (int i = 0; i < count; i++) {
        write_player_row(&people[i], out);
    }
}
