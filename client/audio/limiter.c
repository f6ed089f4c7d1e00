#include "client/audio/limiter.h"

#include <math.h>
#include <string.h>

#include "client/platform/sound.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

Envelope envelope_of(Waveform waveform)
{
    Envelope envelope = {0};
    for (int i = 0; i < waveform.count; i++) {
        const int slot = (int)((float)i / (LIMITER_SLOT_S * SOUND_RATE_HZ));
        REQUIRE(slot + 1 < LIMITER_SLOTS);
        envelope.peaks[slot] = maxf(envelope.peaks[slot], fabsf(waveform.samples[i]));
    }
    /* A sound starts anywhere within a slot, so each peak may fall in the next. */
    for (int slot = LIMITER_SLOTS - 1; slot > 0; slot--) {
        envelope.peaks[slot] = maxf(envelope.peaks[slot], envelope.peaks[slot - 1]);
    }
    return envelope;
}

void limiter_advance(Limiter *limiter, float elapsed_s)
{
    float *peaks = limiter->playing.peaks;
    limiter->into_slot_s += elapsed_s;
    while (limiter->into_slot_s >= LIMITER_SLOT_S) {
        limiter->into_slot_s -= LIMITER_SLOT_S;
        memmove(peaks, peaks + 1, (LIMITER_SLOTS - 1) * sizeof *peaks);
        peaks[LIMITER_SLOTS - 1] = 0;
    }
}

float limiter_admit(Limiter *limiter, const Envelope *sound, float wanted, float ceiling)
{
    float gain = wanted;
    for (int slot = 0; slot < LIMITER_SLOTS && sound->peaks[slot] > 0; slot++) {
        gain = minf(gain, maxf(ceiling - limiter->playing.peaks[slot], 0) / sound->peaks[slot]);
    }
    for (int slot = 0; slot < LIMITER_SLOTS; slot++) {
        limiter->playing.peaks[slot] += gain * sound->peaks[slot];
    }
    return gain;
}
