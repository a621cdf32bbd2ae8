/* The SIMD visibility pass over a tile's triangles, shared by the tracer and the rasterizer: triangle setup
 * in groups, front faces first, then back faces culled by hierarchical Z. */
#ifndef RC_ENGINE_TRIANGLES_VISIBILITY_SIMD_H
#define RC_ENGINE_TRIANGLES_VISIBILITY_SIMD_H

#include "core/engine/triangles/hierarchical_z_simd.h"
#include "core/engine/triangles/prepared.h"

enum { RC_STAMP_HEIGHT = RC_LANES / RC_STAMP_WIDTH };

/* The stamps (one SIMD vector of pixels each) that cover a rectangle of a tile. `first` is the index of the
 * top left pixel in the visibility buffer. */
typedef struct rc_stamps {
    int left, top, columns, rows, first;
} rc_stamps;

RC_INLINE rc_stamps rc_stamps_over(rc_rect area)
{
    const int left = area.left & -RC_STAMP_WIDTH, top = area.top & -RC_STAMP_HEIGHT;
    return (rc_stamps){left, top, (int)((unsigned)(area.right - left) / RC_STAMP_WIDTH) + 1,
                       (int)((unsigned)(area.bottom - top) / RC_STAMP_HEIGHT) + 1,
                       rc_visibility_index(left, top)};
}

/* Lists the pixels of `area` that show the triangle, and returns how many. May write a vector past them. */
RC_INLINE int rc_find_pixels(const rc_visibility_buffer *visibility, uint32_t triangle, rc_rect area,
                             int32_t *pixels)
{
    const rc_stamps stamps = rc_stamps_over(area);
    int count = 0;
    /* One loop in place of two nested ones, because each loop's end is a mispredicted branch. */
    const int height = stamps.rows * RC_LANES, end = stamps.first + stamps.columns * RC_STAMP_COLUMN_PIXELS;
    for (int i = stamps.first, bottom = i + height; i < end;) {
        const rc_mask shows =
            rc_equal(*(const rc_ints *)&visibility->triangles[i], rc_broadcast((int32_t)triangle));
        count += rc_compress_store(pixels + count, shows, rc_lane_numbers() + i);
        i += RC_LANES;
        const int turn = -(i == bottom);
        i += turn & (RC_STAMP_COLUMN_PIXELS - height);
        bottom += turn & RC_STAMP_COLUMN_PIXELS;
    }
    return count;
}

typedef struct rc_visibility_pass {
    const rc_prepared_scene *prepared;
    const rc_prepared_frame *frame;
    rc_visibility_buffer *visibility;
    void *engine;
} rc_visibility_pass;

/* Triangles are set up a group at a time and then drawn, so that triangle setup is vectorized too. */
enum { RC_SETUP_GROUP = 32 };

/* Slots past `count` repeat the last, as far as their vector goes. */
typedef struct rc_triangle_group {
    _Alignas(64) uint32_t labels[RC_SETUP_GROUP];
    uint32_t primitives[RC_SETUP_GROUP], triangles[RC_SETUP_GROUP], positions[3][RC_SETUP_GROUP];
    int32_t left[RC_SETUP_GROUP], top[RC_SETUP_GROUP], right[RC_SETUP_GROUP],
        bottom[RC_SETUP_GROUP]; /* within the tile */
    int count;
} rc_triangle_group;

/* The lanes of a group's array from slot `first` on. */
#define RC_SLOTS(array, first) (*(rc_ints *)&(array)[first])

RC_INLINE rc_rect rc_group_area(const rc_triangle_group *group, int slot)
{
    return (rc_rect){(int16_t)group->left[slot], (int16_t)group->top[slot], (int16_t)group->right[slot],
                     (int16_t)group->bottom[slot]};
}

/* What an engine supplies to the pass. */
typedef struct rc_visibility_steps {
    /* Draws the group into the visibility buffer. Returns a bit for each triangle that may now be visible. */
    uint32_t (*draw)(const rc_visibility_pass *pass, const rc_triangle_group *group);
    /* Whether every point at that z or deeper is surely behind that inverse depth. */
    rc_mask (*is_behind)(const rc_visibility_pass *pass, rc_ints z, rc_ints inverse_depth);
} rc_visibility_steps;

