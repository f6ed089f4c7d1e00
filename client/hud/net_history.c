#include "client/hud/net_history.h"

#include <string.h>

#define SAMPLE_S 0.25F

static float kilobytes_per_s(uint64_t before, uint64_t after, float span_s)
{
    return after > before ? (float)(after - before) / 1000 / span_s : 0;
}

void net_history_update(NetHistory *history, const SessionStats *stats, float elapsed_s)
{
    if (!history->started) {
        *history = (NetHistory){.last = *stats, .started = true};
        return;
    }
    history->waited_s += elapsed_s;
    history->worst_error_m = maxf(history->worst_error_m, stats->prediction_error_m);
    if (history->waited_s < SAMPLE_S) {
        return;
    }
    float sample[NET_SERIES_COUNT] = {
        [NET_PING_MS] = stats->ping_ms,
        [NET_LOSS_PERCENT] = stats->loss_percent,
        [NET_DOWN_KB_S] =
            kilobytes_per_s(history->last.bytes_down, stats->bytes_down, history->waited_s),
        [NET_UP_KB_S] = kilobytes_per_s(history->last.bytes_up, stats->bytes_up, history->waited_s),
        [NET_DELAY_MS] = stats->delay_ms,
        [NET_ERROR_CM] = history->worst_error_m * 100,
    };
    for (int i = 0; i < NET_SERIES_COUNT; i++) {
        float *series = history->series[i];
        memmove(series, series + 1, (NET_HISTORY_SAMPLES - 1) * sizeof *series);
        series[NET_HISTORY_SAMPLES - 1] = sample[i];
    }
    history->last = *stats;
    history->waited_s = 0;
    history->worst_error_m = 0;
}
