/* A decoder makes frames of sampled signals, and knows nothing of where they come from. In verification terms
 * it is a monitor: it also checks the protocol. decoders.h lists the kinds. */
#ifndef RC_CAPTURE_DECODER_H
#define RC_CAPTURE_DECODER_H

#include "core/base/input_files.h"
#include "core/base/text.h"
#include "core/capture/frame.h"

typedef struct rc_decoder_kind rc_decoder_kind;

/* What a bench says of its decoder. */
typedef struct rc_decoder_config {
    const rc_decoder_kind *kind;
    rc_signals signals;
    const void *settings; /* the kind's own */
    /* Each clock then has two samples: from just before its falling edge, and just before the rising one
     * after it. */
    bool both_edges;
    /* The signal by which it holds the design back, for the source to drive, and the share of clocks in which
     * that is low. */
    const cJSON *ready;
    double stall;
} rc_decoder_config;

/* What a run adds to that. */
typedef struct rc_decoder_setup {
    const int *widths;   /* of the signals */
    int64_t first_cycle; /* of the first sample */
    rc_unknown_rule unknown;
    int fed_pictures;     /* how many the design is given; -1 if none, or no last one */
    bool full_raster;     /* frames include their blanking, if the kind has any */
    double frame_seconds; /* how long a frame is known to take; else 0 */
    const rc_warnings *warnings;
} rc_decoder_setup;

/* The first member of each kind's own state. */
typedef struct rc_decoder {
    const rc_decoder_kind *kind;
    int64_t cycle;        /* of the next sample */
    int frames_passed;    /* those whose last pixel has come */
    double progress;      /* the part of the coming frame that has come */
    bool has_frame;       /* one is whole, and the caller has not taken it */
    bool draining;        /* set by the caller after the last frame, to have what follows it checked */
    bool in_period;       /* of a raster: the latest frame has not had as many clocks as the one before */
    bool unknown_control; /* a signal other than colour was X or Z at the latest clock */
    rc_text violation;    /* the first breach of the protocol, with its signal and clock; empty if none */
    int64_t violation_cycle;
    int channel_bits[3]; /* of the design's red, green and blue */
} rc_decoder;

/* Keeps only the first. It makes the run a mismatch, even if no frame follows. */
void rc_decoder_note_violation(rc_decoder *decoder, int64_t cycle, const char *format, ...) RC_PRINTF(3);

/* As rc_color_decode(), for a pixel of a frame at the clock `cycle`. An index that the palette lacks is a
 * violation. */
static inline rc_pixel rc_decoder_pixel(rc_decoder *decoder, const rc_color_decoder *colors,
                                        rc_color_bits bits, int64_t cycle)
{
    if (colors->in_palette && !colors->in_palette[bits.value] && !rc_color_is_unknown(colors, bits))
        rc_decoder_note_violation(decoder, cycle, "index is %d, which the palette has no colour for",
                                  (int)bits.value);
    return rc_color_decode(colors, bits);
}

/* What a decoder found beside the frames. Starts with `details` alone. */
typedef struct rc_decoder_report {
    cJSON *details;  /* gets keys for the run's report */
    rc_text summary; /* one line of what was measured */
    rc_strings mismatches;
} rc_decoder_report;

struct rc_decoder_kind {
    /* Reads `object`, the kind's key in a bench that has been checked against its type. What else it reads
     * goes on `files`. */
    rc_status (*configure)(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                           rc_decoder_config *out, rc_error *err);
    rc_status (*create)(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                        rc_decoder **out, rc_error *err);
    /* A number of clocks that cannot go past the last pixel of the coming frame, so that a source can change
     * the inputs there. It is 0 once draining is done. */
    int64_t (*safe_clocks)(const rc_decoder *decoder);
    /* Takes the samples from `*next` on, and stops after one that makes a frame whole or when draining is
     * done. */
    rc_status (*feed)(rc_decoder *decoder, const rc_samples *samples, size_t *next, rc_error *err);
    /* The frame that is whole. */
    rc_captured (*frame)(const rc_decoder *decoder);
    /* A watchdog: fails if no frame is going to come. `seconds` is how long the source has run. */
    rc_status (*check_alive)(rc_decoder *decoder, double seconds, rc_error *err);
    /* After draining. Warnings go to those of the setup. */
    rc_status (*conclude)(rc_arena *arena, rc_decoder *decoder, rc_decoder_report *out, rc_error *err);
};

#endif
