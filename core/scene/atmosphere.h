/* A scene's linear depth fog, and its sky, which is a cylindrical panorama. */
#ifndef RC_SCENE_ATMOSPHERE_H
#define RC_SCENE_ATMOSPHERE_H

#include "core/scene/loader.h"

typedef struct rc_fog {
    rc_color color;
    double start, end; /* depths along the view; `end` is above `start` */
} rc_fog;

extern const rc_type rc_fog_type, rc_sky_type;

/* Both leave `out` alone if `item` is NULL. */
rc_status rc_fog_read(rc_arena *arena, const rc_json *file, const cJSON *item, const rc_fog **out,
                      rc_error *err);
/* A direction at the yaw a, in turns, and rising by t for each unit over the ground, shows the texel at
 * (a * width, height / 2 - t * width / 2 pi). The first and last rows go on without end. */
rc_status rc_sky_read(rc_loader *loader, const rc_json *file, const cJSON *item, const rc_image **out,
                      rc_error *err);

#endif
