/* PNG's row filters, for 8-bit channels. `above` is the row before, or zeros; no two rows overlap. */
#ifndef RC_IMAGEIO_PNG_FILTER_H
#define RC_IMAGEIO_PNG_FILTER_H

#include "core/base/cpu.h"

#include <stdint.h>
#include <stdlib.h>

/* As numbered in a file. */
typedef enum rc_row_filter { RC_ROW_NONE, RC_ROW_SUB, RC_ROW_UP, RC_ROW_AVERAGE, RC_ROW_PAETH } rc_row_filter;

typedef struct rc_filter_input {
    const uint8_t *bytes, *above;
    int size, channels; /* channels are 1, 3 or 4 */
} rc_filter_input;

void rc_filter_row(rc_row_filter filter, rc_filter_input row, uint8_t *out);
RC_HAS_VARIANTS(rc_filter_row);
void rc_unfilter_row(rc_row_filter filter, rc_filter_input row, uint8_t *out);
RC_HAS_VARIANTS(rc_unfilter_row);

/* What a filter expects byte `at` to be, given the `pixels` of its row before it. */
static inline uint8_t rc_predict(rc_row_filter filter, rc_filter_input row, const uint8_t *pixels, int at)
{
    const int before = at - row.channels;
    const int left = before < 0 ? 0 : pixels[before], corner = before < 0 ? 0 : row.above[before];
    const int up = row.above[at];
    if (filter != RC_ROW_PAETH)
        return (uint8_t)(filter == RC_ROW_SUB       ? left
                         : filter == RC_ROW_UP      ? up
                         : filter == RC_ROW_AVERAGE ? (left + up) / 2
                                                    : 0);
    const int to_left = abs(up - corner), to_up = abs(left - corner), to_corner = abs(left + up - 2 * corner);
    return (uint8_t)(to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner);
}

#endif
