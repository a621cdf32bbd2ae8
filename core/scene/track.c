#include "core/scene/track.h"

#include <string.h>

const char *const rc_interpolation_names[] = {"linear", "smooth", "step", NULL};

static const char *keyframe(const rc_track *track, size_t index)
{
    return (const char *)track->keyframes + index * track->size;
}

static int frame_of(const rc_track *track, size_t index)
{
    int frame;
    memcpy(&frame, keyframe(track, index), sizeof frame);
    return frame;
}

static double value_of(const rc_track *track, size_t index, size_t offset)
{
    double value;
    memcpy(&value, keyframe(track, index) + offset, sizeof value);
    return value;
}

static double slope_after(const rc_track *track, size_t index, size_t offset)
{
    return (value_of(track, index + 1, offset) - value_of(track, index, offset)) /
           (frame_of(track, index + 1) - frame_of(track, index));
}

/* The harmonic mean of the slopes on both sides keeps the spline monotone: a camera cannot overshoot into a
 * wall. */
static double tangent(const rc_track *track, size_t index, size_t offset)
{
    if (index == 0 || index == track->count - 1)
        return 0;
    const double before = slope_after(track, index - 1, offset), after = slope_after(track, index, offset);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static double interpolate(const rc_track *track, size_t index, size_t offset, int frame)
{
    const double duration = frame_of(track, index + 1) - frame_of(track, index),
                 t = (frame - frame_of(track, index)) / duration;
    const double from = value_of(track, index, offset), rise = value_of(track, index + 1, offset) - from;
    if (track->interpolation == RC_LINEAR)
        return from + rise * t;
    const double tangents = tangent(track, index, offset) * (1 - t) - tangent(track, index + 1, offset) * t;
    return from + rise * t * t * (3 - 2 * t) + tangents * duration * t * (1 - t);
}

const void *rc_track_at(const rc_track *track, int frame, void *out)
{
    size_t low = 0, high = track->count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(frame_of(track, middle) <= frame ? &low : &high) = middle;
    }
    memcpy(out, keyframe(track, low), track->size);
    if (frame > frame_of(track, low) && high < track->count && track->interpolation != RC_STEP)
        for (size_t offset = sizeof(double); offset < track->size; offset += sizeof(double))
            memcpy((char *)out + offset, &(double){interpolate(track, low, offset, frame)}, sizeof(double));
    return keyframe(track, low);
}
