/* The hypothesis that the picture is right, but belongs to another frame. */
#include "core/compare/diagnosis/diagnosis.h"

/* A neighbour costs a decoding or a rendering, so larger pictures get fewer. */
enum { QUICK_PICTURE = 1280 * 720 };

static bool is_comparable(const rc_diagnosis *diagnosis, const rc_image *other)
{
    return other && rc_image_same_size(other, diagnosis->actual);
}

static int count_differing(const rc_diagnosis *diagnosis, const rc_image *a, const rc_image *b, int limit)
{
    return rc_count_wrong(diagnosis, a, b, (rc_pixel_box){0, 0, a->width - 1, a->height - 1}, 0, 0, limit);
}

/* At an end of the sequence, the frame that the actual one would show is not there. What can be checked is
 * that the expected picture came a frame too soon or too late, where another one was due. */
static bool was_shown_elsewhere(const rc_diagnosis *diagnosis, const rc_neighbours *neighbours,
                                rc_arena *scratch, int offset)
{
    const rc_image *shown = neighbours->actual(neighbours->context, scratch, -offset);
    if (!is_comparable(diagnosis, shown) || count_differing(diagnosis, diagnosis->expected, shown, 0))
        return false;
    const rc_image *due = neighbours->expected(neighbours->context, scratch, -offset);
    return is_comparable(diagnosis, due) && count_differing(diagnosis, due, shown, 0);
}

void rc_diagnose_frame_offset(rc_diagnosis *diagnosis)
{
    static const int OFFSETS[] = {-1, 1, -2, 2};
    const rc_neighbours *neighbours = diagnosis->neighbours;
    if (!neighbours->expected)
        return;
    const rc_image *actual = diagnosis->actual;
    const int count = actual->width * actual->height <= QUICK_PICTURE ? 4 : 2, allowed = diagnosis->allowed;
    /* A frame counter that shows as a colour looks like a stuck bit when it is late, so a tie is enough. */
    diagnosis->allowed += diagnosis->best.kind == RC_CAUSE_STUCK_BIT;
    int end_offset = 0;
    for (int i = 0; i < count && diagnosis->allowed >= 0; i++) {
        const rc_cause cause = {RC_CAUSE_FRAME_OFFSET, .offset = OFFSETS[i]};
        rc_arena scratch = {0};
        const rc_image *other = neighbours->expected(neighbours->context, &scratch, cause.offset);
        if (is_comparable(diagnosis, other))
            rc_diagnosis_propose(diagnosis, &cause,
                                 count_differing(diagnosis, other, actual, diagnosis->allowed));
        else if (!other && abs(cause.offset) == 1 &&
                 was_shown_elsewhere(diagnosis, neighbours, &scratch, cause.offset))
            end_offset = cause.offset;
        rc_arena_free(&scratch);
    }
    /* That is weaker than seeing this very picture among the expected ones: two frames may have swapped. */
    if (end_offset)
        rc_diagnosis_propose(diagnosis, &(rc_cause){RC_CAUSE_FRAME_OFFSET, .offset = end_offset}, 0);
    diagnosis->allowed = RC_MIN(diagnosis->allowed, allowed);
}
