/* A triangle often shows too few pixels to fill SIMD vectors, so the pixels of one material are collected in
 * a batch and lit together. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_BATCH_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_BATCH_SIMD_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/shading/packed_simd.h"
#include "core/engine/triangles/visibility.h"
#include "core/image/colors_simd.h"

/* A full batch fits the L1 cache. The capacity lets a writer overshoot by a vector, and pad by another. */
enum { RC_FULL_BATCH = 256, RC_BATCH_CAPACITY = RC_FULL_BATCH + 2 * RC_LANES };

/* The lanes of an array from element i on. */
#define RC_INTS(array, i) (*(rc_ints *)&(array)[i])
#define RC_UINTS(array, i) (*(rc_uints *)&(array)[i])

typedef struct rc_vectors {
    _Alignas(64) int32_t axis[3][RC_BATCH_CAPACITY];
} rc_vectors;

typedef struct rc_unit_vectors {
    _Alignas(64) int32_t xy[RC_BATCH_CAPACITY], z[RC_BATCH_CAPACITY];
} rc_unit_vectors;

RC_INLINE rc_packed rc_unit_vectors_at(const rc_unit_vectors *units, int i)
{
    return (rc_packed){RC_INTS(units->xy, i), RC_INTS(units->z, i)};
}

RC_INLINE void rc_unit_vectors_set(rc_unit_vectors *units, int i, rc_packed value)
{
    RC_INTS(units->xy, i) = value.xy;
    RC_INTS(units->z, i) = value.z;
}

/* Each shading path (see shade.h) has functions to add fragments to a batch, and to flush it: to light the
 * pixels, store their colours and empty it. */
typedef struct rc_batch {
    const rc_prepared_scene *prepared;
    const rc_prepared_frame *frame;
    const rc_visibility_buffer *visibility;
    rc_rect tile;
    const rc_compiled_material *material;
    rc_color *colors; /* the tile, row by row, and one more element that takes discarded colours */
    struct rc_reflections *reflections;
    int bounce; /* how many mirrors the points are seen in; with none, `viewers` is unused */
    int count;
    _Alignas(64) int32_t offsets[RC_BATCH_CAPACITY]; /* of each pixel in `colors` */
    union {
        struct {
            rc_vectors normals, positions; /* per-pixel shading */
            _Alignas(64) rc_color bases[RC_BATCH_CAPACITY], emissions[RC_BATCH_CAPACITY];
            uint32_t light_masks[RC_BATCH_CAPACITY];
            /* What those two colours depend on, unless the material has one colour. */
            uint32_t uvs[2][RC_BATCH_CAPACITY], vertex_colors[RC_BATCH_CAPACITY];
            int32_t lods[RC_BATCH_CAPACITY];
            /* For shadows and mirrors. The face normals point to the front, and have 29 bits. */
            uint32_t triangles[RC_BATCH_CAPACITY];
            rc_vectors face_normals, viewers;
        };
        /* Per-vertex and per-block shading. For each light: N.L, and the index in the specular table. */
        uint16_t angles[RC_MAX_PER_VERTEX_LIGHTS][RC_BATCH_CAPACITY][2];
    };
} rc_batch;

/* One triangle's visible pixels, as indices in the visibility buffer. A vector of valid indices follows them,
 * so that reading past the end is safe. */
typedef struct rc_fragments {
    const rc_primitive *primitive;
    const rc_triangle *triangle; /* seldom in the cache */
    rc_rect area;
    const int32_t *pixels;
    int count;
} rc_fragments;

/* The most triangles whose fragments are handed over at once. */
enum { RC_FRAGMENTS_GROUP = 32 };

/* The scalar fallback: shades the batch's pixels from `first` on that have a bit in `lanes`. */
void RC_WITH_ISA(rc_batch_fall_back)(rc_batch *batch, int first, uint32_t lanes);

RC_INLINE void rc_batch_scatter(rc_batch *batch, const rc_color *colors)
{
    rc_color *tile = batch->colors;
    const int count = batch->count;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        tile[batch->offsets[i]] = colors[i];
    batch->count = 0;
}

/* A bit for each of the first `count` lanes. */
RC_INLINE uint32_t rc_first_lanes(int count)
{
    return (1u << RC_MIN(count, RC_LANES)) - 1;
}

#endif
