#include "core/engine/triangles/shading/rays/mirrors_simd.h"

#include "core/engine/triangles/compositing/mirrored_sprites.h"
#include "core/engine/triangles/compositing/sky_simd.h"
#include "core/engine/triangles/ivec_simd.h"
#include "core/engine/triangles/shading/per_pixel/surface_simd.h"
#include "core/engine/triangles/shading/rays/mirrored_hits_simd.h"

/* In place of a material instance, for a ray that needs no more shading. */
enum { DONE = -1 };

typedef struct traced {
    _Alignas(64) uint32_t triangles[RC_REFLECTIONS_CAPACITY];
    int32_t materials[RC_REFLECTIONS_CAPACITY];
} traced;

/* For the rays from `first` on that have a bit in `lanes`. */
RC_INLINE void show_background(const rc_batch *batch, int first, uint32_t lanes)
{
    const rc_mirror_rays *queue = &batch->reflections->queue;
    rc_uints colors = batch->prepared->scene->background + (rc_uints){0};
    if (batch->prepared->scene->sky) {
        rc_ints ray[3];
        for (int axis = 0; axis < 3; axis++)
            ray[axis] =
                rc_select(rc_mask_of(lanes), RC_INTS(queue->half_spans[axis], first), rc_broadcast(1));
        rc_scale_lanes_to_bits(ray, RC_SKY_RAY_BITS);
        colors = rc_sky_colors(&batch->prepared->sky, ray);
    }
    for (; lanes; lanes &= lanes - 1)
        batch->colors[queue->paths[first + __builtin_ctz(lanes)]] = colors[__builtin_ctz(lanes)];
}

static void show_sprites(const rc_batch *batch, traced *hits)
{
    const rc_mirror_rays *queue = &batch->reflections->queue;
    const rc_rays rays = rc_mirror_stream(queue, 0, batch->reflections->count);
    for (int i = 0; i < rays.count; i++) {
        const rc_segment ray = rc_rays_segment(&rays, i);
        rc_ray_hit hit;
        const bool ends = hits->materials[i] != DONE &&
                          rc_segment_intersects(&batch->prepared->bvh, &ray, hits->triangles[i], true, &hit);
        rc_color color = UINT32_MAX;
        rc_find_mirrored_sprite(&batch->frame->sprites, rc_ivec_sub(ray.from, batch->frame->eye), ray.span,
                                ends ? &hit.fraction : NULL, &color);
        if (color != UINT32_MAX) {
            batch->colors[queue->paths[i]] = color;
            hits->materials[i] = DONE;
        }
    }
}

/* Finds what each ray of the queue hits, and colours the paths that end in the background or a sprite. */
static void trace_queue(const rc_batch *batch, traced *hits)
{
    const rc_prepared_scene *prepared = batch->prepared;
    const int count = batch->reflections->count;
    for (int first = 0; first < count; first += RC_MAX_RAYS) {
        const rc_rays rays =
            rc_mirror_stream(&batch->reflections->queue, first, RC_MIN(count - first, RC_MAX_RAYS));
        RC_WITH_ISA(rc_bvh_find_nearest)(&prepared->bvh, &rays, hits->triangles + first);
    }
    const uint32_t *materials = &prepared->geometry.mesh.triangles.items->material_instance;
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints triangles = RC_INTS(hits->triangles, i);
        const rc_mask missed = rc_equal(triangles, rc_broadcast((int32_t)RC_NO_INDEX));
        const rc_uints offsets = (rc_uints)rc_max(triangles, rc_broadcast(0)) * (uint32_t)sizeof(rc_triangle);
        RC_INTS(hits->materials, i) =
            rc_select(missed, rc_broadcast(DONE), (rc_ints)rc_gather(materials, offsets));
        const uint32_t lanes = rc_mask_bits(missed) & rc_first_lanes(count - i);
        if (lanes)
            show_background(batch, i, lanes);
    }
    if (batch->frame->sprites.list.count > 0)
        show_sprites(batch, hits);
}

/* Moves the rays from `first` on that hit the material to `sorted`, from `count` on. Returns the new count.
 */
