/* What comparing one frame found, and its forms as text and as JSON. */
#ifndef RC_COMPARE_FRAME_RESULT_H
#define RC_COMPARE_FRAME_RESULT_H

#include "core/base/arena.h"
#include "core/compare/cause.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum rc_frame_status {
    RC_FRAME_MATCH,
    RC_FRAME_MISMATCH,
    RC_FRAME_SIZE,
    RC_FRAME_MISSING,
    RC_FRAME_EXTRA,
    RC_FRAME_STATUSES
} rc_frame_status;

/* Ends with NULL. */
extern const char *const rc_frame_status_words[];

/* An rc_color with alpha in the highest byte. */
typedef uint32_t rc_rgba;

typedef struct rc_rgba16 {
    uint16_t channels[4];
} rc_rgba16;

typedef struct rc_bad_pixel {
    int x, y;
    rc_rgba expected, actual;
    rc_rgba16 expected16, actual16; /* if the frame was compared in 16 bits */
    bool unknown, expected_unknown;
    int64_t cycle; /* -1 without a simulator */
} rc_bad_pixel;

/* What weakens a comparison without failing it. A run warns once of each kind. */
typedef enum rc_caveat {
    RC_CAVEAT_ROUNDED,
    RC_CAVEAT_CANNOT_FAIL,
    RC_CAVEAT_STALE_MASK,
    RC_CAVEAT_UNKNOWN_EXPECTED,
    RC_CAVEAT_NO_MASK_WRITTEN,
    RC_CAVEAT_DEFAULT_IMAGE,
    RC_CAVEAT_SAME_FILE,
    RC_CAVEATS
} rc_caveat;

typedef struct rc_frame_result {
    const char *name;
    rc_frame_status status;
    int expected_size[2], actual_size[2];
    int pixels_in_overlap; /* of two sizes: those that fail in the top left part that both pictures have */
    int compared;          /* pixels whose colour was compared with an expected picture's */
    int ignored;           /* pixels that were left out */
    int pixels;            /* those that differ, or are unknown and not ignored */
    int unknown;           /* X or Z in the actual frame, ignored or not */
    int failing_unknown;   /* those of them that are not ignored */
    int largest;           /* difference in a channel, among the known ones of `pixels` */
    int largest16;         /* the same exactly, if `in_16_bits` */
    bool in_16_bits;
    bool caveats[RC_CAVEATS];
    rc_bad_pixel first; /* in reading order, if `pixels` is not 0 */
    rc_pixel_box box;   /* round all of `pixels` */
    bool alone;         /* there was nothing to compare with, so no colour is expected */
    bool of_suite;      /* a missing frame is then a stale golden, and an extra one lacks its golden */
    rc_cause cause;
} rc_frame_result;

rc_text rc_frame_result_line(const rc_frame_result *result);
rc_text rc_frame_result_warning(const rc_frame_result *result, rc_caveat caveat);
struct cJSON;
void rc_frame_result_to_json(const rc_frame_result *result, struct cJSON *frame);

#endif
