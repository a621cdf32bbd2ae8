/* Shades triangle by triangle, so that a triangle's constants are computed once and need no gathers. Only
 * flat shading goes by stamps. */
#include "core/engine/triangles/shading/flat/flat_simd.h"
#include "core/engine/triangles/shading/per_block/per_block_simd.h"
#include "core/engine/triangles/shading/per_pixel/surface_simd.h"
#include "core/engine/triangles/shading/per_vertex/per_vertex_simd.h"
#include "core/engine/triangles/shading/rays/block_order.h"
#include "core/engine/triangles/shading/rays/mirrors_simd.h"
#include "core/engine/triangles/shading/shade.h"
#include "core/engine/triangles/visibility_simd.h"

void RC_WITH_ISA(rc_batch_fall_back)(rc_batch *batch, int first, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        int32_t *offset = &batch->offsets[first + __builtin_ctz(lanes)];
        const rc_shaded_pixel pixel = {batch->tile.left + *offset % RC_TILE_WIDTH,
                                       batch->tile.top + *offset / RC_TILE_WIDTH};
        const uint32_t triangle = batch->visibility->triangles[rc_visibility_index(pixel.x, pixel.y)];
        rc_shade_pixels(batch->prepared, batch->frame,
                        &batch->prepared->geometry.mesh.triangles.items[triangle], &pixel, 1,
                        &batch->colors[*offset]);
        *offset = RC_TILE_PIXELS;
    }
}

enum { VARYINGS, PER_PIXEL, BATCHES };

static void flush(rc_batch batches[BATCHES], const rc_compiled_material *next)
{
    if (batches[VARYINGS].count > 0)
        RC_WITH_ISA(rc_varyings_flush)(&batches[VARYINGS]);
    if (batches[PER_PIXEL].count > 0)
        RC_WITH_ISA(rc_per_pixel_flush)(&batches[PER_PIXEL]);
    for (int i = 0; i < BATCHES; i++)
        batches[i].material = next;
}

/* Shades the first list of fragments, and any after it that can go with it. Returns how many it took. */
RC_INLINE size_t shade_fragments(rc_batch batches[BATCHES], const rc_fragments *fragments, size_t count)
{
    const rc_prepared_scene *prepared = batches->prepared;
    const rc_compiled_material *material = &prepared->materials[fragments->primitive->material_instance];
    if (material != batches->material)
        flush(batches, material);
    if (material->per_vertex.allowed) {
        if (!RC_WITH_ISA(rc_per_vertex_add)(&batches[VARYINGS], fragments))
            RC_WITH_ISA(rc_per_pixel_add)(&batches[PER_PIXEL], fragments, 1);
        return 1;
    }
    size_t taken = 1;
    while (taken < count && fragments[taken].primitive->flat == fragments->primitive->flat &&
           fragments[taken].primitive->material_instance == fragments->primitive->material_instance)
        taken++;
    if (prepared->scene->shading || !material->one_color || material->emission || material->reflect > 0)
        RC_WITH_ISA(rc_per_pixel_add)(&batches[PER_PIXEL], fragments, taken);
    else
        for (const rc_fragments *list = fragments; list < fragments + taken; list++)
            for (const int32_t *at = list->pixels; at < list->pixels + list->count; at++)
                batches->colors[RC_VISIBILITY_Y(*at) * RC_TILE_WIDTH + RC_VISIBILITY_X(*at)] = material->base;
    return taken;
}

/* Prefetches what shading the triangle will read. */
RC_INLINE void prefetch(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                        const rc_primitive *primitive)
{
    const rc_compiled_material *material = &prepared->materials[primitive->material_instance];
    if (!material->per_vertex.allowed || !primitive->normals_as_positions) {
        __builtin_prefetch(&prepared->geometry.mesh.triangles.items[primitive->triangle]);
        for (int corner = 0; corner < 3; corner++)
            __builtin_prefetch(&prepared->points[primitive->positions[corner]]);
        return;
    }
    for (int corner = 0; corner < 3; corner++) {
        __builtin_prefetch(&prepared->unit_normals[primitive->positions[corner]]);
        if (frame->light_vectors[0])
            __builtin_prefetch(&frame->light_vectors[0][primitive->positions[corner]]);
    }
}

/* Per-block shading finds its own pixels. False if the triangle does not take that path. */
RC_INLINE bool shade_blocks(rc_batch batches[BATCHES], const rc_primitive *primitive, rc_rect area)
{
    const rc_prepared_scene *prepared = batches->prepared;
    if (!prepared->unit_normals || !rc_needs_blocks(batches->frame, primitive->positions))
        return false;
    const rc_compiled_material *material = &prepared->materials[primitive->material_instance];
    if (!material->per_vertex.allowed)
        return false;
    if (material != batches->material)
        flush(batches, material);
    RC_WITH_ISA(rc_per_block_add)(&batches[VARYINGS], &batches[PER_PIXEL], primitive, area);
    return true;
}

