/* Guesses that the picture has moved. Whatever enters at the border counts neither for nor against. */
#include "core/compare/inquiry.h"

enum {
    REACH_X = 160, /* the whole blanking of 640x480, which a wrong porch can move the picture by */
    REACH_Y = 48,
    FINALISTS = 3,
    LEAST_SHARE = 16 /* at least this part of the differing pixels must lie clear of the border */
};

typedef struct move {
    int dx, dy, misses;
} move;

static bool is_inside(const rc_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

/* Each probe asks where its actual colour came from, and where its expected one went. Gives up at `limit`. */
static int count_misses(const rc_inquiry *inquiry, int dx, int dy, int limit)
{
    const rc_image *expected = inquiry->expected, *actual = inquiry->actual;
    int misses = 0, evidence = 0;
    for (int i = 0; i < RC_PROBES; i++) {
        const rc_probe *probe = &inquiry->probes[i];
        const int x = probe->x, y = probe->y;
        if (is_inside(expected, x - dx, y - dy)) {
            misses += rc_rgba_differ(rc_rgba_at(expected, x - dx, y - dy), probe->actual, inquiry->tolerance);
            evidence += i % 2 == 0;
        }
        if (is_inside(actual, x + dx, y + dy))
            misses += rc_rgba_differ(rc_rgba_at(actual, x + dx, y + dy), probe->expected, inquiry->tolerance);
        if (misses >= limit || rc_probes_refute(misses, i) || (i == RC_PROBES / 4 && !evidence))
            return limit;
    }
    return evidence ? misses : limit;
}

static void rank(const rc_inquiry *inquiry, int dx, int dy, move *finalists)
{
    const move entry = {dx, dy, count_misses(inquiry, dx, dy, finalists[FINALISTS - 1].misses)};
    for (int place = FINALISTS - 1; place >= 0 && entry.misses < finalists[place].misses; place--) {
        if (place < FINALISTS - 1)
            finalists[place + 1] = finalists[place];
        finalists[place] = entry;
    }
}

/* Whether the columns that enter show the end of the line before, or the start of the next. Black proves
 * nothing, as blanking brings it too. */
static bool wraps(const rc_inquiry *inquiry, int dx, int dy)
{
    const rc_image *actual = inquiry->actual;
    const int turn = dx > 0 ? 1 : -1, first = dx > 0 ? 0 : actual->width + dx;
    int lit = 0, wrong = 0;
    for (int y = 0; y < actual->height; y++)
        for (int x = first; x < first + abs(dx); x++) {
            const int from_x = x - dx + turn * actual->width, from_y = y - dy - turn;
            if (!is_inside(actual, from_x, from_y))
                continue;
            lit += rc_image_color(actual, x, y) != 0;
            wrong += rc_rgba_differ(rc_rgba_at(inquiry->expected, from_x, from_y), rc_rgba_at(actual, x, y),
                                    inquiry->tolerance);
        }
    return lit && wrong <= lit / RC_NEARLY_ALL;
}

static void try_move(rc_inquiry *inquiry, int dx, int dy)
{
    const rc_image expected = *inquiry->expected, actual = *inquiry->actual;
    const int left = RC_MAX(dx, 0), right = actual.width + RC_MIN(dx, 0);
    const int top = RC_MAX(dy, 0), bottom = actual.height + RC_MIN(dy, 0), tolerance = inquiry->tolerance;
    const rc_rgba corner = rc_rgba_at(&actual, left, top);
    int wrong = 0, explained = 0;
    rc_rgba variety = 0; /* without any, a thing that is simply gone would pass for one moved out of sight */
    for (int y = top; y < bottom && wrong <= inquiry->allowed; y++)
        for (int x = left; x < right; x++) {
            const rc_rgba color = rc_rgba_at(&actual, x, y);
            const bool missed = rc_rgba_differ(rc_rgba_at(&expected, x - dx, y - dy), color, tolerance);
            wrong += missed;
            explained += !missed && rc_rgba_differ(rc_rgba_at(&expected, x, y), color, tolerance);
            variety |= color ^ corner;
        }
    if (variety && explained >= RC_MAX(RC_LEAST_EVIDENCE, inquiry->pixels / LEAST_SHARE) &&
        wrong <= explained / RC_NEARLY_ALL)
        rc_inquiry_offer(
            inquiry, &(rc_cause){.kind = RC_CAUSE_SHIFT, .dx = dx, .dy = dy, .wraps = wraps(inquiry, dx, dy)},
            wrong);
}

void rc_inquire_shift(rc_inquiry *inquiry)
{
    if (inquiry->allowed < 0)
        return;
    const int reach_x = RC_MIN(REACH_X, inquiry->actual->width / 2);
    const int reach_y = RC_MIN(REACH_Y, inquiry->actual->height / 2);
    move finalists[FINALISTS];
    for (int i = 0; i < FINALISTS; i++)
        finalists[i] = (move){.misses = RC_PROBES};
    /* Shortest first, for a pattern that repeats. */
    for (int length = 1; length <= reach_x + reach_y && finalists[FINALISTS - 1].misses; length++)
        for (int down = RC_MAX(0, length - reach_x); down <= RC_MIN(length, reach_y); down++)
            for (int signs = 0, across = length - down; signs < 4; signs++)
                if ((across || !(signs & 1)) && (down || !(signs & 2)))
                    rank(inquiry, signs & 1 ? -across : across, signs & 2 ? -down : down, finalists);
    for (int i = 0; i < FINALISTS && finalists[i].misses < RC_PROBES && inquiry->allowed >= 0; i++)
        try_move(inquiry, finalists[i].dx, finalists[i].dy);
}
