/* Finds the signals that carry a pixel, and writes the colour keys of `object`. */
#ifndef RC_SIM_INIT_COLOR_PINS_H
#define RC_SIM_INIT_COLOR_PINS_H

#include "core/sim/init/matcher.h"

/* For a raster. Returns one of the signals, or NULL if it left all the colours open. */
const rc_net *rc_match_raster_colors(rc_matcher *m, cJSON *object);
/* For a feed, a stream or a write port, whose data may have any name. False if nothing could be the data. */
bool rc_match_data_colors(rc_matcher *m, rc_port_direction direction, cJSON *object);
/* Whether a name is that of pixels, and not just of data. */
bool rc_name_is_of_pixels(const char *name);

#endif
