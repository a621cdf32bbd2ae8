/* Per-vertex shading, for a small triangle of one colour that is far from the eye and the lights for its
 * size. Its normal, light vectors and half vectors then vary almost linearly on the screen, so they are
 * computed at the vertices and interpolated. Unlike in Gouraud shading, the lighting equation is still
 * evaluated at each pixel. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_VERTEX_PER_VERTEX_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_VERTEX_PER_VERTEX_H

#include "core/engine/triangles/prepared.h"

#include <stdlib.h>

enum {
    RC_PER_VERTEX_MAX_SIDE = 64,
    RC_PER_VERTEX_MIN_THICKNESS = 1 << (RC_SUBPIXEL_BITS - 3),
    RC_MAX_NORMAL_CHANGE = 1 << 13, /* a half, on any axis */
    RC_MAX_LIGHT_VECTOR_CHANGE = 1 << 9,
};

/* A Q.14 value interpolated over a triangle: at the first corner, and the differences to the other two. */
typedef struct rc_varying {
    rc_vector_pair first, to_second, to_third;
} rc_varying;

typedef struct rc_varyings {
    /* At pixel (x, y), origin + x * across + y * down are the Q.22 barycentric coordinates of the second and
     * third corner. The sums may wrap. */
    uint32_t origin[2], across[2], down[2];
    rc_varying normal, light_vectors[RC_MAX_PER_VERTEX_LIGHTS];
} rc_varyings;

rc_vector_pair rc_vector_pair_of(rc_ivec first, rc_ivec second);
void rc_light_vectors_at(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, rc_ivec point,
                         rc_vector_pair light_vectors[]);
/* Fills the frame's `light_vectors`, for the vertices from `first` on. */
void rc_find_light_vectors(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, size_t first);
RC_HAS_VARIANTS(rc_find_light_vectors);
rc_vector_pair rc_unit_face_normal(const rc_prepared_scene *prepared, const rc_triangle *triangle);
rc_color rc_varyings_color(const rc_varyings *varyings, const rc_compiled_material *material, int lights,
                           int x, int y);

/* Interpolation shortens a normal. This is the Q.15 fraction by which to lengthen one whose Q.28 squared
 * length is from 0.7 to 1. Takes a number or a vector. */
#define RC_RENORMALIZE(square) \
    ((((1 << 28) - (square)) >> 13) * (16056 + (((1 << 28) - (square)) >> 14)) >> 15)

/* False if a component changes by `most` or more. */
RC_INLINE bool rc_varying_from(rc_vector_pair a, rc_vector_pair b, rc_vector_pair c, int16_t most,
                               rc_varying *out)
{
    typedef uint64_t halves __attribute__((vector_size(sizeof(rc_vector_pair))));
    typedef uint16_t wrapping __attribute__((vector_size(sizeof(rc_vector_pair))));
    const wrapping to_b = (wrapping)b - (wrapping)a, to_c = (wrapping)c - (wrapping)a;
    const uint16_t span = (uint16_t)(2 * most - 2), middle = (uint16_t)(most - 1);
    const halves past = (halves)((to_b + middle > span) | (to_c + middle > span));
    *out = (rc_varying){a, (rc_vector_pair)to_b, (rc_vector_pair)to_c};
    return !(past[0] | past[1]);
}

/* For a material that allows per-vertex shading. `at` and `normals_at` are the triangle's own indices, or
 * copies. False if the triangle is too large, too thin or too curved. */
RC_INLINE bool rc_varyings_from_vertices(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                         const rc_triangle *triangle, const uint32_t at[3],
                                         const uint32_t normals_at[3], rc_varyings *out)
{
    const rc_projected_vertex *vertices = frame->tiles.vertices;
    const rc_projected_vertex *a = &vertices[at[0]], *b = &vertices[at[1]], *c = &vertices[at[2]];
    const int64_t bx = (int64_t)b->x - a->x, by = (int64_t)b->y - a->y, cx = (int64_t)c->x - a->x,
                  cy = (int64_t)c->y - a->y;
    const int64_t size = RC_MAX(RC_MAX(llabs(bx), llabs(by)), RC_MAX(llabs(cx), llabs(cy)));
    const int64_t depth = RC_MAX(llabs((int64_t)b->at.z - a->at.z), llabs((int64_t)c->at.z - a->at.z));
    /* Within these limits, affine interpolation is at most an eighth of a pixel from perspective-correct. */
    if (a->at.z <= 0 || size > RC_PER_VERTEX_MAX_SIDE << RC_SUBPIXEL_BITS ||
        depth * RC_MAX(size, 512) >= (int64_t)a->at.z * 128)
        return false;
    const int64_t area = bx * cy - cx * by;
    if (llabs(area) <= size * RC_PER_VERTEX_MIN_THICKNESS)
        return false;

    const int64_t inverse = ((int64_t)1 << (46 + RC_SUBPIXEL_BITS)) / area;
    const int64_t across[2] = {cy * inverse >> 24, -by * inverse >> 24},
                  down[2] = {-cx * inverse >> 24, bx * inverse >> 24};
    for (int i = 0; i < 2; i++) {
        out->origin[i] = (uint32_t)(-(across[i] * a->x + down[i] * a->y) >> RC_SUBPIXEL_BITS);
        out->across[i] = (uint32_t)across[i];
        out->down[i] = (uint32_t)down[i];
    }
    rc_vector_pair normals[3];
    if (normals_at[0] == RC_NO_INDEX)
        normals[0] = normals[1] = normals[2] = rc_unit_face_normal(prepared, triangle);
    else
        for (int i = 0; i < 3; i++)
            normals[i] = prepared->unit_normals[normals_at[i]];
    const int16_t side = area < 0 ? 1 : -1;
    bool smooth = rc_varying_from(normals[0] * side, normals[1] * side, normals[2] * side,
                                  RC_MAX_NORMAL_CHANGE, &out->normal);
    smooth &= (normals[0][0] | normals[0][1] | normals[0][2]) != 0;
    for (int light = 0; light < prepared->scene->light_count; light++) {
        const rc_vector_pair *light_vectors = frame->light_vectors[light];
        smooth &= rc_varying_from(light_vectors[at[0]], light_vectors[at[1]], light_vectors[at[2]],
                                  RC_MAX_LIGHT_VECTOR_CHANGE, &out->light_vectors[light]);
    }
    return smooth;
}

#endif
