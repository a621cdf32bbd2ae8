/* Shades the panels of a triangle in one tile, and finds each post once. */
#include "core/engine/triangles/cover_simd.h"
#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/panel.h"

enum { COLUMNS = RC_TILE_WIDTH / RC_PANEL_SIDE + 1, ROWS = RC_TILE_HEIGHT / RC_PANEL_SIDE + 1 };

typedef struct grid {
    rc_facet facet;
    bool known[ROWS][COLUMNS];
    rc_post posts[ROWS][COLUMNS];
} grid;

static const rc_post *post_at(const rc_batch *batch, const rc_triangle *triangle, grid *g, int x, int y)
{
    const int column = (x - batch->tile.left) / RC_PANEL_SIDE, row = (y - batch->tile.top) / RC_PANEL_SIDE;
    if (!g->known[row][column])
        rc_post_at(batch->stage, batch->frame, triangle, &g->facet, x, y, &g->posts[row][column]);
    g->known[row][column] = true;
    return &g->posts[row][column];
}

void RC_AT_LEVEL(rc_panels_add)(rc_batch *chips, rc_batch *others, const rc_entry *entry, rc_rect area)
{
    const rc_triangle *triangle = &chips->stage->geometry.mesh.triangles.items[entry->triangle];
    grid g;
    rc_ivec corners[3];
    rc_tiles_corners(&chips->frame->tiles, triangle, corners);
    rc_facet_from(&chips->frame->lens, corners, &g.facet);
    memset(g.known, 0, sizeof g.known);
    for (int y = area.top & -RC_PANEL_SIDE; y <= area.bottom; y += RC_PANEL_SIDE)
        for (int x = area.left & -RC_PANEL_SIDE; x <= area.right; x += RC_PANEL_SIDE) {
            const rc_rect panel = {(int16_t)x, (int16_t)y, (int16_t)(x + RC_PANEL_SIDE - 1),
                                   (int16_t)(y + RC_PANEL_SIDE - 1)};
            int32_t pixels[RC_PANEL_SIDE * RC_PANEL_SIDE + RC_LANES];
            const rc_patch patch = {entry, triangle, panel, pixels,
                                    rc_find_pixels(chips->canvas, entry->triangle, panel, pixels)};
            if (patch.count == 0)
                continue;
            RC_INTS(pixels, patch.count) = rc_each(pixels[0]);
            const rc_post *posts[4];
            for (int i = 0; i < 4; i++)
                posts[i] = post_at(chips, triangle, &g, x + i % 2 * RC_PANEL_SIDE, y + i / 2 * RC_PANEL_SIDE);
            rc_chip chip;
            if (rc_panel_from(posts, chips->stage->scene->light_count, x, y, &chip))
                RC_AT_LEVEL(rc_chip_add_pixels)(chips, &patch, &chip);
            else
                RC_AT_LEVEL(rc_surface_add)(others, &patch);
        }
}
