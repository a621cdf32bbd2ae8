/* What passes from a source to a decoder: named four-state signals of any width, sampled once a clock. */
#ifndef RC_CAPTURE_SIGNAL_SIGNAL_H
#define RC_CAPTURE_SIGNAL_SIGNAL_H

#include "core/json/json.h"

/* 32 four-state bits, as VPI and Verilog's %z lay them out. A bit that is set in `unknown` is X or Z. */
typedef struct rc_logic {
    uint32_t value, unknown;
} rc_logic;

static inline size_t rc_logic_words(int width)
{
    return width > 32 ? ((size_t)width + 31) / 32 : 1;
}

/* A signal that a decoder reads. */
typedef struct rc_signal {
    const char *name;        /* its key in the bench, such as "hsync" */
    const cJSON *expression; /* NULL if the bench leaves it out; it then has no bits, and reads as 0 */
    int max_width;
    bool is_color;    /* otherwise it frames the picture, or gives the design's status */
    int pixel;        /* of a colour: its pixel's place in a beat; see beat.h */
    int pixel_stride; /* 0 if the bench does not say */
} rc_signal;

typedef struct rc_signals {
    const rc_signal *items;
    int count;
} rc_signals;

/* The values just before the rising edges of successive clocks. */
typedef struct rc_samples {
    size_t count;
    /* For each signal, `count` values of rc_logic_words() words, the least significant first. An unknown bit
     * is 0 in `value`. */
    const rc_logic *const *values;
} rc_samples;

#define RC_SIGNAL_TYPE RC_TEXT("a port, slice, concatenation or inversion")

/* Reads the signal that is `object`'s key `name`, and checks its syntax. */
rc_status rc_signal_read(const rc_json *file, const cJSON *object, const char *name, int max_width,
                         rc_signal *out, rc_error *err);

#endif
