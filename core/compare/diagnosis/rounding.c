/* The hypothesis that each channel is off by at most one step, as when a design rounds in another way. */
#include "core/compare/diagnosis/channels.h"

/* Stricter than RC_NEARLY_ALL, as a smooth picture makes any fault look slight. */
enum { ROUNDING_NEARLY_ALL = 100 };

/* A picture may have been quantized to fewer bits than the other has. One level alone shows no depth. */
static int coarser_depth(const rc_diagnosis *diagnosis, int channel)
{
    int bits = rc_measure_depth(diagnosis, channel, RC_BOTH_SIDES).bits;
    for (rc_sides side = RC_EXPECTED_SIDE; side <= RC_ACTUAL_SIDE; side++) {
        const rc_channel_depth found = rc_measure_depth(diagnosis, channel, side);
        if (found.bits > 1 && found.levels > 2)
            bits = RC_MIN(bits, found.bits);
    }
    return bits;
}

/* A step of a few bits is large, and a wrong object may well be one step off. Rounding touches all that is
 * drawn: its box is most of the picture, or is an irregular shape with only background round it. */
static bool is_widespread(const rc_diagnosis *diagnosis)
{
    const rc_pixel_box *box = &diagnosis->box;
    const int area = (box->right - box->left + 1) * (box->bottom - box->top + 1);
    const int whole = diagnosis->actual->width * diagnosis->actual->height;
    if (diagnosis->pixels < RC_LEAST_EVIDENCE || rc_is_local(diagnosis, area))
        return false;
    if (area > whole / 2)
        return true;
    const rc_rgba background = rc_rgba_at(diagnosis->expected, 0, 0);
    int outside = 0, inside = 0;
    for (const rc_sampled_pixel *sample = diagnosis->samples + 1;
         sample < diagnosis->samples + RC_SAMPLED_PIXELS; sample += 2) {
        const bool within = sample->x >= box->left && sample->x <= box->right && sample->y >= box->top &&
                            sample->y <= box->bottom;
        *(within ? &inside : &outside) += sample->expected != background;
    }
    return diagnosis->pixels < area && outside < inside / 4;
}

static inline bool beyond(const int *steps, rc_rgba16 expected, rc_rgba16 actual)
{
    bool far = false;
    for (int channel = 0; channel < 4; channel++)
        far |= abs(expected.channels[channel] - actual.channels[channel]) > steps[channel];
    return far;
}

/* Gives up once they are more than `limit`. `*tolerance` is raised to allow all the others. */
static int count_beyond(const rc_diagnosis *diagnosis, const int *steps, int limit, int *tolerance)
{
    for (int i = 0, misses = 0; i < RC_SAMPLED_PIXELS; i += 2) {
        misses += beyond(steps, diagnosis->samples[i].exact_expected, diagnosis->samples[i].exact_actual);
        if (misses > RC_OUTLIERS)
            return limit + 1;
    }
    const rc_image expected = *diagnosis->expected, actual = *diagnosis->actual;
    int wrong = 0;
    for (int y = 0; y < actual.height && wrong <= limit; y++)
        for (int x = 0; x < actual.width; x++) {
            const int distance = rc_pixel_distance(&expected, x, y, &actual, x, y);
            if (!distance || rc_is_ignored(diagnosis, x, y))
                continue;
            if (beyond(steps, rc_exact_color(diagnosis, &expected, x, y),
                       rc_exact_color(diagnosis, &actual, x, y)))
                wrong++;
            else
                *tolerance = RC_MAX(*tolerance, distance);
        }
    return wrong;
}

void rc_diagnose_rounding(rc_diagnosis *diagnosis)
{
    const int allowed = RC_MIN(diagnosis->allowed, diagnosis->pixels / ROUNDING_NEARLY_ALL),
              depth = diagnosis->depth;
    rc_cause cause = {.kind = RC_CAUSE_ROUNDING, .bits = {depth, depth, depth}, .tolerance = 1};
    if (allowed < 0 || !rc_find_differing_channels(diagnosis, 0, &cause))
        return;
    if (diagnosis->exact_largest == 1) {
        rc_diagnosis_propose(diagnosis, &cause, 0);
        return;
    }
    if (!is_widespread(diagnosis))
        return;
    int steps[4] = {[3] = diagnosis->exact_tolerance};
    for (int channel = 0; channel < 3; channel++) {
        const int declared = diagnosis->declared_bits[channel];
        const int bits = declared && declared < depth ? declared : coarser_depth(diagnosis, channel);
        cause.bits[channel] = bits;
        /* With one bit, any fault at all is one step. */
        steps[channel] = RC_MAX(diagnosis->exact_tolerance,
                                bits > 1 ? (int)rc_ceil_div((1 << depth) - 1, (1 << bits) - 1) : 0);
    }
    cause.max_pixels = count_beyond(diagnosis, steps, allowed, &cause.tolerance);
    if (cause.max_pixels <= allowed)
        rc_diagnosis_propose(diagnosis, &cause, cause.max_pixels);
}
