/* The hypothesis that the pictures look alike, and differ only under pixels that are wholly transparent. */
#include "core/compare/diagnosis/diagnosis.h"

void rc_diagnose_hidden_color(rc_diagnosis *diagnosis)
{
    const rc_image *expected = diagnosis->expected, *actual = diagnosis->actual;
    if (expected->channels != 4 || actual->channels != 4)
        return;
    const rc_pixel_box box = diagnosis->box;
    int wrong = 0;
    for (int y = box.top; y <= box.bottom && wrong <= diagnosis->allowed; y++)
        for (int x = box.left; x <= box.right; x++)
            wrong += !(rc_is_transparent(expected, x, y) && rc_is_transparent(actual, x, y)) &&
                     rc_pixels_differ(expected, x, y, actual, x, y, diagnosis->tolerance) &&
                     !rc_is_ignored(diagnosis, x, y);
    rc_diagnosis_propose(diagnosis, &(rc_cause){.kind = RC_CAUSE_HIDDEN_COLOR}, wrong);
}
