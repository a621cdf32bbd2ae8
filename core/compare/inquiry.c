#include "core/compare/inquiry.h"

enum {
    LOCAL = 32,                /* a box of less than this part of the picture is a blemish */
    QUICK_PICTURE = 1280 * 720 /* a neighbour costs a decoding or a rendering, so larger ones get fewer */
};

static rc_probe probe_at(const rc_inquiry *inquiry, int x, int y)
{
    return (rc_probe){x, y, rc_rgba_at(inquiry->expected, x, y), rc_rgba_at(inquiry->actual, x, y)};
}

/* Always the same sequence, so that the cause is too. */
static int next_random(uint64_t *state, int limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 32) * (uint64_t)limit >> 32);
}

/* Which differing pixel, in reading order, stands for the `index`-th equal share of them. */
static int pick(const rc_inquiry *inquiry, int index, uint64_t *state)
{
    return (int)(((int64_t)index * inquiry->pixels + next_random(state, inquiry->pixels)) / (RC_PROBES / 2));
}

static void place_probes(rc_inquiry *inquiry, const rc_pixel_box *box)
{
    enum { SCATTER = 158 }; /* twice an odd number: any run of probes then spans the picture */
    uint64_t state = 1;
    int placed = 0, seen = 0, wanted = pick(inquiry, 0, &state);
    for (int y = box->top; y <= box->bottom; y++)
        for (int x = box->left; x <= box->right; x++) {
            const rc_probe probe = probe_at(inquiry, x, y);
            seen += rc_rgba_differ(probe.expected, probe.actual, inquiry->tolerance);
            for (; wanted < seen; wanted = pick(inquiry, ++placed, &state))
                inquiry->probes[placed * SCATTER % RC_PROBES] = probe;
        }
    for (int i = 1; i < RC_PROBES; i += 2) {
        const int x = next_random(&state, inquiry->actual->width);
        inquiry->probes[i] = probe_at(inquiry, x, next_random(&state, inquiry->actual->height));
    }
}

/* Guesses that the actual picture is `source`, flipped as the cause says. */
static void try_picture(rc_inquiry *inquiry, const rc_image *source, const rc_cause *cause)
{
    const int width = source->width, height = source->height, tolerance = inquiry->tolerance;
    const int left = cause->flip_x ? width - 1 : 0, top = cause->flip_y ? height - 1 : 0;
    int wrong = 0;
    for (int i = 0, misses = 0; i < RC_PROBES; i++) {
        const rc_probe *probe = &inquiry->probes[i];
        misses += rc_rgba_differ(rc_rgba_at(source, abs(left - probe->x), abs(top - probe->y)), probe->actual,
                                 tolerance);
        if (rc_probes_refute(misses, i))
            return;
    }
    for (int y = 0; y < height && wrong <= inquiry->allowed; y++)
        for (int x = 0; x < width; x++)
            wrong += rc_rgba_differ(rc_rgba_at(source, abs(left - x), abs(top - y)),
                                    rc_rgba_at(inquiry->actual, x, y), tolerance);
    rc_inquiry_offer(inquiry, cause, wrong);
}

static void inquire_neighbours(rc_inquiry *inquiry, const rc_neighbours *neighbours)
{
    static const int OFFSETS[] = {-1, 1, -2, 2};
    const rc_image *actual = inquiry->actual;
    const int count = actual->width * actual->height <= QUICK_PICTURE ? 4 : 2;
    for (int i = 0; i < count && inquiry->allowed >= 0; i++) {
        rc_arena scratch = {0};
        const rc_image *other = neighbours->fetch(neighbours->context, &scratch, OFFSETS[i]);
        if (other && other->width == actual->width && other->height == actual->height)
            try_picture(inquiry, other, &(rc_cause){RC_CAUSE_FRAME_OFFSET, .offset = OFFSETS[i]});
        rc_arena_free(&scratch);
    }
}

static bool is_local(const rc_pixel_box *box, const rc_image *picture)
{
    return (box->right - box->left + 1) * (box->bottom - box->top + 1) <
           picture->width * picture->height / LOCAL;
}

rc_cause rc_find_cause(const rc_pair *pair, int tolerance, const rc_result *result)
{
    if (result->pixels < RC_LEAST_EVIDENCE)
        return (rc_cause){RC_CAUSE_NONE};
    const int *declared_bits = pair->channel_bits;
    rc_inquiry inquiry = {pair->expected, pair->actual, tolerance, result->pixels,
                          .allowed = result->pixels / RC_NEARLY_ALL};
    place_probes(&inquiry, &result->box);

    for (int axes = 1; axes <= 3; axes++)
        try_picture(&inquiry, pair->expected,
                    &(rc_cause){RC_CAUSE_FLIP, .flip_x = axes & 1, .flip_y = axes & 2});
    rc_inquire_wiring(&inquiry, declared_bits);
    if (pair->neighbours.fetch) {
        /* A frame counter that shows as a colour looks like a stuck bit when it is late. */
        const int allowed = inquiry.allowed;
        inquiry.allowed += inquiry.best.kind == RC_CAUSE_STUCK_BIT;
        inquire_neighbours(&inquiry, &pair->neighbours);
        inquiry.allowed = RC_MIN(inquiry.allowed, allowed);
    }
    /* These two come last as they say less: nothing about the border, or about which way a pixel is off. */
    rc_inquire_shift(&inquiry);
    if (!is_local(&result->box, pair->actual))
        rc_inquire_rounding(&inquiry, declared_bits);
    return inquiry.best;
}
