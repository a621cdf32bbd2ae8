/* A point of a triangle, made ready for lighting: its position, normal and base colour. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_SURFACE_H
#define RC_ENGINE_TRIANGLES_SHADING_SURFACE_H

#include "core/engine/triangles/shading/spots.h"
#include "core/engine/triangles/stage.h"
#include "core/image/sample.h"

enum { RC_SHARE_BITS = 30, RC_NORMAL_SHARE_BITS = 14 };

/* A point of a triangle, and the side that it is seen from. */
typedef struct rc_place {
    const rc_triangle *triangle;
    int64_t second, third; /* those corners' shares */
    bool front;
} rc_place;

/* The corners' `weights` may have any scale; one below 0 counts as 0. */
rc_place rc_place_from(const rc_triangle *triangle, const rc_wide weights[3], bool front);
rc_ivec rc_surface_position(const rc_stage *stage, const rc_place *at);
rc_ivec rc_surface_normal(const rc_stage *stage, const rc_place *at);
rc_spot rc_surface_spot(const rc_stage *stage, const rc_place *at);

static inline rc_color rc_color_mapped(const uint8_t table[256], rc_color color)
{
    return RC_RGB(table[color & 0xff], table[color >> 8 & 0xff], table[color >> 16]);
}

/* The normal on the viewer's side, in Q.29, is first + to_second * second + to_third * third, for shares of
 * RC_NORMAL_SHARE_BITS. */
typedef struct rc_normal_plane {
    rc_ivec first, to_second, to_third;
} rc_normal_plane;

static inline rc_ivec rc_flat_normal(const rc_stage *stage, const rc_triangle *triangle, bool front)
{
    return rc_ivec_times(rc_ivec_fill(rc_stage_front(stage, triangle), 29), front ? 1 : -1);
}

static inline rc_normal_plane rc_normal_plane_of(const rc_stage *stage, const rc_triangle *triangle,
                                                 bool front)
{
    if (triangle->normals[0] == RC_NO_INDEX)
        return (rc_normal_plane){.first = rc_flat_normal(stage, triangle, front)};
    rc_ivec corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_times(rc_ivec_load(stage->normals[triangle->normals[i]]), front ? 1 : -1);
    const int dropped = 24 + RC_NORMAL_SHARE_BITS - 29;
    return (rc_normal_plane){rc_ivec_times(corners[0], 1 << (29 - 24)),
                             rc_ivec_shift_down(rc_ivec_sub(corners[1], corners[0]), dropped),
                             rc_ivec_shift_down(rc_ivec_sub(corners[2], corners[0]), dropped)};
}

/* Only the low 32 bits of a coordinate count: it repeats, or for a wall it is within 0 and 1. */
static inline rc_color rc_texture_color(const rc_material_instance *finish, uint32_t u, uint32_t v)
{
    const rc_image *texture = finish->material.texture;
    const rc_color color =
        finish->material.filter == RC_BILINEAR
            ? rc_sample_bilinear(texture, (int32_t)u, (int32_t)(RC_Q24_ONE - v), finish->clamped)
            : rc_image_color(texture, (int)((int64_t)(u & (RC_Q24_ONE - 1)) * texture->width >> 24),
                             (int)((int64_t)(-v & (RC_Q24_ONE - 1)) * texture->height >> 24));
    return finish->halved ? rc_color_halved(color) : color;
}

#endif
