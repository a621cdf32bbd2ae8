/* A triangle shows too few pixels to fill vectors, so pixels of one look wait here to be lit together. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_BATCH_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_BATCH_SIMD_H

#include "core/engine/triangles/shading/chip.h"
#include "core/engine/triangles/shading/shade.h"
#include "core/engine/triangles/shading/spots.h"
#include "core/engine/triangles/shading/units_simd.h"
#include "core/image/colors_simd.h"

/* Few enough for the first cache; and room for a writer to overshoot, and for padding after that. */
enum { RC_FULL_BATCH = 256, RC_BATCH_ROOM = RC_FULL_BATCH + 2 * RC_LANES };

/* The lanes of an array from element i on. */
#define RC_INTS(array, i) (*(rc_ints *)&(array)[i])
#define RC_UINTS(array, i) (*(rc_uints *)&(array)[i])

typedef struct rc_vectors {
    _Alignas(64) int32_t axis[3][RC_BATCH_ROOM];
} rc_vectors;

typedef struct rc_units {
    _Alignas(64) int32_t xy[RC_BATCH_ROOM], z[RC_BATCH_ROOM];
} rc_units;

RC_INLINE rc_packed rc_units_at(const rc_units *units, int i)
{
    return (rc_packed){RC_INTS(units->xy, i), RC_INTS(units->z, i)};
}

RC_INLINE void rc_units_set(rc_units *units, int i, rc_packed value)
{
    RC_INTS(units->xy, i) = value.xy;
    RC_INTS(units->z, i) = value.z;
}

typedef struct rc_batch {
    const rc_stage *stage;
    const rc_stage_frame *frame;
    const rc_canvas *canvas;
    rc_rect tile;
    const rc_look *look;
    rc_color *colors; /* the tile, row by row, and one more for colours that are not wanted */
    int count;
    _Alignas(64) int32_t places[RC_BATCH_ROOM]; /* in `colors` */
    union {
        struct {
            rc_vectors normals, positions;
            _Alignas(64) rc_color bases[RC_BATCH_ROOM];
            uint32_t lamps[RC_BATCH_ROOM];
        };
        /* As the core shades: a normal is x and y, then z and its squared length. */
        struct {
            int32_t depths[RC_BATCH_ROOM], normals_xy[RC_BATCH_ROOM], normals_z[RC_BATCH_ROOM];
        };
        /* Chips: for each light the cosine, and the step of the highlight. */
        uint16_t angles[RC_MAX_CHIP_LIGHTS][RC_BATCH_ROOM][2];
    };
} rc_batch;

/* One triangle's pixels, as indices in the canvas. A vector of other indices follows them. */
typedef struct rc_patch {
    const rc_entry *entry;
    const rc_triangle *triangle; /* seldom in the cache */
    rc_rect area;
    const int32_t *pixels;
    int count;
} rc_patch;

/* The most patches that are handed over at once. */
enum { RC_PATCH_GROUP = 32 };

/* Three ways to shade, each with a batch of its own: as the trace core does, as chips, and in general.
 * Finishing leaves the batch empty. */
void RC_AT_LEVEL(rc_lambert_add)(rc_batch *batch, const rc_patch patches[], size_t count);
void RC_AT_LEVEL(rc_lambert_finish)(rc_batch *batch);
/* False if the triangle is no chip. */
bool RC_AT_LEVEL(rc_chip_add)(rc_batch *batch, const rc_patch *patch);
void RC_AT_LEVEL(rc_chip_add_pixels)(rc_batch *batch, const rc_patch *patch, const rc_chip *chip);
void RC_AT_LEVEL(rc_panels_add)(rc_batch *chips, rc_batch *others, const rc_entry *entry, rc_rect area);
void RC_AT_LEVEL(rc_chip_finish)(rc_batch *batch);
void RC_AT_LEVEL(rc_surface_add)(rc_batch *batch, const rc_patch *patch);
void RC_AT_LEVEL(rc_surface_finish)(rc_batch *batch);
/* rc_light_spot() on the batch's spots, whose bases it replaces with the lit colours. */
void RC_AT_LEVEL(rc_light_batch)(rc_batch *batch);
void RC_AT_LEVEL(rc_halfways)(const rc_units *a, const rc_units *b, int count, rc_units *out);
void RC_AT_LEVEL(rc_directions_to)(rc_ivec point, const rc_vectors *from, int count, rc_units *out);
/* Has the reference shade the waiting pixels from `first` on that have a bit in `chosen`. */
void RC_AT_LEVEL(rc_batch_refer)(rc_batch *batch, int first, uint32_t chosen);
/* The same for a whole patch. */
void RC_AT_LEVEL(rc_patch_refer)(rc_batch *batch, const rc_patch *patch);

RC_INLINE void rc_batch_deliver(rc_batch *batch, const rc_color *colors)
{
    rc_color *tile = batch->colors;
    const int count = batch->count;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        tile[batch->places[i]] = colors[i];
    batch->count = 0;
}

/* A bit for each of the first `count` lanes. */
RC_INLINE uint32_t rc_first_lanes(int count)
{
    return (1u << RC_MIN(count, RC_LANES)) - 1;
}

#endif
