#include "core/engine/triangles/texturing/cutout.h"

bool rc_hit_is_hole(const rc_cutout *cutout, const rc_int128 edge_values[3])
{
    const rc_surface_point point = rc_surface_point_from(NULL, edge_values, true);
    const rc_fixed_uv uv = rc_uv_at(&cutout->uvs, &point);
    return rc_holes_at(cutout->holes, uv.u, uv.v);
}
