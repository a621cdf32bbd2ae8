/* Filtered rows as tokens: bytes, and runs that repeat the pixel before. After Paeth's filter that is nearly
 * all that a search for matches would find in a rendered picture, in a fraction of the time. */
#ifndef RC_IMAGEIO_PNG_RUNS_H
#define RC_IMAGEIO_PNG_RUNS_H

#include "core/base/cpu.h"

#include <stdint.h>

/* A byte, or RC_RUN plus the length of a run. */
typedef uint16_t rc_deflate_token;

enum {
    RC_RUN = 256,
    RC_SHORTEST_MATCH = 3, /* these two are Deflate's limits */
    RC_LONGEST_MATCH = 258,
    RC_WORTHWHILE_RUN = 8,
    RC_RUN_SLACK = 192 /* items past the end of both arrays that may be touched */
};

/* A byte repeats if it equals the one `distance` before it. Returns the number of tokens. */
int rc_find_runs(const uint8_t *bytes, int size, int distance, rc_deflate_token *out);
RC_HAS_VARIANTS(rc_find_runs);

#endif
