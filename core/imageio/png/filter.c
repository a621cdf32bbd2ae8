#include "core/imageio/png/filter.h"

void rc_filter_row(rc_row_filter filter, rc_filter_input row, uint8_t *out)
{
    for (int at = 0; at < row.size; at++)
        out[at] = (uint8_t)(row.bytes[at] - rc_predict(filter, row, row.bytes, at));
}

void rc_unfilter_row(rc_row_filter filter, rc_filter_input row, uint8_t *out)
{
    for (int at = 0; at < row.size; at++)
        out[at] = (uint8_t)(row.bytes[at] + rc_predict(filter, row, out, at));
}
