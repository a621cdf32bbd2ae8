/* Guesses that the picture has moved. Whatever enters at the border counts neither for nor against. */
#include "core/compare/inquiry.h"

enum {
    /* Of a move in both directions at once: the whole blanking of 640x480, as from wrong porches. */
    REACH_X = 160,
    REACH_Y = 48,
    FINALISTS = 6,
    LEAST_SHARE = 16 /* at least this part of the differing pixels must lie clear of the border */
};

typedef struct move {
    int dx, dy, misses;
    int turn; /* shorter moves are tried first */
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

/* After the finalists comes the shortest move that nearly fits, which a blemish may have kept from them. */
static void rank(const rc_inquiry *inquiry, move entry, move *finalists)
{
    entry.misses = count_misses(inquiry, entry.dx, entry.dy, finalists[FINALISTS - 1].misses);
    if (entry.misses < RC_MIN(finalists[FINALISTS - 1].misses, RC_PROBES / RC_NEARLY_ALL) &&
        finalists[FINALISTS].misses == RC_PROBES)
        finalists[FINALISTS] = entry;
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

/* Whether the part of the picture that stays in sight has more than one colour. Without that, a thing that is
 * simply gone would pass for one moved out of sight. */
static bool has_variety(const rc_image *image, rc_pixel_box box)
{
    const rc_rgba corner = rc_rgba_at(image, box.left, box.top);
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++)
            if (rc_rgba_at(image, x, y) != corner)
                return true;
    return false;
}

/* The pixels of `box` in the actual picture that are not the expected ones moved. Gives up past `limit`. */
static int count_wrong(const rc_inquiry *inquiry, rc_pixel_box box, int dx, int dy, int limit)
{
    const int width = box.right - box.left + 1;
    uint8_t distances[RC_MAX_IMAGE_SIDE];
    int wrong = 0;
    for (int y = box.top; y <= box.bottom && wrong <= limit; y++)
        if (rc_line_distances(inquiry->expected, box.left - dx, y - dy, inquiry->actual, box.left, y, width,
                              distances))
            wrong += rc_count_above(distances, width, inquiry->tolerance);
    return wrong;
}

static bool stayed(const rc_inquiry *inquiry, rc_pixel_box box)
{
    return has_variety(inquiry->actual, box) && !count_wrong(inquiry, box, 0, 0, 0);
}

static void try_move(rc_inquiry *inquiry, int dx, int dy)
{
    const rc_image *actual = inquiry->actual;
    const rc_pixel_box box = {RC_MAX(dx, 0), RC_MAX(dy, 0), actual->width - 1 + RC_MIN(dx, 0),
                              actual->height - 1 + RC_MIN(dy, 0)};
    const int wrong = count_wrong(inquiry, box, dx, dy, inquiry->allowed);
    if (wrong > inquiry->allowed)
        return;
    const int enough =
        RC_MAX(RC_MAX(RC_LEAST_EVIDENCE, inquiry->pixels / LEAST_SHARE), wrong * RC_NEARLY_ALL);
    /* The move has to show both where things left and where they arrived. */
    const rc_pixel_box source = {box.left - dx, box.top - dy, box.right - dx, box.bottom - dy};
    if (count_wrong(inquiry, box, 0, 0, enough) < enough ||
        count_wrong(inquiry, source, 0, 0, enough) < enough || !has_variety(actual, box))
        return;
    /* Stripes fit any move along them, which could push the part that did not move at all into the border. */
    if (dx && dy &&
        (count_wrong(inquiry, box, dx, 0, wrong) <= wrong ||
         count_wrong(inquiry, box, 0, dy, wrong) <= wrong)) {
        const int right = actual->width - 1, bottom = actual->height - 1;
        const rc_pixel_box lines = {0, dy > 0 ? 0 : box.bottom + 1, right, dy > 0 ? dy - 1 : bottom};
        const rc_pixel_box columns = {dx > 0 ? 0 : box.right + 1, 0, dx > 0 ? dx - 1 : right, bottom};
        if (stayed(inquiry, lines) || stayed(inquiry, columns))
            return;
    }
    rc_inquiry_offer(inquiry,
                     &(rc_cause){.kind = RC_CAUSE_SHIFT, .dx = dx, .dy = dy, .wraps = wraps(inquiry, dx, dy)},
                     wrong);
    /* A longer move has a wider border to hide blemishes in, so it has to do much better. */
    inquiry->allowed = RC_MIN(wrong / 4, wrong - RC_LEAST_EVIDENCE);
}

static int by_turn(const void *a, const void *b)
{
    return ((const move *)a)->turn - ((const move *)b)->turn;
}

void rc_inquire_shift(rc_inquiry *inquiry)
{
    if (inquiry->allowed < 0)
        return;
    const int half_x = inquiry->actual->width / 2, half_y = inquiry->actual->height / 2;
    move finalists[FINALISTS + 1];
    for (int i = 0; i <= FINALISTS; i++)
        finalists[i] = (move){.misses = RC_PROBES};
    /* Shortest first, for a pattern that repeats. */
    for (int length = 1, turn = 0; length <= half_x + half_y && finalists[FINALISTS - 1].misses; length++)
        for (int down = RC_MAX(0, length - half_x); down <= RC_MIN(length, half_y); down++) {
            const int across = length - down;
            if (across && down && (across > REACH_X || down > REACH_Y)) {
                down = length - (down > REACH_Y ? 0 : REACH_X) - 1; /* on to the next within reach */
                continue;
            }
            for (int signs = 0; signs < 4; signs++)
                if ((across || !(signs & 1)) && (down || !(signs & 2)))
                    rank(inquiry,
                         (move){signs & 1 ? -across : across, signs & 2 ? -down : down, .turn = turn++},
                         finalists);
        }
    qsort(finalists, FINALISTS + 1, sizeof *finalists, by_turn);
    for (int i = 0; i <= FINALISTS && inquiry->allowed >= 0; i++)
        if (finalists[i].misses < RC_PROBES)
            try_move(inquiry, finalists[i].dx, finalists[i].dy);
}
