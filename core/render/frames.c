#include "core/render/frames.h"

#include "core/base/text.h"

#include <inttypes.h>
#include <string.h>

bool rc_frames_has(const rc_frames *frames, int frame)
{
    return frame >= 0 && frame < frames->total && frames->bits[frame / 8] >> (frame % 8) & 1;
}

int rc_frames_from(const rc_frames *frames, int frame)
{
    while (frame < frames->total && !rc_frames_has(frames, frame))
        frame++;
    return frame < frames->total ? frame : -1;
}

static void choose_range(rc_frames *frames, int64_t first, int64_t last, int64_t step)
{
    for (int64_t frame = first; frame <= last; frame += step) {
        frames->count += !rc_frames_has(frames, (int)frame);
        frames->bits[frame / 8] |= (uint8_t)(1 << frame % 8);
    }
}

void rc_frames_keep_shard(rc_frames *frames, rc_shard shard)
{
    frames->shard = shard;
    for (int frame = 0, place = 0; (frame = rc_frames_from(frames, frame)) >= 0; frame++, place++)
        if (!rc_shard_has(shard, place)) {
            frames->bits[frame / 8] &= (uint8_t) ~(1 << frame % 8);
            frames->count--;
            frames->elsewhere++;
        }
}

bool rc_frames_report_extra_goldens(const rc_frames *frames)
{
    return !frames->picked && rc_frames_has(frames, 0);
}

/* Reads `mark`, then a number; true also if the mark is not there. */
static bool scan_after(const char **at, char mark, int64_t *out)
{
    *at += strspn(*at, " ");
    if (mark && **at != mark)
        return true;
    *at += mark != 0;
    *at += strspn(*at, " ");
    return rc_scan_decimal(at, INT64_MAX / 4, out);
}

rc_status rc_frames_choose(rc_arena *arena, const char *spec, int total, rc_frames *out, rc_error *err)
{
    *out = (rc_frames){.total = total, .picked = spec != NULL};
    RC_NEW(arena, out->bits, total / 8 + 1, err);
    if (!spec) {
        choose_range(out, 0, total - 1, 1);
        return RC_OK;
    }
    const char *at = spec;
    do {
        int64_t first = 0, last = -1, step = 1;
        if (!scan_after(&at, 0, &first) || !scan_after(&at, '-', &last) || !scan_after(&at, 'x', &step) ||
            (*at && *at != ',') || step == 0)
            return rc_bad_input(
                err, "\"%.80s\" is not a list of frames; write it like 7, 0-59 or 10,18,20-30x5", spec);
        last = last < 0 ? first : last;
        if (last < first)
            return rc_bad_input(err, "the range %" PRId64 "-%" PRId64 " runs backwards", first, last);
        if (last >= total)
            return rc_bad_input(err, "frame %" PRId64 " is past the end; the last frame is %d", last,
                                total - 1);
        choose_range(out, first, last, step);
    } while (*at++);
    return RC_OK;
}
