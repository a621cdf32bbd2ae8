/* A triangle shows too few pixels to fill vectors, so pixels of one look wait here to be lit together. */
#ifndef RC_ENGINE_SOLID_BATCH_LANES_H
#define RC_ENGINE_SOLID_BATCH_LANES_H

#include "core/base/lanes.h"
#include "core/engine/solid/shade.h"
#include "core/engine/solid/spots.h"

/* Few enough for the first cache; and room for a writer to overshoot, and for padding after that. */
enum { RC_FULL_BATCH = 256, RC_BATCH_ROOM = RC_FULL_BATCH + 2 * RC_LANES };

/* The lanes of an array from element i on. */
#define RC_INTS(array, i) (*(rc_ints *)&(array)[i])
#define RC_UINTS(array, i) (*(rc_uints *)&(array)[i])
#define RC_DOUBLES(array, i) (*(rc_doubles *)&(array)[i])

typedef struct rc_vectors {
    _Alignas(64) int32_t axis[3][RC_BATCH_ROOM];
} rc_vectors;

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
    const rc_triangle *triangle;
    rc_rect area;
    const int32_t *pixels;
    int count;
} rc_patch;

/* Three ways to shade, each with a batch of its own: as the trace core does, as chips, and in general.
 * Finishing leaves the batch empty. */
void RC_AT_LEVEL(rc_lambert_add)(rc_batch *batch, const rc_patch *patch);
void RC_AT_LEVEL(rc_lambert_finish)(rc_batch *batch);
/* False if the triangle is no chip. */
bool RC_AT_LEVEL(rc_chip_add)(rc_batch *batch, const rc_patch *patch);
void RC_AT_LEVEL(rc_chip_finish)(rc_batch *batch);
void RC_AT_LEVEL(rc_surface_add)(rc_batch *batch, const rc_patch *patch);
void RC_AT_LEVEL(rc_surface_finish)(rc_batch *batch);
/* rc_light_spot() on the batch's spots, whose bases it replaces with the lit colours. */
void RC_AT_LEVEL(rc_light_batch)(rc_batch *batch);
void RC_AT_LEVEL(rc_normalise)(rc_vectors *v, int count);
void RC_AT_LEVEL(rc_directions_to)(rc_ivec point, const rc_vectors *from, int count, rc_vectors *out);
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

/* rc_color_cut() */
RC_INLINE rc_uints rc_cut_colors(rc_uints colors, int bits)
{
    colors &= (0xff00u >> bits & 0xff) * 0x010101;
    for (; bits < 8; bits *= 2)
        colors |= colors >> bits & (0xffu >> bits) * 0x010101;
    return colors;
}

/* rc_ivec_fill() to RC_DIRECTION_BITS. Returns the top 16 bits of the squared length. */
RC_INLINE rc_ints rc_cut_direction(rc_ints v[3])
{
    const rc_ints bits = (v[0] ^ v[0] >> 31) | (v[1] ^ v[1] >> 31) | (v[2] ^ v[2] >> 31);
    const rc_uints spare = (rc_uints)(rc_leading_zeros(bits | 1) - rc_min(bits, rc_each(1)));
    rc_uints squared = {0};
    for (int i = 0; i < 3; i++) {
        v[i] = (rc_ints)((rc_uints)v[i] << spare) >> 16;
        squared += (rc_uints)(v[i] * v[i]);
    }
    return (rc_ints)(squared >> 16);
}

#endif
