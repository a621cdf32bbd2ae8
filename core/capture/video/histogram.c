#include "core/capture/video/histogram.h"

#include <stdlib.h>

void rc_histogram_add(rc_histogram *histogram, int64_t value, rc_raster_place place)
{
    histogram->total++;
    for (int i = 0; i < histogram->bin_count; i++)
        if (histogram->bins[i].value == value) {
            histogram->bins[i].count++;
            return;
        }
    if (histogram->bin_count < RC_HISTOGRAM_BINS)
        histogram->bins[histogram->bin_count++] = (rc_histogram_bin){value, 1, place};
}

const rc_histogram_bin *rc_histogram_usual(const rc_histogram *histogram)
{
    const rc_histogram_bin *usual = NULL;
    for (int i = 0; i < histogram->bin_count; i++)
        if (!usual || histogram->bins[i].count > usual->count)
            usual = &histogram->bins[i];
    return usual;
}

const rc_histogram_bin *rc_histogram_first_other(const rc_histogram *histogram, int64_t value, int64_t margin)
{
    for (int i = 0; i < histogram->bin_count; i++)
        if (llabs(histogram->bins[i].value - value) > margin)
            return &histogram->bins[i];
    return NULL;
}

int64_t rc_histogram_count_of(const rc_histogram *histogram, int64_t value)
{
    for (int i = 0; i < histogram->bin_count; i++)
        if (histogram->bins[i].value == value)
            return histogram->bins[i].count;
    return 0;
}
