/* A bench's `stream`. */
#ifndef RC_CAPTURE_STREAM_SETTINGS_H
#define RC_CAPTURE_STREAM_SETTINGS_H

#include "core/capture/decoder.h"

/* The places of the signals. The colours of a beat's further pixels follow. */
typedef enum rc_stream_signal {
    RC_STREAM_VALID = RC_COLOR_SIGNALS,
    RC_STREAM_READY,
    RC_STREAM_FIRST,
    RC_STREAM_LAST,
    RC_STREAM_FEED_VALID, /* of the first feed, for the latency and to tell why a design hangs */
    RC_STREAM_FEED_READY,
    RC_STREAM_SIGNALS
} rc_stream_signal;

typedef struct rc_stream {
    rc_color_format colors;
    int size[2], pixels_per_beat;
    int skip;            /* beats before frame 0 */
    int64_t quiet_until; /* the last clock for which the bench has a change or holds a feed back */
} rc_stream;

extern const rc_type rc_stream_type;

/* The `configure` of rc_decoder_kind, but for the kind. */
rc_status rc_stream_read(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                         rc_decoder_config *out, rc_error *err);

#endif
