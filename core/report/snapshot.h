/* The pictures of one failing frame, as text that JSON and a page can hold. */
#ifndef RC_REPORT_SNAPSHOT_H
#define RC_REPORT_SNAPSHOT_H

#include "core/compare/results.h"

/* A JSON object of `data:` addresses: "expected", "actual" and "marks", as far as the pair has them. The
 * marks are red where pixels differ, cyan where they are unknown, blue where they are left out, and
 * transparent elsewhere. */
rc_status rc_snapshot_take(rc_arena *arena, const rc_pair *pair, int tolerance, const char **out,
                           rc_error *err);
/* Whether this is such an object, and so cannot make a page load anything. */
bool rc_snapshot_is_sound(const struct cJSON *pictures);

#endif
