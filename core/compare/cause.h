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
    RC_CAUSE_DROPPED_PIXELS,
    RC_CAUSE_REPEATED_PIXELS,
    RC_CAUSE_BORDER,
    RC_CAUSE_PADDING,
    RC_CAUSE_HIDDEN_COLOR,
    RC_CAUSE_KINDS
} rc_cause_kind;

/* Inclusive. */
typedef struct rc_pixel_box {
    int left, top, right, bottom;
} rc_pixel_box;

/* Pixels that a stream dropped or repeated. */
typedef struct rc_slip {
    bool dropped;
    int count, places; /* in the whole frame; 0 if there is no slip */
    int x, y;          /* where the first one shows */
    int64_t cycle;     /* of that pixel; -1 without a simulator */
} rc_slip;

typedef enum rc_border_side {
    RC_BORDER_TOP,
    RC_BORDER_BOTTOM,
    RC_BORDER_LEFT,
    RC_BORDER_RIGHT,
    RC_BORDER_SIDES
} rc_border_side;

typedef struct rc_border {
    int sides[RC_BORDER_SIDES]; /* how far each reaches into the picture */
    int width, height;          /* of the picture */
} rc_border;

typedef struct rc_cause {
    rc_cause_kind kind;
    /* The picture is right without stalls. They are then the cause, and `kind` is their symptom. */
    bool only_with_stalls;
    int dx, dy;          /* shift: actual is expected moved right and down */
    bool wraps;          /* shift: what leaves a line enters the next */
    bool flip_x, flip_y; /* flip */
    int order[3];        /* channel-swap and bit-order: the expected channel that each actual one shows */
    bool channels[3];    /* bit-order, stuck-bit, rounding and padding: those at fault */
    int bits[3];         /* the same four: each channel's depth */
    int bit, value;      /* stuck-bit; bit 0 is the design's lowest */
    int offset;          /* frame-offset: actual frame N is expected frame N + offset */
    rc_slip slip;        /* dropped-pixels, repeated-pixels, and a shift that starts within the frame */
    rc_border border;    /* border */
    int tolerance, max_pixels; /* rounding: what would allow it */
    bool actual_is_padded;     /* padding: and not the expected picture */
} rc_cause;

/* It runs the whole length of the picture, and is empty for a side of 0. */
rc_pixel_box rc_border_box(const rc_border *border, rc_border_side side);
/* Appends "X,Y,WxH", as --ignore takes it. */
void rc_box_describe(rc_pixel_box box, rc_text *text);

/* Appends a clause such as "red and blue are swapped"; nothing for RC_CAUSE_NONE. */
void rc_cause_describe(const rc_cause *cause, rc_text *line);
struct cJSON;
void rc_cause_to_json(const rc_cause *cause, struct cJSON *object);

#endif
