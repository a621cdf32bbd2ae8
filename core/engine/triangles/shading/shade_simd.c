/* Shades triangle by triangle, so that what a triangle's pixels share is found once and needs no gathering.
 */
#include "core/engine/triangles/cover_simd.h"
#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/panel.h"

void RC_AT_LEVEL(rc_batch_refer)(rc_batch *batch, int first, uint32_t chosen)
{
    for (; chosen; chosen &= chosen - 1) {
        int32_t *place = &batch->places[first + __builtin_ctz(chosen)];
        const rc_pixel pixel = {batch->tile.left + *place % RC_TILE_WIDTH,
                                batch->tile.top + *place / RC_TILE_WIDTH};
        const uint32_t triangle = batch->canvas->triangles[rc_canvas_index(pixel.x, pixel.y)];
        rc_shade_pixels(batch->stage, batch->frame, &batch->stage->geometry.mesh.triangles.items[triangle],
                        &pixel, 1, &batch->colors[*place]);
        *place = RC_TILE_PIXELS;
    }
}

void RC_AT_LEVEL(rc_patch_refer)(rc_batch *batch, const rc_patch *patch)
{
    for (int done = 0; done < patch->count; done += RC_PACKET) {
        const int32_t *at = patch->pixels + done;
        const int count = RC_MIN(patch->count - done, RC_PACKET);
        rc_pixel pixels[RC_PACKET];
        rc_color colors[RC_PACKET];
        for (int i = 0; i < count; i++)
            pixels[i] =
                (rc_pixel){batch->tile.left + RC_CANVAS_X(at[i]), batch->tile.top + RC_CANVAS_Y(at[i])};
        rc_shade_pixels(batch->stage, batch->frame, patch->triangle, pixels, count, colors);
        for (int i = 0; i < count; i++)
            batch->colors[RC_CANVAS_Y(at[i]) * RC_TILE_WIDTH + RC_CANVAS_X(at[i])] = colors[i];
    }
}

enum { AS_CORE, AS_CHIPS, IN_GENERAL, WAYS };

static void finish(rc_batch batches[WAYS], const rc_look *next)
{
    if (batches[AS_CORE].count > 0)
        RC_AT_LEVEL(rc_lambert_finish)(&batches[AS_CORE]);
    if (batches[AS_CHIPS].count > 0)
        RC_AT_LEVEL(rc_chip_finish)(&batches[AS_CHIPS]);
    if (batches[IN_GENERAL].count > 0)
        RC_AT_LEVEL(rc_surface_finish)(&batches[IN_GENERAL]);
    for (int way = 0; way < WAYS; way++)
        batches[way].look = next;
}

/* Takes the first, and any after it that can go with it. Returns their number. */
RC_INLINE size_t shade_patches(rc_batch batches[WAYS], const rc_patch *patch, size_t count)
{
    const rc_stage *stage = batches->stage;
    const rc_look *look = &stage->looks[patch->entry->finish];
    if (look != batches->look)
        finish(batches, look);
    size_t taken = 0;
    while (look->as_core && taken < count && patch[taken].entry->flat &&
           patch[taken].entry->finish == patch->entry->finish)
        taken++;
    if (taken > 0)
        RC_AT_LEVEL(rc_lambert_add)(&batches[AS_CORE], patch, taken);
    else if (look->chip.allowed && RC_AT_LEVEL(rc_chip_add)(&batches[AS_CHIPS], patch))
        return 1;
    else if (look->reflect > 0)
        RC_AT_LEVEL(rc_patch_refer)(batches, patch);
    else if (stage->scene->shading || !look->one_color)
        RC_AT_LEVEL(rc_surface_add)(&batches[IN_GENERAL], patch);
    else
        for (const int32_t *at = patch->pixels; at < patch->pixels + patch->count; at++)
            batches->colors[RC_CANVAS_Y(*at) * RC_TILE_WIDTH + RC_CANVAS_X(*at)] = look->base;
    return RC_MAX(taken, 1);
}

/* Asks early for what shading the triangle will read. */
RC_INLINE void fetch(const rc_stage *stage, const rc_stage_frame *frame, const rc_entry *entry)
{
    const rc_look *look = &stage->looks[entry->finish];
    if (look->as_core && entry->flat)
        return;
    if (!look->chip.allowed || !entry->normals_as_positions) {
        __builtin_prefetch(&stage->geometry.mesh.triangles.items[entry->triangle]);
        return;
    }
    for (int corner = 0; corner < 3; corner++) {
        __builtin_prefetch(&stage->short_normals[entry->positions[corner]]);
        if (frame->aims[0])
            __builtin_prefetch(&frame->aims[0][entry->positions[corner]]);
    }
}

