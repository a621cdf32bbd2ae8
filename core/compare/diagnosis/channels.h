/* What the sampled pixels tell of each colour channel. */
#ifndef RC_COMPARE_DIAGNOSIS_CHANNELS_H
#define RC_COMPARE_DIAGNOSIS_CHANNELS_H

#include "core/compare/diagnosis/diagnosis.h"

/* The differing samples that may belong to some other, small fault. */
enum { RC_OUTLIERS = RC_SAMPLED_PIXELS / 2 / RC_NEARLY_ALL };

typedef enum rc_sides { RC_EXPECTED_SIDE = 1, RC_ACTUAL_SIDE = 2, RC_BOTH_SIDES = 3 } rc_sides;

typedef struct rc_channel_depth {
    int bits;   /* the fewest that, repeated, give the channel's values */
    int levels; /* how many of their values occur */
} rc_channel_depth;

rc_channel_depth rc_measure_depth(const rc_diagnosis *diagnosis, int channel, rc_sides sides);
/* Marks in `cause` the channels that differ at more than `outliers` samples, and counts them. */
int rc_find_differing_channels(const rc_diagnosis *diagnosis, int outliers, rc_cause *cause);

/* Whether so many pixels are too small a part of the picture to be more than a blemish. */
static inline bool rc_is_local(const rc_diagnosis *diagnosis, int pixels)
{
    return pixels < diagnosis->actual->width * diagnosis->actual->height / 32;
}

#endif
