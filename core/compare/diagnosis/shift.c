/* The hypothesis that the picture has moved. Whatever enters at the border counts neither for nor against. */
#include "core/compare/diagnosis/diagnosis.h"

enum {
    /* Of a move in both directions at once: the whole blanking of 640x480, as from wrong porches. */
    REACH_X = 160,
    REACH_Y = 48,
    CANDIDATES = 6,
    LEAST_FRACTION = 16 /* at least this part of the differing pixels must lie clear of the border */
};

typedef struct move {
    int dx, dy, misses;
    int turn; /* shorter moves are tried first */
} move;

static bool is_inside(const rc_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

/* Each sample asks where its actual colour came from, and where its expected one went. Gives up at `limit`.
 */
static int count_misses(const rc_diagnosis *diagnosis, int dx, int dy, int limit)
{
    const rc_image *expected = diagnosis->expected, *actual = diagnosis->actual;
    int misses = 0, evidence = 0;
    for (int i = 0; i < RC_SAMPLED_PIXELS; i++) {
        const rc_sampled_pixel *sample = &diagnosis->samples[i];
        const int x = sample->x, y = sample->y;
        if (is_inside(expected, x - dx, y - dy)) {
            misses +=
                rc_rgba_differ(rc_rgba_at(expected, x - dx, y - dy), sample->actual, diagnosis->tolerance);
            evidence += i % 2 == 0;
        }
        if (is_inside(actual, x + dx, y + dy) && !rc_is_ignored(diagnosis, x + dx, y + dy))
            misses +=
                rc_rgba_differ(rc_rgba_at(actual, x + dx, y + dy), sample->expected, diagnosis->tolerance);
        if (misses >= limit || rc_samples_refute(misses, i) || (i == RC_SAMPLED_PIXELS / 4 && !evidence))
            return limit;
    }
    return evidence ? misses : limit;
}

/* After the candidates comes the shortest move that nearly fits, which a blemish may have kept from them. */
static void rank(const rc_diagnosis *diagnosis, move entry, move *candidates)
{
    entry.misses = count_misses(diagnosis, entry.dx, entry.dy, candidates[CANDIDATES - 1].misses);
    if (entry.misses < RC_MIN(candidates[CANDIDATES - 1].misses, RC_SAMPLED_PIXELS / RC_NEARLY_ALL) &&
        candidates[CANDIDATES].misses == RC_SAMPLED_PIXELS)
        candidates[CANDIDATES] = entry;
    for (int place = CANDIDATES - 1; place >= 0 && entry.misses < candidates[place].misses; place--) {
        if (place < CANDIDATES - 1)
            candidates[place + 1] = candidates[place];
        candidates[place] = entry;
    }
}

/* Whether the columns that enter show the end of the line before, or the start of the next. Black proves
 * nothing, as blanking brings it too. */
static bool wraps(const rc_diagnosis *diagnosis, int dx, int dy)
{
    const rc_image *actual = diagnosis->actual;
    const int turn = dx > 0 ? 1 : -1, first = dx > 0 ? 0 : actual->width + dx;
    int lit = 0, wrong = 0;
    for (int y = 0; y < actual->height; y++)
        for (int x = first; x < first + abs(dx); x++) {
            const int from_x = x - dx + turn * actual->width, from_y = y - dy - turn;
            if (!is_inside(actual, from_x, from_y) || rc_is_ignored(diagnosis, x, y))
                continue;
            lit += rc_image_color(actual, x, y) != 0;
            wrong +=
                rc_pixels_differ(diagnosis->expected, from_x, from_y, actual, x, y, diagnosis->tolerance);
        }
    return lit && wrong <= lit / RC_NEARLY_ALL;
}

/* Whether the part of the picture that stays in sight has more than one colour. Without that, a thing that is
 * simply gone would pass for one moved out of sight. */
static bool has_variety(const rc_diagnosis *diagnosis, rc_pixel_box box)
{
    int64_t first = -1;
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            if (rc_is_ignored(diagnosis, x, y))
                continue;
            const rc_rgba color = rc_rgba_at(diagnosis->actual, x, y);
            if (first >= 0 && color != first)
                return true;
            first = color;
        }
    return false;
}

