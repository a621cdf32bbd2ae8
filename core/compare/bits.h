/* Comparing only the top bits of each channel, so that it does not matter what fills the rest. */
#ifndef RC_COMPARE_BITS_H
#define RC_COMPARE_BITS_H

#include "core/base/text.h"
#include "core/image/image.h"

/* Of red, green and blue, each from 1 to 16. Zeros compare all that there are. */
typedef struct rc_compared_bits {
    int channels[3];
} rc_compared_bits;

/* Reads "N" or "R,G,B". */
rc_status rc_compared_bits_parse(const char *text, rc_compared_bits *out, rc_error *err);
/* The shorter of those forms. */
rc_text rc_compared_bits_text(rc_compared_bits bits);

/* Replaces `*image`, which may be NULL, by a copy whose top bits are repeated to fill each channel. Alpha
 * keeps as many as the widest. The copy has 16 bits only if it needs them. */
rc_status rc_keep_top_bits(rc_arena *arena, rc_compared_bits bits, const rc_image **image, rc_error *err);

#endif
