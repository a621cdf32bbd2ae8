#include "core/compare/diagnosis/channels.h"

#include <string.h>

rc_channel_depth rc_measure_depth(const rc_diagnosis *diagnosis, int channel, rc_sides sides)
{
    const int depth = diagnosis->depth;
    uint16_t counts[1 << 16];
    memset(counts, 0, sizeof *counts << depth);
    for (const rc_sampled_pixel *sample = diagnosis->samples; sample < diagnosis->samples + RC_SAMPLED_PIXELS;
         sample++) {
        if (sides & RC_EXPECTED_SIDE)
            counts[sample->exact_expected.channels[channel]]++;
        if (sides & RC_ACTUAL_SIDE)
            counts[sample->exact_actual.channels[channel]]++;
    }
    for (int bits = 1;; bits++) {
        int fitting = 0, levels = 0;
        for (uint32_t value = 0; value < 1U << bits; value++) {
            const int count = counts[rc_repeat_bits(value, bits, depth)];
            fitting += count;
            levels += count > 0;
        }
        if (fitting >= (sides == RC_BOTH_SIDES ? 2 : 1) * RC_SAMPLED_PIXELS - RC_OUTLIERS)
            return (rc_channel_depth){bits, levels};
    }
}

int rc_find_differing_channels(const rc_diagnosis *diagnosis, int outliers, rc_cause *cause)
{
    int count = 0;
    for (int channel = 0; channel < 3; channel++) {
        int differing = 0;
        for (int i = 0; i < RC_SAMPLED_PIXELS; i += 2) {
            const rc_sampled_pixel *sample = &diagnosis->samples[i];
            differing += abs(sample->exact_expected.channels[channel] -
                             sample->exact_actual.channels[channel]) > diagnosis->exact_tolerance;
        }
        cause->channels[channel] = differing > outliers;
        count += cause->channels[channel];
    }
    return count;
}
