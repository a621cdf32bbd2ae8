/* Finds why two pictures differ. Each hypothesis, such as a flip or a stuck bit, predicts the actual picture
 * from the expected one. It is tested on a few hundred sampled pixels first, and on all only if it survives.
 * The one that leaves the fewest pixels wrong is the cause, if those are few enough. Dropped or repeated
 * pixels and a wrong border predict less, so they are considered only if there is no such cause.
 *
 * To add a cause: give it a kind in cause.h and a row in the table of cause.c. Then write its rc_diagnose_*()
 * in a file here, declare it below, and list it in the table of diagnosis.c. */
#ifndef RC_COMPARE_DIAGNOSIS_DIAGNOSIS_H
#define RC_COMPARE_DIAGNOSIS_DIAGNOSIS_H

#include "core/compare/pair.h"
#include "core/compare/rgba.h"

enum {
    RC_SAMPLED_PIXELS = 512,
    RC_LEAST_EVIDENCE = 16, /* fewer pixels than this fit some cause by chance */
    RC_NEARLY_ALL = 20      /* a cause may leave one pixel wrong for so many that it explains */
};

/* For two pictures of one size, whose differences `result` has counted. If unknown pixels are among those,
 * only the border is considered. */
rc_cause rc_diagnose(const rc_pair *pair, int tolerance, const rc_frame_result *result);

/* What follows is for the hypotheses. */

typedef struct rc_sampled_pixel {
    int x, y;
    rc_rgba expected, actual;
    rc_rgba16 exact_expected, exact_actual; /* as rc_exact_color() gives them */
} rc_sampled_pixel;

typedef struct rc_diagnosis {
    const rc_image *expected, *actual;
    const uint8_t *ignored; /* pixels of `actual` that count neither for nor against; may be NULL */
    const uint8_t *unknown; /* may be NULL */
    bool is_window;
    const rc_bad_pixel *first;
    const rc_neighbours *neighbours;
    const int *declared_bits;                    /* the widths of the design's channels, or zeros */
    int pixels;                                  /* that differ */
    rc_pixel_box box;                            /* round them */
    int depth;                                   /* of the comparison: 8 or 16 */
    int tolerance;                               /* on the 8-bit scale */
    int exact_tolerance, exact_largest;          /* on the scale of `depth` */
    rc_sampled_pixel samples[RC_SAMPLED_PIXELS]; /* the even ones differ; the odd ones are from anywhere */
    rc_cause best;
    int allowed; /* the most pixels that a hypothesis may leave wrong; below 0 once `best` leaves none */
} rc_diagnosis;

static inline bool rc_is_ignored(const rc_diagnosis *diagnosis, int x, int y)
{
    return diagnosis->ignored && diagnosis->ignored[y * diagnosis->actual->width + x];
}

/* The pixels of `box` in `actual`, but for ignored ones, that are not those of `expected` moved by (dx, dy).
 * Both are of the diagnosis's size. Gives up past `limit`. */
int rc_count_wrong(const rc_diagnosis *diagnosis, const rc_image *expected, const rc_image *actual,
                   rc_pixel_box box, int dx, int dy, int limit);

/* A pixel of either picture, on the scale of `depth`. */
static inline rc_rgba16 rc_exact_color(const rc_diagnosis *diagnosis, const rc_image *image, int x, int y)
{
    if (diagnosis->depth == 16)
        return rc_rgba16_at(image, x, y);
    const rc_rgba color = rc_rgba_at(image, x, y);
    return (rc_rgba16){{color & 0xff, color >> 8 & 0xff, color >> 16 & 0xff, (uint16_t)(color >> 24)}};
}

/* Whether a hypothesis that has missed so many of the first samples is not worth going on with. */
static inline bool rc_samples_refute(int misses, int samples)
{
    return misses > 3 + samples / 8;
}

/* Hypotheses come simplest first, so a later one has to do strictly better. */
static inline void rc_diagnosis_propose(rc_diagnosis *diagnosis, const rc_cause *cause, int wrong)
{
    if (wrong > diagnosis->allowed)
        return;
    diagnosis->best = *cause;
    diagnosis->allowed = wrong - 1;
}

void rc_diagnose_hidden_color(rc_diagnosis *diagnosis);
void rc_diagnose_flip(rc_diagnosis *diagnosis);
void rc_diagnose_wiring(rc_diagnosis *diagnosis);
void rc_diagnose_frame_offset(rc_diagnosis *diagnosis);
void rc_diagnose_padding(rc_diagnosis *diagnosis);
void rc_diagnose_shift(rc_diagnosis *diagnosis);
void rc_diagnose_rounding(rc_diagnosis *diagnosis);
void rc_diagnose_slip(rc_diagnosis *diagnosis);
void rc_diagnose_border(rc_diagnosis *diagnosis);

#endif
