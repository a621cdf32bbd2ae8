#include "core/base/simd.h"
#include "core/engine/triangles/coverage.h"

void RC_WITH_ISA(rc_cover_triangles)(rc_rect tile, const rc_visibility_buffer *visibility,
                                     const rc_image *target)
{
    uint8_t stamps[RC_TILE_PIXELS], row[RC_TILE_WIDTH] = {0};
    for (int i = 0; visibility && i < RC_TILE_PIXELS; i += RC_LANES)
        rc_store_bytes(stamps + i,
                       rc_uints_min(~*(const rc_uints *)&visibility->triangles[i], 1 + (rc_uints){0}));
    for (int y = tile.top; y <= tile.bottom; y++) {
        for (int x = 0; visibility && x < RC_TILE_WIDTH; x += RC_STAMP_WIDTH)
            memcpy(row + x, stamps + rc_visibility_index(x, y), RC_STAMP_WIDTH);
        memcpy(rc_coverage_at(target, tile.left, y), row, (size_t)(tile.right - tile.left) + 1);
    }
}
