/* The hypothesis that a stream has slipped: pixels were dropped or repeated, which displaces all that follows
 * along the scan. In reading order, one picture is then a subsequence of the other, and a greedy match finds
 * the least displacement that makes it so. */
#include "core/compare/diagnosis/diagnosis.h"

enum {
    REACH = 32,     /* the most pixels that are dropped or repeated in one place */
    SHORT_SLIP = 4, /* longer ones need more evidence */
    SURE_RUN = 8,   /* so many pixels in a row do not match by chance */
    BLEMISH = 8,    /* the most wrong pixels for each slip, as a filter mixes those on its two sides */
};

/* Pixel i of `sparse` is pixel i + `displacement` of `full`, which has all of its pixels and some more. */
typedef struct alignment {
    const rc_diagnosis *diagnosis;
    const rc_image *sparse, *full;
    int area;
    int displacement, slips;
    int wrong; /* pixels that no slip explains */
    /* The changes of colour that fit with no further slip: */
    int moved;   /* those that fit only when displaced */
    int unmoved; /* those that also fit where they are */
    int settled; /* those of the second kind that come after the last difference */
} alignment;

static bool differ(const alignment *a, const rc_image *first, int i, const rc_image *second, int j)
{
    const int width = first->width;
    return rc_pixels_differ(first, i % width, i / width, second, j % width, j / width,
                            a->diagnosis->tolerance);
}

/* An ignored place means nothing in either picture. */
static bool is_open(const alignment *a, int i, int displacement)
{
    const uint8_t *ignored = a->diagnosis->ignored;
    return i + displacement >= a->area || (ignored && (ignored[i] || ignored[i + displacement]));
}

static bool fits(const alignment *a, int i, int displacement, int run)
{
    for (int end = i + run; i < end; i++)
        if (!is_open(a, i, displacement) && differ(a, a->sparse, i, a->full, i + displacement))
            return false;
    return true;
}

/* The least slip after which `run` pixels fit, or 0. */
static int find_slip(const alignment *a, int i, int run)
{
    for (int slip = 1; slip <= REACH; slip++)
        if (fits(a, i, a->displacement + slip, run))
            return slip;
    return 0;
}

/* Flat colour fits any displacement, so only changes of colour are evidence. */
static void weigh(alignment *a, int i)
{
    if (i == 0 || is_open(a, i, a->displacement) || !differ(a, a->sparse, i - 1, a->sparse, i))
        return;
    ++*(differ(a, a->sparse, i, a->full, i) ? &a->moved : &a->unmoved);
    a->settled += i / a->sparse->width > a->diagnosis->box.bottom;
}

static bool is_convincing(const alignment *a)
{
    /* With enough slips, any picture of few colours fits another, but that takes about four for each moved
     * change. */
    if (a->moved < RC_LEAST_EVIDENCE || a->moved * 4 < a->slips * 3 ||
        a->wrong > RC_MIN(a->slips * BLEMISH, a->moved / RC_NEARLY_ALL))
        return false;
    /* In a pattern that repeats, slips of a whole period skip any fault, and leave the pattern in place. */
    return a->displacement - a->slips * SHORT_SLIP <= RC_MAX(REACH, a->moved / 2) &&
           a->moved * 2 >= a->unmoved && a->settled < RC_LEAST_EVIDENCE;
}

static bool align(alignment *a, int first, int run)
{
    for (int i = first; i + a->displacement < a->area; i++) {
        if (!a->slips && i > first + BLEMISH)
            return false;
        if (fits(a, i, a->displacement, 1)) {
            weigh(a, i);
            continue;
        }
        const int slip = find_slip(a, i, run);
        a->displacement += slip;
        a->slips += slip > 0;
        a->wrong += slip == 0;
        if (a->wrong > RC_LEAST_EVIDENCE + a->moved / 4)
            return false;
    }
    return is_convincing(a);
}

/* A long run gets past a blemish, and a run of 1 follows slips that come close together. */
static bool find_alignment(const rc_diagnosis *diagnosis, bool dropped, int first, alignment *out)
{
    const rc_image *actual = diagnosis->actual, *expected = diagnosis->expected;
    const alignment start = {diagnosis, dropped ? actual : expected, dropped ? expected : actual,
                             .area = actual->width * actual->height};
    *out = start;
    if (align(out, first, SURE_RUN))
        return true;
    *out = start;
    return align(out, first, 1);
}

void rc_diagnose_slip(rc_diagnosis *diagnosis)
{
    rc_cause *best = &diagnosis->best;
    /* A slip near the start moves nearly all of the picture. That stays a shift, which learns the place. */
    const bool is_shift = best->kind == RC_CAUSE_SHIFT && best->wraps;
    if (best->kind != RC_CAUSE_NONE && !is_shift)
        return;
    const rc_bad_pixel *place = diagnosis->first;
    const int first = place->y * diagnosis->actual->width + place->x;
    alignment drops, repeats;
    const bool has_drops = find_alignment(diagnosis, true, first, &drops);
    const bool has_repeats = find_alignment(diagnosis, false, first, &repeats);
    if (!has_drops && !has_repeats)
        return;
    const bool dropped = has_drops && (!has_repeats || drops.displacement <= repeats.displacement);
    const alignment *found = dropped ? &drops : &repeats;
    /* If the pixels before the first difference fit the displacement too, it may be an earlier frame's. */
    if (is_shift && fits(found, 0, found->displacement, first))
        return;
    best->slip = (rc_slip){dropped, found->displacement, found->slips, place->x, place->y, place->cycle};
    if (!is_shift)
        best->kind = dropped ? RC_CAUSE_DROPPED_PIXELS : RC_CAUSE_REPEATED_PIXELS;
}
