/* Shades a triangle's blocks in one tile. Neighbouring blocks share corners, so each is computed once. */
#include "core/engine/triangles/shading/per_block/per_block_simd.h"

#include "core/engine/triangles/shading/per_pixel/surface_simd.h"
#include "core/engine/triangles/shading/per_vertex/per_vertex_simd.h"
#include "core/engine/triangles/visibility_simd.h"

enum { COLUMNS = RC_TILE_WIDTH / RC_BLOCK_SIDE + 1, ROWS = RC_TILE_HEIGHT / RC_BLOCK_SIDE + 1 };

typedef struct grid {
    rc_triangle_setup setup;
    bool known[ROWS][COLUMNS];
    rc_block_corner corners[ROWS][COLUMNS];
} grid;

static const rc_block_corner *corner_at(const rc_batch *batch, const rc_triangle *triangle, grid *g, int x,
                                        int y)
{
    const int column = (x - batch->tile.left) / RC_BLOCK_SIDE, row = (y - batch->tile.top) / RC_BLOCK_SIDE;
    if (!g->known[row][column])
        rc_block_corner_at(batch->prepared, batch->frame, triangle, &g->setup, x, y,
                           &g->corners[row][column]);
    g->known[row][column] = true;
    return &g->corners[row][column];
}

void RC_WITH_ISA(rc_per_block_add)(rc_batch *batch, rc_batch *per_pixel, const rc_primitive *primitive,
                                   rc_rect area)
{
    const rc_triangle *triangle = &batch->prepared->geometry.mesh.triangles.items[primitive->triangle];
    grid g;
    rc_ivec vertices[3];
    rc_tiles_corners(&batch->frame->tiles, triangle, vertices);
    rc_set_up_triangle(&batch->frame->camera, vertices, &g.setup);
    memset(g.known, 0, sizeof g.known);
    for (int y = area.top & -RC_BLOCK_SIDE; y <= area.bottom; y += RC_BLOCK_SIDE)
        for (int x = area.left & -RC_BLOCK_SIDE; x <= area.right; x += RC_BLOCK_SIDE) {
            const rc_rect block = {(int16_t)x, (int16_t)y, (int16_t)(x + RC_BLOCK_SIDE - 1),
                                   (int16_t)(y + RC_BLOCK_SIDE - 1)};
            int32_t pixels[RC_BLOCK_SIDE * RC_BLOCK_SIDE + RC_LANES];
            const rc_fragments fragments = {
                primitive, triangle, block, pixels,
                rc_find_pixels(batch->visibility, primitive->triangle, block, pixels)};
            if (fragments.count == 0)
                continue;
            RC_INTS(pixels, fragments.count) = rc_broadcast(pixels[0]);
            const rc_block_corner *corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] =
                    corner_at(batch, triangle, &g, x + i % 2 * RC_BLOCK_SIDE, y + i / 2 * RC_BLOCK_SIDE);
            rc_varyings varyings;
            if (rc_varyings_from_block(corners, batch->prepared->scene->light_count, x, y, &varyings))
                RC_WITH_ISA(rc_varyings_add)(batch, &fragments, &varyings);
            else
                RC_WITH_ISA(rc_per_pixel_add)(per_pixel, &fragments, 1);
        }
}
