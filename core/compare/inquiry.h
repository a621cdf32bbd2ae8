/* The search for a cause. A guess is tried on a few hundred pixels first, and on all only if it survives. */
#ifndef RC_COMPARE_INQUIRY_H
#define RC_COMPARE_INQUIRY_H

#include "core/compare/pair.h"
#include "core/compare/rgba.h"

enum {
    RC_PROBES = 512,
    RC_LEAST_EVIDENCE = 16, /* fewer pixels than this fit some cause by chance */
    RC_NEARLY_ALL = 20      /* a cause may leave one pixel wrong for so many that it explains */
};

typedef struct rc_probe {
    int x, y;
    rc_rgba expected, actual;
} rc_probe;

typedef struct rc_inquiry {
    const rc_image *expected, *actual;
    int tolerance, pixels;
    rc_probe probes[RC_PROBES]; /* the even ones differ; the odd ones are from anywhere */
    rc_cause best;
    int allowed; /* the most pixels that a guess may leave wrong; below 0 once `best` leaves none */
} rc_inquiry;

/* Whether a guess that has missed so many of the first probes is not worth going on with. */
static inline bool rc_probes_refute(int misses, int probes)
{
    return misses > 3 + probes / 8;
}

/* Guesses come simplest first, so a later one has to do strictly better. */
static inline void rc_inquiry_offer(rc_inquiry *inquiry, const rc_cause *cause, int wrong)
{
    if (wrong > inquiry->allowed)
        return;
    inquiry->best = *cause;
    inquiry->allowed = wrong - 1;
}

/* For two pictures of one size, with no unknown pixels, whose differences `result` has counted. */
rc_cause rc_find_cause(const rc_pair *pair, int tolerance, const rc_frame_result *result);

/* The parts of the search. `declared_bits` are the widths of the design's channels, or zeros. */
void rc_inquire_wiring(rc_inquiry *inquiry, const int *declared_bits);
void rc_inquire_frames(rc_inquiry *inquiry, const rc_neighbours *neighbours);
void rc_inquire_shift(rc_inquiry *inquiry);
void rc_inquire_rounding(rc_inquiry *inquiry, const int *declared_bits, const rc_frame_result *result);

#endif