static int count_wrong(const rc_diagnosis *diagnosis, rc_pixel_box box, int dx, int dy, int limit)
{
    return rc_count_wrong(diagnosis, diagnosis->expected, diagnosis->actual, box, dx, dy, limit);
}

static bool stayed(const rc_diagnosis *diagnosis, rc_pixel_box box)
{
    return has_variety(diagnosis, box) && !count_wrong(diagnosis, box, 0, 0, 0);
}

static void try_move(rc_diagnosis *diagnosis, int dx, int dy)
{
    const rc_image *actual = diagnosis->actual;
    const rc_pixel_box box = {RC_MAX(dx, 0), RC_MAX(dy, 0), actual->width - 1 + RC_MIN(dx, 0),
                              actual->height - 1 + RC_MIN(dy, 0)};
    const int wrong = count_wrong(diagnosis, box, dx, dy, diagnosis->allowed);
    if (wrong > diagnosis->allowed)
        return;
    const int enough =
        RC_MAX(RC_MAX(RC_LEAST_EVIDENCE, diagnosis->pixels / LEAST_FRACTION), wrong * RC_NEARLY_ALL);
    /* The move has to show both where things left and where they arrived. */
    const rc_pixel_box source = {box.left - dx, box.top - dy, box.right - dx, box.bottom - dy};
    if (count_wrong(diagnosis, box, 0, 0, enough) < enough ||
        count_wrong(diagnosis, source, 0, 0, enough) < enough || !has_variety(diagnosis, box))
        return;
    /* Stripes fit any move along them, which could push the part that did not move at all into the border. */
    if (dx && dy &&
        (count_wrong(diagnosis, box, dx, 0, wrong) <= wrong ||
         count_wrong(diagnosis, box, 0, dy, wrong) <= wrong)) {
        const int right = actual->width - 1, bottom = actual->height - 1;
        const rc_pixel_box lines = {0, dy > 0 ? 0 : box.bottom + 1, right, dy > 0 ? dy - 1 : bottom};
        const rc_pixel_box columns = {dx > 0 ? 0 : box.right + 1, 0, dx > 0 ? dx - 1 : right, bottom};
        if (stayed(diagnosis, lines) || stayed(diagnosis, columns))
            return;
    }
    rc_diagnosis_propose(
        diagnosis, &(rc_cause){.kind = RC_CAUSE_SHIFT, .dx = dx, .dy = dy, .wraps = wraps(diagnosis, dx, dy)},
        wrong);
    /* A longer move has a wider border to hide blemishes in, so it has to do much better. */
    diagnosis->allowed = RC_MIN(wrong / 4, wrong - RC_LEAST_EVIDENCE);
}

static int by_turn(const void *a, const void *b)
{
    return ((const move *)a)->turn - ((const move *)b)->turn;
}

void rc_diagnose_shift(rc_diagnosis *diagnosis)
{
    if (diagnosis->allowed < 0)
        return;
    const int half_x = diagnosis->actual->width / 2, half_y = diagnosis->actual->height / 2;
    move candidates[CANDIDATES + 1];
    for (int i = 0; i <= CANDIDATES; i++)
        candidates[i] = (move){.misses = RC_SAMPLED_PIXELS};
    /* Shortest first, for a pattern that repeats. */
    for (int length = 1, turn = 0; length <= half_x + half_y && candidates[CANDIDATES - 1].misses; length++)
        for (int down = RC_MAX(0, length - half_x); down <= RC_MIN(length, half_y); down++) {
            const int across = length - down;
            if (across && down && (across > REACH_X || down > REACH_Y)) {
                down = length - (down > REACH_Y ? 0 : REACH_X) - 1; /* on to the next within reach */
                continue;
            }
            for (int signs = 0; signs < 4; signs++)
                if ((across || !(signs & 1)) && (down || !(signs & 2)))
                    rank(diagnosis,
                         (move){signs & 1 ? -across : across, signs & 2 ? -down : down, .turn = turn++},
                         candidates);
        }
    qsort(candidates, CANDIDATES + 1, sizeof *candidates, by_turn);
    for (int i = 0; i <= CANDIDATES && diagnosis->allowed >= 0; i++)
        if (candidates[i].misses < RC_SAMPLED_PIXELS)
            try_move(diagnosis, candidates[i].dx, candidates[i].dy);
}
