/* Why two pictures differ, and its forms as text and as JSON. */
#ifndef RC_COMPARE_CAUSE_H
#define RC_COMPARE_CAUSE_H

#include "core/base/text.h"

typedef enum rc_cause_kind {
    RC_CAUSE_NONE,
    RC_CAUSE_UNKNOWN_PIXELS,
    RC_CAUSE_SHIFT,
    RC_CAUSE_FLIP,
    RC_CAUSE_CHANNEL_SWAP,
    RC_CAUSE_BIT_ORDER,
    RC_CAUSE_STUCK_BIT,
    RC_CAUSE_FRAME_OFFSET,
    RC_CAUSE_ROUNDING,
    RC_CAUSE_KINDS
} rc_cause_kind;

typedef struct rc_cause {
    rc_cause_kind kind;
    /* The same design gives the right picture without stalls. That is then the cause, and `kind` a symptom.
     */
    bool only_with_stalls;
    int dx, dy;          /* shift: actual is expected moved right and down */
    bool wraps;          /* shift: what leaves a line enters the next */
    bool flip_x, flip_y; /* flip */
    int order[3];        /* channel-swap and bit-order: the expected channel that each actual one shows */
    bool channels[3];    /* bit-order, stuck-bit and rounding: those at fault */
    int bits[3];         /* the same three: each channel's depth */
    int bit, value;      /* stuck-bit; bit 0 is the design's lowest */
    int offset;          /* frame-offset: actual frame N is expected frame N + offset */
} rc_cause;

/* Appends a clause such as "red and blue are swapped"; nothing for RC_CAUSE_NONE. */
void rc_cause_describe(const rc_cause *cause, rc_text *line);
struct cJSON;
void rc_cause_to_json(const rc_cause *cause, struct cJSON *object);

#endif
