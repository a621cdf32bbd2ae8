/* The text STL reader's fast path: a facet of three corners in lower case, as exporters write it. */
#ifndef RC_SCENE_MODEL_STL_FAST_H
#define RC_SCENE_MODEL_STL_FAST_H

#include <stdbool.h>
#include <stdint.h>

/* So many bytes must follow the cursor. */
enum { RC_STL_LOOKAHEAD = 2048 };

typedef struct rc_stl_corner {
    float axis[3];
} rc_stl_corner;

/* Reads a facet and the white space before it, and moves the cursor and its line's number past them. For
 * anything unusual or wrong it moves neither and returns false, and so leaves every message to the full
 * reader. */
bool rc_stl_read_fast(const char **cursor, int64_t *line, rc_stl_corner out[3]);

#endif
