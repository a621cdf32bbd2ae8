/* The sky along any ray, with the mapping of core/scene/atmosphere.h. CORDIC gives the ray's yaw and its
 * length over the ground at once, by shifts and additions. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_SKY_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_SKY_H

#include "core/engine/triangles/compositing/planes.h"
#include "core/engine/triangles/compositing/texels.h"

enum { RC_SKY_RAY_BITS = 28, RC_CORDIC_STEPS = 18, RC_SKY_YAW_BITS = 18, RC_SKY_SLOPE_BITS = 9 };

typedef struct rc_panorama {
    rc_texels texels;
    rc_angle angles[RC_CORDIC_STEPS]; /* atan(2^-i) */
    int32_t half_rows_per_slope;      /* with RC_SKY_SLOPE_BITS, and times CORDIC's gain */
} rc_panorama;

rc_status rc_panorama_from(rc_arena *arena, const rc_image *picture, rc_panorama *out, rc_error *err);
/* The rays of a tile, from its corner, scaled to RC_SKY_RAY_BITS. */
void rc_sky_rays(const rc_view_rays *rays, rc_rect tile, rc_fixed_plane out[3]);
/* `ray` has RC_SKY_RAY_BITS. */
rc_color rc_sky_color(const rc_panorama *sky, rc_ivec ray);

#endif
