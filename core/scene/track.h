/* An animation track: keyframes, and the values between them. They are interpolated in steps, linearly, or by
 * a monotone cubic Hermite spline with harmonic-mean tangents (Fritsch and Butland). */
#ifndef RC_SCENE_TRACK_H
#define RC_SCENE_TRACK_H

#include <stddef.h>

enum { RC_MAX_FRAMES = 1000000, RC_MAX_KEYFRAME_SIZE = 256 };

/* In the order of the names. */
typedef enum rc_interpolation { RC_LINEAR, RC_SMOOTH, RC_STEP } rc_interpolation;
extern const char *const rc_interpolation_names[];

/* A keyframe is a struct of `size` bytes. Its first eight are an `int frame` and anything that only steps;
 * the rest are doubles. What does not move has one keyframe. */
typedef struct rc_track {
    const void *keyframes;
    size_t count, size;
    rc_interpolation interpolation;
} rc_track;

/* Fills such a struct, and returns the keyframe that the frame follows, or else the first. Values hold
 * outside the keyframes. */
const void *rc_track_at(const rc_track *track, int frame, void *out);

#endif