/* Collects the fragments of several parts before shading any, which gives the prefetches time. */
static void shade_parts(rc_batch batches[BATCHES], const rc_visible_part *parts, int part_count)
{
    const rc_prepared_scene *prepared = batches->prepared;
    int32_t pixels[2 * RC_TILE_PIXELS + RC_LANES];
    for (int next = 0; next < part_count;) {
        rc_fragments lists[RC_FRAGMENTS_GROUP];
        size_t count = 0;
        int used = 0;
        for (; next < part_count && count < RC_COUNT(lists) && used <= RC_TILE_PIXELS; next++) {
            const rc_primitive *primitive = &prepared->geometry.primitives[parts[next].primitive];
            const rc_rect area = parts[next].area;
            if (rc_is_shaded_flat(prepared, primitive) || shade_blocks(batches, primitive, area))
                continue;
            prefetch(prepared, batches->frame, primitive);
            const int found = rc_find_pixels(batches->visibility, primitive->triangle, area, pixels + used);
            lists[count] =
                (rc_fragments){primitive, &prepared->geometry.mesh.triangles.items[primitive->triangle], area,
                               pixels + used, found};
            used += found;
            count += found > 0;
        }
        RC_INTS(pixels, used) = rc_broadcast(0);
        for (size_t i = 0; i < count;)
            i += shade_fragments(batches, &lists[i], count - i);
    }
}

static void shade_triangles(rc_batch batches[BATCHES])
{
    rc_reflections reflections;
    reflections.trace = RC_WITH_ISA(rc_trace_reflections);
    reflections.count = 0;
    batches[PER_PIXEL].reflections = &reflections;
    rc_visible_part parts[RC_MAX_VISIBLE_PARTS];
    for (size_t next = 0; next < batches->visibility->visible_count;)
        shade_parts(batches, parts,
                    rc_list_visible_parts(batches->frame, batches->visibility, batches->tile, &next, parts));
    flush(batches, NULL);
    if (reflections.count > 0)
        RC_WITH_ISA(rc_trace_reflections)(&batches[PER_PIXEL]);
    batches[PER_PIXEL].reflections = NULL;
}

RC_INLINE void store_tile(const rc_color *colors, int pitch, rc_rect tile, int bits, const rc_image *target)
{
    const int width = tile.right - tile.left + 1;
    const size_t stride = rc_image_stride(target);
    uint8_t *out = rc_image_at(target, tile.left, tile.top);
    for (int y = tile.top; y <= tile.bottom; y++, colors += pitch, out += stride) {
        /* The hardware prefetcher cannot follow this many rows, so fetch the next tile's. */
        for (int x = 3 * width; tile.right + RC_TILE_WIDTH < target->width && x < 6 * width; x += 64)
            __builtin_prefetch(out + x, 1, 2);
        int x = 0;
        for (; x + RC_LANES <= width; x += RC_LANES)
            rc_store_triples(out + 3 * x, rc_colors_quantize(*(const rc_uints *)&colors[x], bits));
        for (; x < width; x++)
            rc_pixel_store(out + 3 * x, rc_color_quantize(colors[x], bits), 3);
    }
}

void RC_WITH_ISA(rc_shade_tile)(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                rc_rect tile, const rc_visibility_buffer *visibility, const rc_image *target)
{
    _Alignas(64) rc_color colors[RC_TILE_PIXELS + 1];
    const rc_ints background = rc_broadcast((int32_t)prepared->scene->background);
    for (int i = 0; i < (visibility ? RC_TILE_PIXELS : RC_TILE_WIDTH); i += RC_LANES)
        RC_INTS(colors, i) = background;
    rc_batch batches[BATCHES]; /* mostly buffers, too large to clear for each tile */
    for (rc_batch *batch = batches; batch < batches + BATCHES; batch++) {
        batch->prepared = prepared;
        batch->frame = frame;
        batch->visibility = visibility;
        batch->tile = tile;
        batch->material = NULL;
        batch->colors = colors;
        batch->bounce = batch->count = 0;
    }
    const bool may_be_flat = prepared->options.like_hdl_core && !prepared->options.shadows;
    if (visibility && !(may_be_flat && RC_WITH_ISA(rc_shade_flat)(prepared, frame, tile, visibility, colors)))
        shade_triangles(batches);
    const int pitch = visibility ? RC_TILE_WIDTH : 0;
    if (prepared->output_bits == 8)
        store_tile(colors, pitch, tile, 8, target);
    else
        store_tile(colors, pitch, tile, prepared->output_bits, target);
}
