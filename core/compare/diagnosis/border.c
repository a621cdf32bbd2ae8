/* The hypothesis that only the border is wrong, as where a filter's window reaches past the picture. */
#include "core/compare/diagnosis/diagnosis.h"

enum {
    WIDEST = 8,     /* of a side: a window of 9x9 that is not centred reaches so far */
    LEAST_PART = 4, /* some side must be wrong along this part of its length, or the fault is a local one */
};

typedef struct rim {
    const rc_diagnosis *diagnosis;
    int width, height;
    int across, down; /* the widest that the left and right sides, and the top and bottom ones, may be */
    int failing;      /* pixels within that reach of an edge */
    /* For each line, the widths that cover its failing pixels; `left` is above `across` if none do. */
    uint8_t left[RC_MAX_IMAGE_SIDE], right[RC_MAX_IMAGE_SIDE];
} rim;

static bool fails(const rc_diagnosis *diagnosis, int x, int y)
{
    const rc_image *actual = diagnosis->actual;
    return !rc_is_ignored(diagnosis, x, y) &&
           ((diagnosis->unknown && diagnosis->unknown[y * actual->width + x]) ||
            rc_pixels_differ(diagnosis->expected, x, y, actual, x, y, diagnosis->tolerance));
}

static void measure_line(rim *r, int y)
{
    const bool whole = y < r->down || y >= r->height - r->down;
    for (int x = 0; x < r->width; x++) {
        if (!whole && x == r->across)
            x = r->width - r->across;
        if (x == r->width || !fails(r->diagnosis, x, y))
            continue;
        r->failing++;
        if (x < r->width - r->across)
            r->left[y] = (uint8_t)(RC_MIN(x, r->across) + 1);
        else
            r->right[y] = (uint8_t)RC_MAX(r->right[y], r->width - x);
    }
}

/* A corner's pixels may belong to either side, so this takes the border that leaves the most inside. */
static rc_border narrowest_border(const rim *r)
{
    rc_border best = {0};
    for (int top = 0, most = 0; top <= r->down; top++)
        for (int bottom = 0; bottom <= r->down; bottom++) {
            int left = 0, right = 0;
            for (int y = top; y < r->height - bottom; y++) {
                left = RC_MAX(left, r->left[y]);
                right = RC_MAX(right, r->right[y]);
            }
            const int inside = (r->width - left - right) * (r->height - top - bottom);
            if (left <= r->across && inside > most) {
                most = inside;
                best = (rc_border){{top, bottom, left, right}, r->width, r->height};
            }
        }
    return best;
}

/* `box` is a side, which runs across or down. */
static bool is_wrong_along(const rc_diagnosis *diagnosis, rc_pixel_box box, bool across)
{
    const int length = across ? box.right - box.left + 1 : box.bottom - box.top + 1;
    const int depth = across ? box.bottom - box.top + 1 : box.right - box.left + 1;
    int places = 0;
    for (int along = 0; along < length; along++) {
        bool wrong = false;
        for (int in = 0; in < depth && !wrong; in++)
            wrong = fails(diagnosis, box.left + (across ? along : in), box.top + (across ? in : along));
        places += wrong;
    }
    return places * LEAST_PART >= length && places > 2 * depth;
}

void rc_diagnose_border(rc_diagnosis *diagnosis)
{
    if (diagnosis->best.kind != RC_CAUSE_NONE || diagnosis->is_window)
        return;
    const int width = diagnosis->actual->width, height = diagnosis->actual->height;
    rim r = {diagnosis, width, height, .across = RC_MIN(WIDEST, width / 4),
             .down = RC_MIN(WIDEST, height / 4)};
    for (int y = 0; y < height; y++)
        measure_line(&r, y);
    if (r.failing < diagnosis->pixels)
        return;
    const rc_border border = narrowest_border(&r);
    for (rc_border_side side = 0; side < RC_BORDER_SIDES; side++)
        if (is_wrong_along(diagnosis, rc_border_box(&border, side), side <= RC_BORDER_BOTTOM))
            diagnosis->best = (rc_cause){RC_CAUSE_BORDER, .border = border};
}
