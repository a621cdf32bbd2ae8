/* Recognises pixels that come with `valid`: AXI4-Stream, a plain handshake, or a camera's raster. */
#ifndef RC_SIM_INIT_STREAM_PINS_H
#define RC_SIM_INIT_STREAM_PINS_H

#include "core/sim/init/matcher.h"

#define RC_READY_STEMS "tready ready rdy iready oready "

/* Each adds one to the bench's `feeds`, with its `pictures` open. The second passes over data that need not
 * be pixels, such as a UART's. The third takes only a feed that cannot be held back. */
bool rc_match_feed(rc_matcher *m);
bool rc_match_pixel_feed(rc_matcher *m);
bool rc_match_raster_feed(rc_matcher *m);
/* Writes `stream`, with its `size` open. */
bool rc_match_stream(rc_matcher *m);

#endif
