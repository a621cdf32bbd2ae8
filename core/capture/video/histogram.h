/* The values that one figure of the timing has had, and where each was first seen. */
#ifndef RC_CAPTURE_VIDEO_HISTOGRAM_H
#define RC_CAPTURE_VIDEO_HISTOGRAM_H

#include <stdint.h>

enum { RC_HISTOGRAM_BINS = 8 };

typedef struct rc_raster_place {
    int64_t cycle;
    int frame;    /* -1 before the first */
    int64_t line; /* from the frame's first pixel, on into its blanking */
} rc_raster_place;

typedef struct rc_histogram_bin {
    int64_t value, count;
    rc_raster_place first;
} rc_histogram_bin;

/* Values after the first few different ones count only towards `total`. Starts as {0}. */
typedef struct rc_histogram {
    rc_histogram_bin bins[RC_HISTOGRAM_BINS]; /* in the order of their first values */
    int bin_count;
    int64_t total;
} rc_histogram;

void rc_histogram_add(rc_histogram *histogram, int64_t value, rc_raster_place place);
/* The most common value, or the earliest of them. NULL if there is none. */
const rc_histogram_bin *rc_histogram_usual(const rc_histogram *histogram);
/* The earliest value that is more than `margin` away from `value`, or NULL. */
const rc_histogram_bin *rc_histogram_first_other(const rc_histogram *histogram, int64_t value,
                                                 int64_t margin);
int64_t rc_histogram_count_of(const rc_histogram *histogram, int64_t value);

#endif
