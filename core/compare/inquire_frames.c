/* Guesses that the picture is right, but belongs to another frame. */
#include "core/compare/inquiry.h"

/* A neighbour costs a decoding or a rendering, so larger pictures get fewer. */
enum { QUICK_PICTURE = 1280 * 720 };

static bool is_comparable(const rc_inquiry *inquiry, const rc_image *other)
{
    return other && other->width == inquiry->actual->width && other->height == inquiry->actual->height;
}

/* At an end of the sequence, the frame that the actual one would show is not there. What can be checked is
 * that the expected picture came a frame too soon or too late, where another one was due. */
static bool was_shown_elsewhere(const rc_inquiry *inquiry, const rc_neighbours *neighbours, rc_arena *scratch,
                                int offset)
{
    const rc_image *shown = neighbours->actual(neighbours->context, scratch, -offset);
    if (!is_comparable(inquiry, shown) || rc_count_differing(inquiry->expected, shown, inquiry->tolerance, 0))
        return false;
    const rc_image *due = neighbours->expected(neighbours->context, scratch, -offset);
    return is_comparable(inquiry, due) && rc_count_differing(due, shown, inquiry->tolerance, 0);
}

void rc_inquire_frames(rc_inquiry *inquiry, const rc_neighbours *neighbours)
{
    static const int OFFSETS[] = {-1, 1, -2, 2};
    if (!neighbours->expected)
        return;
    const rc_image *actual = inquiry->actual;
    const int count = actual->width * actual->height <= QUICK_PICTURE ? 4 : 2, allowed = inquiry->allowed;
    /* A frame counter that shows as a colour looks like a stuck bit when it is late, so a tie is enough. */
    inquiry->allowed += inquiry->best.kind == RC_CAUSE_STUCK_BIT;
    int end_offset = 0;
    for (int i = 0; i < count && inquiry->allowed >= 0; i++) {
        const rc_cause cause = {RC_CAUSE_FRAME_OFFSET, .offset = OFFSETS[i]};
        rc_arena scratch = {0};
        const rc_image *other = neighbours->expected(neighbours->context, &scratch, cause.offset);
        if (is_comparable(inquiry, other))
            rc_inquiry_offer(inquiry, &cause,
                             rc_count_differing(other, actual, inquiry->tolerance, inquiry->allowed));
        else if (!other && abs(cause.offset) == 1 &&
                 was_shown_elsewhere(inquiry, neighbours, &scratch, cause.offset))
            end_offset = cause.offset;
        rc_arena_free(&scratch);
    }
    /* That is weaker than seeing this very picture among the expected ones: two frames may have swapped. */
    if (end_offset)
        rc_inquiry_offer(inquiry, &(rc_cause){RC_CAUSE_FRAME_OFFSET, .offset = end_offset}, 0);
    inquiry->allowed = RC_MIN(inquiry->allowed, allowed);
}
