/* Recognises a raster or TMDS channels, and writes a bench's `video`. */
#ifndef RC_SIM_INIT_VIDEO_PINS_H
#define RC_SIM_INIT_VIDEO_PINS_H

#include "core/sim/init/matcher.h"

#define RC_HSYNC_STEMS "hsync hs hsyncn hsn nhsync horizsync synch "
#define RC_VSYNC_STEMS "vsync vs vsyncn vsn nvsync vertsync syncv "
#define RC_PIXEL_ENABLE_STEMS                                                                        \
    "cepix pixce cepixel pixelce pixcen pxlcen pixclken pixelclken pclken clkenpix pixstb pixelstb " \
    "pixstrobe pixelstrobe pixtick pixeltick ptick pixelenable pixenable pixelen pixen enpix ce cen clken "

/* Always true: what it does not find, it leaves open. */
bool rc_match_raster(rc_matcher *m);
/* Three channels of 10 bits among `nets`. Returns the first one's net, or NULL. */
const rc_net *rc_match_tmds(const rc_matcher *m, const rc_nets *nets);
/* Looks below the top for TMDS channels, or else for the highest module with a whole raster. *found is one of
 * the signals, or NULL. */
rc_status rc_match_inner_video(const rc_matcher *m, const rc_nets *nets, const rc_net **found, rc_error *err);
/* Three outputs of one bit, or one of three or four, which carry the channels bit by bit. */
bool rc_match_serial_tmds(rc_matcher *m);

#endif
