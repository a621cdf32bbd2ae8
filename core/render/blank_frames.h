/* Finds the frames that are all background, which mostly means that the camera looks the wrong way. */
#ifndef RC_RENDER_BLANK_FRAMES_H
#define RC_RENDER_BLANK_FRAMES_H

#include "core/engine/interface.h"

/* Starts as {0}. */
typedef struct rc_blank_frames {
    int count, first, last;
} rc_blank_frames;

/* Notes the frame if every pixel of its picture is the background. */
void rc_blank_frames_check(rc_blank_frames *blank, const rc_world *world, const rc_image *picture, int frame);
void rc_blank_frames_merge(rc_blank_frames *blank, const rc_blank_frames *more);
/* Warns if there are any, among the `drawn` frames that were checked. */
void rc_blank_frames_warn(const rc_blank_frames *blank, const rc_scene *scene, int drawn,
                          const rc_warnings *warnings);

#endif
