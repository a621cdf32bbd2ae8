/* A chip is a small triangle of one colour, far from the eye and the lights for its size. Its normal and its
 * ways to the lights change evenly on the screen, so they are found at its corners and not at each pixel. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_CHIP_H
#define RC_ENGINE_TRIANGLES_SHADING_CHIP_H

#include "core/engine/triangles/stage.h"

#include <stdlib.h>

enum {
    RC_CHIP_PIXELS = 64,
    RC_CHIP_THICKNESS = 1 << (RC_SUBPIXEL_BITS - 3),
    RC_CHIP_NORMAL_CHANGE = 1 << 13, /* a half, on any axis */
    RC_CHIP_AIM_CHANGE = 1 << 9,
};

/* Q.14 numbers over a triangle. */
typedef struct rc_spread {
    rc_aim first, to_second, to_third;
} rc_spread;

typedef struct rc_chip {
    /* The Q.22 shares of the second and third corner at pixel (x, y) are origin + x * across + y * down. The
     * sums may wrap. */
    uint32_t origin[2], across[2], down[2];
    rc_spread normal, aims[RC_MAX_CHIP_LIGHTS];
} rc_chip;

rc_aim rc_aim_of(rc_ivec first, rc_ivec second);
void rc_chip_aims_at(const rc_stage *stage, const rc_stage_frame *frame, rc_ivec point, rc_aim aims[]);
/* Fills `aims` of the frame, for the vertices from `first` on. */
void rc_chip_aim(const rc_stage *stage, const rc_stage_frame *frame, size_t first);
RC_HAS_VARIANTS(rc_chip_aim);
rc_aim rc_chip_flat_normal(const rc_stage *stage, const rc_triangle *triangle);
rc_color rc_chip_color(const rc_chip *chip, const rc_look *look, int lights, int x, int y);

/* The Q.15 part by which to lengthen a normal whose Q.28 square is from 0.7 to 1. Takes a number or a vector.
 */
#define RC_CHIP_STRETCH(square) \
    ((((1 << 28) - (square)) >> 13) * (16056 + (((1 << 28) - (square)) >> 14)) >> 15)

/* False if a number changes by `most` or more. */
RC_INLINE bool rc_spread_from(rc_aim a, rc_aim b, rc_aim c, int16_t most, rc_spread *out)
{
    typedef uint64_t halves __attribute__((vector_size(sizeof(rc_aim))));
    typedef uint16_t wrapping __attribute__((vector_size(sizeof(rc_aim))));
    const wrapping to_b = (wrapping)b - (wrapping)a, to_c = (wrapping)c - (wrapping)a;
    const uint16_t span = (uint16_t)(2 * most - 2), middle = (uint16_t)(most - 1);
    const halves past = (halves)((to_b + middle > span) | (to_c + middle > span));
    *out = (rc_spread){a, (rc_aim)to_b, (rc_aim)to_c};
    return !(past[0] | past[1]);
}

/* For a look that allows chips. `at` and `normals_at` are the triangle's own indices, or copies. False if it
 * is no chip. */
RC_INLINE bool rc_chip_from(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                            const uint32_t at[3], const uint32_t normals_at[3], rc_chip *out)
{
    const rc_seen_vertex *vertices = frame->tiles.vertices;
    const rc_seen_vertex *a = &vertices[at[0]], *b = &vertices[at[1]], *c = &vertices[at[2]];
    const int64_t bx = (int64_t)b->x - a->x, by = (int64_t)b->y - a->y, cx = (int64_t)c->x - a->x,
                  cy = (int64_t)c->y - a->y;
    const int64_t size = RC_MAX(RC_MAX(llabs(bx), llabs(by)), RC_MAX(llabs(cx), llabs(cy)));
    const int64_t depth = RC_MAX(llabs((int64_t)b->at.z - a->at.z), llabs((int64_t)c->at.z - a->at.z));
    /* Perspective would then move no point by more than an eighth of a pixel. */
    if (a->at.z <= 0 || size > RC_CHIP_PIXELS << RC_SUBPIXEL_BITS ||
        depth * RC_MAX(size, 512) >= (int64_t)a->at.z * 128)
        return false;
    const int64_t area = bx * cy - cx * by;
    if (llabs(area) <= size * RC_CHIP_THICKNESS)
        return false;

    const int64_t inverse = ((int64_t)1 << (46 + RC_SUBPIXEL_BITS)) / area;
    const int64_t across[2] = {cy * inverse >> 24, -by * inverse >> 24},
                  down[2] = {-cx * inverse >> 24, bx * inverse >> 24};
    for (int i = 0; i < 2; i++) {
        out->origin[i] = (uint32_t)(-(across[i] * a->x + down[i] * a->y) >> RC_SUBPIXEL_BITS);
        out->across[i] = (uint32_t)across[i];
        out->down[i] = (uint32_t)down[i];
    }
    rc_aim normals[3];
    if (normals_at[0] == RC_NO_INDEX)
        normals[0] = normals[1] = normals[2] = rc_chip_flat_normal(stage, triangle);
    else
        for (int i = 0; i < 3; i++)
            normals[i] = stage->short_normals[normals_at[i]];
    const int16_t side = area < 0 ? 1 : -1;
    bool even = rc_spread_from(normals[0] * side, normals[1] * side, normals[2] * side, RC_CHIP_NORMAL_CHANGE,
                               &out->normal);
    even &= (normals[0][0] | normals[0][1] | normals[0][2]) != 0;
    for (int light = 0; light < stage->scene->light_count; light++) {
        const rc_aim *aims = frame->aims[light];
        even &= rc_spread_from(aims[at[0]], aims[at[1]], aims[at[2]], RC_CHIP_AIM_CHANGE, &out->aims[light]);
    }
    return even;
}

#endif