/* The `count` labels from `first` on; or with a list, those that it has there. */
RC_INLINE void rc_gather_group(const rc_visibility_pass *pass, const uint32_t *list, size_t first, int count,
                               rc_rect tile, rc_triangle_group *group)
{
    const rc_primitive *primitives = pass->prepared->geometry.primitives;
    const uint32_t *items = pass->visibility->bin.items;
    group->count = count;
    for (int slot = 0; slot < count; slot += RC_LANES) {
        const rc_ints lanes = rc_min(rc_lane_numbers(), rc_broadcast(count - slot - 1));
        const size_t at = first + (size_t)slot;
        if (list) {
            RC_SLOTS(group->labels, slot) = rc_shuffle(RC_SLOTS(list, at), lanes);
            RC_SLOTS(group->primitives, slot) = (rc_ints)rc_look_up(items, &group->labels[slot]);
        } else {
            RC_SLOTS(group->labels, slot) = lanes + (int32_t)at;
            RC_SLOTS(group->primitives, slot) = rc_shuffle(RC_SLOTS(items, at), lanes);
        }
        rc_ints words[4];
        rc_gather_word_rows(primitives, sizeof *primitives, RC_SLOTS(group->primitives, slot), words);
        for (int i = 0; i < 3; i++)
            RC_SLOTS(group->positions[i], slot) = words[i];
        RC_SLOTS(group->triangles, slot) = words[3];
        const rc_footprints areas = rc_footprints_within(
            rc_gather_footprints(pass->frame->tiles.footprints, RC_SLOTS(group->primitives, slot)), tile);
        RC_SLOTS(group->left, slot) = areas.left;
        RC_SLOTS(group->top, slot) = areas.top;
        RC_SLOTS(group->right, slot) = areas.right;
        RC_SLOTS(group->bottom, slot) = areas.bottom;
    }
}

RC_INLINE void rc_visibility_draw_list(const rc_visibility_pass *pass, const uint32_t *list, size_t count,
                                       rc_rect tile, const rc_visibility_steps steps)
{
    rc_visibility_buffer *visibility = pass->visibility;
    for (size_t first = 0; first < count; first += RC_SETUP_GROUP) {
        rc_triangle_group group;
        rc_gather_group(pass, list, first, (int)RC_MIN(count - first, RC_SETUP_GROUP), tile, &group);
        const uint32_t won = steps.draw(pass, &group);
        for (int slot = 0; slot < group.count; slot += RC_LANES)
            visibility->visible_count +=
                (size_t)rc_compress_store((int32_t *)visibility->visible + visibility->visible_count,
                                          rc_mask_of(won >> slot), RC_SLOTS(group.labels, slot));
    }
}

/* Lists the labels of the back faces that may not be hidden, and returns how many. */
RC_INLINE size_t rc_cull_back_faces(const rc_visibility_pass *pass, rc_rect tile,
                                    const rc_visibility_steps steps, uint32_t *out)
{
    const rc_bin bin = pass->visibility->bin;
    RC_WITH_ISA(rc_find_hierarchical_z)(pass->visibility);
    size_t count = 0;
    for (size_t i = bin.fronts; i < bin.count; i += RC_LANES) {
        const rc_ints left = rc_broadcast((int32_t)(bin.count - i));
        const rc_ints primitives = rc_shuffle(RC_SLOTS(bin.items, i), rc_min(rc_lane_numbers(), left - 1));
        const rc_footprints areas =
            rc_footprints_within(rc_gather_footprints(pass->frame->tiles.footprints, primitives), tile);
        const rc_mask exists = rc_greater(left, rc_lane_numbers());
        const rc_mask hidden = steps.is_behind(
            pass, areas.min_z, RC_WITH_ISA(rc_farthest_within)(pass->visibility, &areas, exists));
        count += (size_t)rc_compress_store((int32_t *)out + count, exists & (rc_mask)~hidden,
                                           rc_lane_numbers() + (int32_t)i);
    }
    return count;
}

/* Front faces go first. They usually hide the back faces, which then cost one comparison each. */
RC_INLINE void rc_visibility_draw_tile(const rc_visibility_pass *pass, int tile,
                                       const rc_visibility_steps steps)
{
    rc_visibility_buffer *visibility = pass->visibility;
    const rc_bin bin = visibility->bin = rc_tile_bin(&pass->frame->tiles, tile);
    const rc_rect rect = rc_tile_rect(&pass->frame->camera, tile);
    rc_visibility_draw_list(pass, NULL, bin.fronts, rect, steps);
    if (bin.fronts == bin.count)
        return;
    /* The surviving back faces are kept at the end of `visible`, which grows no faster than they are read. */
    uint32_t *left = visibility->visible + visibility->visible_count;
    rc_visibility_draw_list(pass, left, rc_cull_back_faces(pass, rect, steps, left), rect, steps);
}

#endif
