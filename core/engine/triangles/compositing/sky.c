#include "core/engine/triangles/compositing/sky.h"

#include "core/fixed/degrees.h"

rc_status rc_panorama_from(rc_arena *arena, const rc_image *picture, rc_panorama *out, rc_error *err)
{
    double gain = 1;
    for (int i = 0; i < RC_CORDIC_STEPS; i++) {
        out->angles[i] = rc_angle_from(rc_atan2_degrees(1, 1 << i));
        gain *= sqrt(1 + ldexp(1, -2 * i));
    }
    out->half_rows_per_slope = (int32_t)rc_fixed_from(gain * picture->width / M_PI, RC_SKY_SLOPE_BITS);
    return rc_texels_from(arena, picture, false, &out->texels, err);
}

void rc_sky_rays(const rc_view_rays *rays, rc_rect tile, rc_fixed_plane out[3])
{
    double scale = INFINITY;
    for (int i = 0; i < 3; i++)
        scale = fmin(scale, rc_plane_fit(rc_plane_moved_to(rays->axis[i], tile), tile, 1 << RC_SKY_RAY_BITS));
    for (int i = 0; i < 3; i++)
        out[i] = rc_plane_fixed(rc_plane_moved_to(rays->axis[i], tile), scale);
}

rc_color rc_sky_color(const rc_panorama *sky, rc_ivec ray)
{
    const rc_texels *texels = &sky->texels;
    const bool behind = ray.x < 0;
    int64_t x = behind ? -ray.x : ray.x, z = behind ? -ray.z : ray.z;
    rc_angle yaw = (rc_angle)behind << 31;
    for (int i = 0; i < RC_CORDIC_STEPS; i++) {
        const int64_t sign = z < 0 ? -1 : 1, old_x = x;
        x += sign * (z >> i);
        z -= sign * (old_x >> i);
        yaw += (rc_angle)sign * sky->angles[i];
    }
    const uint32_t column = (yaw >> (32 - RC_SKY_YAW_BITS)) * (uint32_t)texels->width >> RC_SKY_YAW_BITS;
    const int32_t row = (texels->height +
                         rc_quotient(-ray.y * sky->half_rows_per_slope, RC_MAX(x, 1) << RC_SKY_SLOPE_BITS)) >>
                        1;
    return (rc_color)
        texels->colors[(uint32_t)(RC_CLAMP(row, 0, texels->height - 1) * texels->width) + column];
}
