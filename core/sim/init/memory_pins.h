/* Recognises designs that write into a picture's memory. Both leave the `size` open. */
#ifndef RC_SIM_INIT_MEMORY_PINS_H
#define RC_SIM_INIT_MEMORY_PINS_H

#include "core/sim/init/matcher.h"

bool rc_match_framebuffer(rc_matcher *m);
bool rc_match_lcd(rc_matcher *m);

#endif