RC_INLINE int take_material(const rc_reflections *reflections, traced *hits, int first, int32_t material,
                            rc_mirror_rays *sorted, int count)
{
    const rc_mirror_rays *queue = &reflections->queue;
    for (int i = first, end = reflections->count; i < end; i += RC_LANES) {
        const rc_mask taken = rc_equal(RC_INTS(hits->materials, i), rc_broadcast(material));
        if (!rc_mask_bits(taken))
            continue;
        RC_INTS(hits->materials, i) = rc_select(taken, rc_broadcast(DONE), RC_INTS(hits->materials, i));
        for (int axis = 0; axis < 3; axis++) {
            rc_compress_store(sorted->from[axis] + count, taken, RC_INTS(queue->from[axis], i));
            rc_compress_store(sorted->half_spans[axis] + count, taken, RC_INTS(queue->half_spans[axis], i));
        }
        rc_compress_store((int32_t *)sorted->triangles + count, taken, RC_INTS(hits->triangles, i));
        count += rc_compress_store(sorted->paths + count, taken, RC_INTS(queue->paths, i));
    }
    return count;
}

/* Shades what the queue's rays hit. Those off further mirrors take their place. */
static void shade_queue(rc_batch *batch)
{
    rc_reflections *reflections = batch->reflections;
    traced hits;
    trace_queue(batch, &hits);
    rc_mirror_rays sorted;
    int16_t ends[RC_MAX_REFLECTIONS];
    int runs = 0, count = 0;
    for (int i = 0; i < reflections->count; i += RC_LANES)
        for (uint32_t left;
             (left = rc_mask_bits(rc_greater(RC_INTS(hits.materials, i), rc_broadcast(DONE))));) {
            count =
                take_material(reflections, &hits, i, hits.materials[i + __builtin_ctz(left)], &sorted, count);
            ends[runs++] = (int16_t)count;
        }
    for (int axis = 0; axis < 3; axis++)
        RC_INTS(sorted.from[axis], count) = RC_INTS(sorted.half_spans[axis], count) = rc_broadcast(0);
    RC_INTS(sorted.triangles, count) = RC_INTS(sorted.paths, count) = rc_broadcast(0);
    reflections->count = 0;
    for (int run = 0, first = 0; run < runs; first = ends[run++]) {
        const rc_triangle *triangle =
            &batch->prepared->geometry.mesh.triangles.items[sorted.triangles[first]];
        batch->material = &batch->prepared->materials[triangle->material_instance];
        RC_WITH_ISA(rc_add_mirrored_hits)(batch, &sorted, first, ends[run] - first);
        if (batch->count > 0)
            RC_WITH_ISA(rc_per_pixel_flush)(batch);
    }
}

RC_INLINE rc_uints mixed(rc_uints own, rc_uints mirrored, rc_uints reflect)
{
    const rc_ints weights = (rc_ints)((RC_Q12_ONE - reflect) | reflect << 16);
    rc_uints color = {0};
    for (int shift = 0; shift < 24; shift += 8) {
        const rc_uints pair = (own >> shift & 0xff) | (mirrored >> shift & 0xff) << 16;
        color |= (rc_uints)(rc_dot_pairs((rc_ints)pair, weights) + RC_Q12_ONE / 2) >> 12 << shift;
    }
    return color;
}

/* Mixes the mirrors' own colours with those of their paths so far. `pixels` is NULL unless they are first
 * hits. */
RC_INLINE void mix(rc_mirror_points *points, int count, rc_color *paths, rc_color *pixels)
{
    RC_UINTS(points->mixes, count) = points->mixes[0] + (rc_uints){0};
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_uints mixes = RC_UINTS(points->mixes, i);
        RC_UINTS(points->colors, i) =
            mixed(RC_UINTS(points->colors, i),
                  pixels ? RC_UINTS(paths, i) : rc_gather(paths, (mixes & UINT16_MAX) * 4), mixes >> 16);
    }
    rc_color *out = pixels ? pixels : paths;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        out[(uint16_t)points->mixes[i]] = points->colors[i];
}

void RC_WITH_ISA(rc_trace_reflections)(const rc_batch *first_hits)
{
    rc_reflections *reflections = first_hits->reflections;
    _Alignas(64) rc_color paths[RC_REFLECTIONS_CAPACITY];
    RC_UINTS(paths, reflections->count) = (rc_uints){0};
    int counts[RC_MAX_BOUNCES];
    rc_batch batch; /* mostly buffers */
    batch.prepared = first_hits->prepared;
    batch.frame = first_hits->frame;
    batch.reflections = reflections;
    batch.colors = paths;
    batch.bounce = batch.count = 0;
    do {
        counts[batch.bounce++] = reflections->count;
        shade_queue(&batch);
    } while (reflections->count > 0);
    while (--batch.bounce > 0)
        mix(&reflections->bounces[batch.bounce], counts[batch.bounce], paths, NULL);
    mix(reflections->bounces, counts[0], paths, first_hits->colors);
}
