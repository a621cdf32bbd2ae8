/* The hypothesis that the picture is mirrored or upside down. */
#include "core/compare/diagnosis/diagnosis.h"

static void try_flip(rc_diagnosis *diagnosis, bool flip_x, bool flip_y)
{
    const rc_image expected = *diagnosis->expected, actual = *diagnosis->actual;
    const int left = flip_x ? actual.width - 1 : 0, top = flip_y ? actual.height - 1 : 0;
    const int tolerance = diagnosis->tolerance;
    for (int i = 0, misses = 0; i < RC_SAMPLED_PIXELS; i++) {
        const rc_sampled_pixel *sample = &diagnosis->samples[i];
        const int x = abs(left - sample->x), y = abs(top - sample->y);
        misses += rc_rgba_differ(rc_rgba_at(&expected, x, y), sample->actual, tolerance) ||
                  (rc_rgba_differ(rc_rgba_at(&actual, x, y), sample->expected, tolerance) &&
                   !rc_is_ignored(diagnosis, x, y));
        if (rc_samples_refute(misses, i))
            return;
    }
    int wrong = 0;
    for (int y = 0; y < actual.height && wrong <= diagnosis->allowed; y++)
        for (int x = 0; x < actual.width; x++)
            wrong += rc_pixels_differ(&expected, abs(left - x), abs(top - y), &actual, x, y, tolerance) &&
                     !rc_is_ignored(diagnosis, x, y);
    rc_diagnosis_propose(diagnosis, &(rc_cause){RC_CAUSE_FLIP, .flip_x = flip_x, .flip_y = flip_y}, wrong);
}

void rc_diagnose_flip(rc_diagnosis *diagnosis)
{
    for (int axes = 1; axes <= 3; axes++)
        try_flip(diagnosis, axes & 1, axes & 2);
}
