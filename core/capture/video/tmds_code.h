/* What each 10-bit TMDS symbol can mean: video data and control as in DVI 1.0, section 3.3, and TERC4 as in
 * HDMI 1.4, section 5.4.3. Bit 0 is the first on the wire. */
#ifndef RC_CAPTURE_VIDEO_TMDS_CODE_H
#define RC_CAPTURE_VIDEO_TMDS_CODE_H

#include <stdbool.h>
#include <stdint.h>

enum { RC_TMDS_BITS = 10, RC_TMDS_SYMBOLS = 1 << RC_TMDS_BITS };

typedef struct rc_tmds_meaning {
    uint8_t byte;     /* what a receiver makes of it as video data, valid or not */
    int8_t disparity; /* its ones less its zeros */
    int8_t control;   /* its two bits, or -1 */
    int8_t terc4;     /* its four bits, or -1 */
    /* Whether an encoder sends it as video data when the running disparity is below, at and above zero. */
    bool sent_at[3];
} rc_tmds_meaning;

void rc_tmds_tabulate(rc_tmds_meaning meanings[RC_TMDS_SYMBOLS]);

static inline bool rc_tmds_is_data(const rc_tmds_meaning *meaning)
{
    return meaning->sent_at[0] || meaning->sent_at[1] || meaning->sent_at[2];
}

static inline bool rc_tmds_fits_disparity(const rc_tmds_meaning *meaning, int running)
{
    return meaning->sent_at[(running >= 0) + (running > 0)];
}

#endif
