#include "core/engine/triangles/coverage.h"

void rc_cover_triangles(rc_rect tile, const rc_visibility_buffer *visibility, const rc_image *target)
{
    for (int y = tile.top; y <= tile.bottom; y++)
        for (int x = tile.left; x <= tile.right; x++)
            *rc_coverage_at(target, x, y) =
                visibility && visibility->triangles[rc_visibility_index(x, y)] != RC_NO_INDEX;
}
