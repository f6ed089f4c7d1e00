#include "server/status/metrics.h"

#include <inttypes.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"

#define US_PER_S 1e6

static void write_heading(Buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_gauge(Buffer *out, const char *name, double value, const char *help)
{
    write_heading(out, name, "gauge", help);
    buffer_printf(out, "%s %.15g\n", name, value);
}

static void write_counter(Buffer *out, const char *name, uint64_t value, const char *help)
{
    write_heading(out, name, "counter", help);
    buffer_printf(out, "%s %" PRIu64 "\n", name, value);
}

static void write_histogram(Buffer *out, const char *name, const Histogram *us, const char *help)
{
    static const uint64_t limits_us[] = {50,   100,  250,   500,   1000,  2000,
                                         4000, 8000, 16667, 33333, 100000};
    write_heading(out, name, "histogram", help);
    for (int i = 0; i < COUNT_OF(limits_us); i++) {
        buffer_printf(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                      (double)limits_us[i] / US_PER_S, histogram_count_up_to(us, limits_us[i]));
    }
    buffer_printf(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, us->count);
    buffer_printf(out, "%s_sum %.6f\n", name, (double)us->sum / US_PER_S);
    buffer_printf(out, "%s_count %" PRIu64 "\n", name, us->count);
}

/* Clean text has no line break, which leaves two characters to escape. */
static void write_label(Buffer *out, const char *label, const char *value)
{
    char clean[256];
    text_copy(clean, sizeof clean, value);
    buffer_printf(out, ",%s=\"", label);
    for (const char *c = clean; *c != '\0'; c++) {
        if (*c == '"' || *c == '\\') {
            buffer_add(out, "\\", 1);
        }
        buffer_add(out, c, 1);
    }
    buffer_add(out, "\"", 1);
}

static void write_info(Buffer *out, const StatusSource *source)
{
    write_heading(out, "sightline_info", "gauge", "What is being served, as labels.");
    buffer_printf(out, "sightline_info{version=\"%s\"", SIGHTLINE_VERSION);
    write_label(out, "name", source->options->name);
    write_label(out, "map", match_map_name(source->match));
    write_label(out, "mode", mode_name(world_round(match_world(source->match))->mode));
    buffer_printf(out, "} 1\n");
}

static void write_match(Buffer *out, const StatusSource *source, const MatchCounters *match)
{
    write_gauge(out, "sightline_clients", match->clients, "Connected players and spectators.");
    write_gauge(out, "sightline_max_clients", source->options->max_clients, "The limit on them.");
    write_gauge(out, "sightline_spectators", match->spectators, "Connected spectators.");
    write_gauge(out, "sightline_held_seats", match->held_seats, "Seats kept for lost players.");
    write_gauge(out, "sightline_bots", match->bots, "Fill-in bots.");
    write_gauge(out, "sightline_entities", match->entities, "Entities in the world.");
    const WorldOverflow overflow = world_overflow(match_world(source->match));
    write_counter(out, "sightline_refused_spawns_total", overflow.refused_spawns,
                  "Entities that a full world had no room for.");
    write_counter(out, "sightline_dropped_events_total",
                  overflow.dropped_events + match->dropped_events,
                  "Sounds and effects that a tick or a snapshot had no room for.");
    write_gauge(out, "sightline_paused", match_is_paused(source->match), "1 while paused.");
    write_counter(out, "sightline_rounds_total", match->rounds, "Finished rounds.");
    write_counter(out, "sightline_joins_total", match->joins, "Clients admitted.");
    write_counter(out, "sightline_rejoins_total", match->rejoins, "Returns to a held seat.");
    write_counter(out, "sightline_refusals_total", match->refusals, "Clients turned away.");
    write_counter(out, "sightline_drops_total", match->drops, "Clients lost or removed.");
    write_counter(out, "sightline_violations_total", match->violations, "Broken invariants.");
}

static void write_ticks(Buffer *out, const TickTimes *times, const MatchCounters *match)
{
    write_counter(out, "sightline_ticks_total", match->ticks, "Ticks run.");
    write_counter(out, "sightline_skipped_ticks_total", times->skipped_ticks,
                  "Ticks given up after a stall.");
    write_histogram(out, "sightline_tick_duration_seconds", &times->tick_us,
                    "Time to take input, step the world and send snapshots.");
    write_histogram(out, "sightline_tick_lateness_seconds", &times->lateness_us,
                    "Time from a tick's deadline to its start.");
}

static void write_netcode(Buffer *out, const MatchCounters *match)
{
    write_counter(out, "sightline_snapshots_total", match->snapshots, "Snapshots sent.");
    write_counter(out, "sightline_full_snapshots_total", match->full_snapshots,
                  "Snapshots that had no baseline.");
    write_counter(out, "sightline_snapshot_bytes_total", match->snapshot_bytes,
                  "Bytes of snapshots.");
    write_counter(out, "sightline_snapshot_mismatches_total", match->mismatches,
                  "Requests for a full snapshot.");
    write_counter(
        out, "sightline_deferred_entities_total", match->deferred_entities,
        "Changes put off, and distant entities left out, for want of room in a snapshot.");
    write_counter(out, "sightline_missed_inputs_total", match->missed_inputs,
                  "Ticks on which a player's input had not come.");
    write_counter(out, "sightline_limited_messages_total", match->limited_messages,
                  "Messages ignored for coming too fast.");
}

static void write_transport(Buffer *out, TransportCounters udp)
{
    write_counter(out, "sightline_sent_bytes_total", udp.sent_bytes, "UDP payload sent.");
    write_counter(out, "sightline_received_bytes_total", udp.received_bytes,
                  "UDP payload received.");
    write_counter(out, "sightline_sent_datagrams_total", udp.sent_datagrams, "Datagrams sent.");
    write_counter(out, "sightline_received_datagrams_total", udp.received_datagrams,
                  "Datagrams received.");
    write_counter(out, "sightline_socket_errors_total", udp.socket_errors,
                  "Failed sends and receives.");
}

static double seconds_of(uv_timeval_t time)
{
    return (double)time.tv_sec + (double)time.tv_usec / US_PER_S;
}

static void write_process(Buffer *out, const StatusSource *source)
{
    size_t resident_bytes = 0;
    uv_rusage_t usage = {0};
    (void)uv_resident_set_memory(&resident_bytes);
    (void)uv_getrusage(&usage);
    write_gauge(out, "process_resident_memory_bytes", (double)resident_bytes, "Resident memory.");
    write_heading(out, "process_cpu_seconds_total", "counter", "User and system CPU time.");
    buffer_printf(out, "process_cpu_seconds_total %.6f\n",
                  seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    write_gauge(out, "sightline_uptime_seconds", (double)(uv_hrtime() - source->start_ns) / 1e9,
                "Time since the start.");
    write_counter(out, "sightline_dropped_log_lines_total",
                  source->log->dropped_lines + source->events->dropped_lines,
                  "Lines of the log and the event log that a slow reader lost.");
}

void metrics_write(const StatusSource *source, Buffer *out)
{
    const MatchCounters match = match_counters(source->match);
    write_info(out, source);
    write_match(out, source, &match);
    write_ticks(out, source->times, &match);
    write_netcode(out, &match);
    write_transport(out, transport_counters(source->transport));
    write_process(out, source);
}
