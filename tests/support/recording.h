/* A source that plays samples made by a test, so that a decoder runs with no simulator. */
#ifndef RC_TESTS_SUPPORT_RECORDING_H
#define RC_TESTS_SUPPORT_RECORDING_H

#include "core/capture/capture.h"
#include "tests/support/support.h"

enum { MAX_RECORDED_SIGNALS = 16, RECORDED_BATCH = 256 };

/* Gives the decoder's signals, which start as 0, for one sample. They come in order, from 0. A decoder of
 * both edges has two samples a clock. */
typedef void recorder(void *design, int64_t sample, rc_logic *values);

typedef struct recording {
    rc_source source;
    recorder *record;
    void *design;
    rc_bench bench;
    int64_t cycle; /* the clocks played so far */
    int widths[MAX_RECORDED_SIGNALS];
    rc_logic values[MAX_RECORDED_SIGNALS][2 * RECORDED_BATCH];
    const rc_logic *columns[MAX_RECORDED_SIGNALS];
    rc_capture *capture;
    rc_text warned;
    rc_warnings warnings;
    rc_decoder_report report;
} recording;

/* `keys` are those of a bench beside `top` and `sources`, with ' for ". */
rc_status read_bench_keys(const char *keys, rc_bench *out);
/* `widths` are those of the decoder's signals, where 0 stands for 1. */
recording *play_recording(const char *keys, const int widths[MAX_RECORDED_SIGNALS], recorder *record,
                          void *design);
rc_captured next_frame(recording *r);
/* Ends the run, and gives the details of its report. */
const cJSON *finish_recording(recording *r);
/* Whether so many frames come and the run then ends with no mismatch. If not, `err` says why. */
bool recording_passes(recording *r, int frames);
/* The watchdog's verdict on a new run of so many clocks, if they took so many seconds. */
rc_status watch_recording(recording *r, int clocks, double seconds);
int64_t cycle_of_pixel(const rc_captured *frame, int x, int y);

#define assert_mentions(text, ...) \
    (strstr(text, text_of(__VA_ARGS__)) ? (void)0 : give_up("no \"%s\" in: %s", text_of(__VA_ARGS__), text))

#endif
