/* An expected and an actual picture, with all else that their comparison takes into account. */
#ifndef RC_COMPARE_PAIR_H
#define RC_COMPARE_PAIR_H

#include "core/compare/frame_result.h"
#include "core/image/image.h"

/* What a simulator knows beyond the pixels. */
typedef struct rc_capture_facts {
    const uint8_t *unknown;     /* a byte a pixel, nonzero for X or Z; NULL if there are none */
    const int64_t *line_cycles; /* the clock cycle of each line's first pixel */
    int clocks_per_pixel;
    const int64_t *pixel_cycles; /* in place of those two, a cycle for each pixel; may be NULL */
} rc_capture_facts;

/* The cycle that gave a pixel of a frame so wide, or -1 if none did or it is not known. */
static inline int64_t rc_capture_facts_cycle(const rc_capture_facts *facts, int width, int x, int y)
{
    if (facts->pixel_cycles)
        return facts->pixel_cycles[(size_t)y * (size_t)width + (size_t)x];
    return facts->line_cycles ? facts->line_cycles[y] + (int64_t)x * facts->clocks_per_pixel : -1;
}

/* The frames before and after a pair's own. Each gives NULL if there is none, or if it cannot be read: that
 * is told when its own turn comes. */
typedef struct rc_neighbours {
    const rc_image *(*expected)(void *context, rc_arena *arena, int offset);
    const rc_image *(*actual)(void *context, rc_arena *arena, int offset);
    void *context;
} rc_neighbours;

typedef struct rc_pair {
    const char *name;                  /* such as "frame_0003.png" */
    const rc_image *expected, *actual; /* either may be NULL: an extra or a missing frame */
    const rc_capture_facts *facts;     /* may be NULL */
    rc_neighbours neighbours;          /* may be empty */
    int channel_bits[3];               /* of the design's pins; zeros to go by the pictures */
    bool alone;                        /* `expected` only stands in: there is nothing to compare with */
    bool is_window;                    /* on a larger picture, so its edges are no border */
    /* These two have a byte a pixel, and may be NULL. */
    const uint8_t *ignored; /* nonzero to leave a pixel of `actual` out, even an unknown one */
    const uint8_t
        *expected_unknown;    /* nonzero where `expected` was made from X or Z, which nothing matches */
    bool caveats[RC_CAVEATS]; /* those that whoever made the pair knows of */
    bool without_difference_picture;
} rc_pair;

/* The unknown pixels of either picture, whether a simulator, a mask or its own file tells of them; or NULL.
 */
static inline const uint8_t *rc_pair_actual_unknown(const rc_pair *pair)
{
    return pair->facts && pair->facts->unknown ? pair->facts->unknown : pair->actual->unknown;
}

static inline const uint8_t *rc_pair_expected_unknown(const rc_pair *pair)
{
    return pair->expected_unknown ? pair->expected_unknown : pair->expected->unknown;
}

#endif