/* Panels find their own pixels. False if the triangle has none. */
RC_INLINE bool shade_panels(rc_batch batches[WAYS], const rc_entry *entry, rc_rect area)
{
    const rc_stage *stage = batches->stage;
    if (!stage->short_normals || !rc_has_panels(batches->frame, entry->positions))
        return false;
    const rc_look *look = &stage->looks[entry->finish];
    if (!look->chip.allowed || (look->as_core && entry->flat))
        return false;
    if (look != batches->look)
        finish(batches, look);
    RC_AT_LEVEL(rc_panels_add)(&batches[AS_CHIPS], &batches[IN_GENERAL], entry, area);
    return true;
}

/* Finds several patches before shading any, which gives memory time to answer. */
static void shade_triangles(rc_batch batches[WAYS])
{
    const rc_stage *stage = batches->stage;
    const rc_canvas *canvas = batches->canvas;
    int32_t pixels[2 * RC_TILE_PIXELS + RC_LANES];
    for (size_t next = 0; next < canvas->shown_count;) {
        rc_patch patches[RC_PATCH_GROUP];
        size_t count = 0;
        int used = 0;
        for (; next < canvas->shown_count && count < RC_COUNT(patches) && used <= RC_TILE_PIXELS; next++) {
            const uint32_t index = canvas->shown[next];
            const rc_entry *entry = &stage->geometry.entries[index];
            const rc_rect area =
                rc_rect_overlap(batches->frame->tiles.footprints[index].bounds, batches->tile);
            if (shade_panels(batches, entry, area))
                continue;
            fetch(stage, batches->frame, entry);
            const int found = rc_find_pixels(canvas, entry->triangle, area, pixels + used);
            patches[count] = (rc_patch){entry, &stage->geometry.mesh.triangles.items[entry->triangle], area,
                                        pixels + used, found};
            used += found;
            count += found > 0;
        }
        RC_INTS(pixels, used) = rc_each(0);
        for (size_t i = 0; i < count;)
            i += shade_patches(batches, &patches[i], count - i);
    }
    finish(batches, NULL);
}

RC_INLINE void store_tile(const rc_color *colors, int pitch, rc_rect tile, int bits, const rc_image *target)
{
    const int width = tile.right - tile.left + 1;
    const size_t stride = rc_image_stride(target);
    uint8_t *out = rc_image_at(target, tile.left, tile.top);
    for (int y = tile.top; y <= tile.bottom; y++, colors += pitch, out += stride) {
        /* No hardware foresees so many rows of the next tile. */
        for (int x = 3 * width; tile.right + RC_TILE_WIDTH < target->width && x < 6 * width; x += 64)
            __builtin_prefetch(out + x, 1, 2);
        int x = 0;
        for (; x + RC_LANES <= width; x += RC_LANES)
            rc_store_triples(out + 3 * x, rc_colors_cut(*(const rc_uints *)&colors[x], bits));
        for (; x < width; x++)
            rc_pixel_store(out + 3 * x, rc_color_cut(colors[x], bits), 3);
    }
}

void RC_AT_LEVEL(rc_shade_tile)(const rc_stage *stage, const rc_stage_frame *frame, rc_rect tile,
                                const rc_canvas *canvas, const rc_image *target)
{
    _Alignas(64) rc_color colors[RC_TILE_PIXELS + 1];
    const rc_ints background = rc_each((int32_t)stage->scene->background);
    for (int i = 0; i < (canvas ? RC_TILE_PIXELS : RC_TILE_WIDTH); i += RC_LANES)
        RC_INTS(colors, i) = background;
    rc_batch batches[WAYS]; /* mostly buffers, too large to clear for each tile */
    for (rc_batch *batch = batches; batch < batches + WAYS; batch++) {
        batch->stage = stage;
        batch->frame = frame;
        batch->canvas = canvas;
        batch->tile = tile;
        batch->look = NULL;
        batch->colors = colors;
        batch->count = 0;
    }
    if (canvas)
        shade_triangles(batches);
    const int pitch = canvas ? RC_TILE_WIDTH : 0;
    if (stage->scene->color_bits == 8)
        store_tile(colors, pitch, tile, 8, target);
    else
        store_tile(colors, pitch, tile, stage->scene->color_bits, target);
}
