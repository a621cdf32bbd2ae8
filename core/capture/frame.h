/* A frame as a decoder hands it over. */
#ifndef RC_CAPTURE_FRAME_H
#define RC_CAPTURE_FRAME_H

#include "core/compare/results.h"

/* Valid until the next frame is asked for. */
typedef struct rc_captured {
    const rc_image *image;
    rc_capture_facts facts;
} rc_captured;

#endif
