#include "core/engine/columns/sky.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"

void rc_sky_columns(const rc_scene *scene, const rc_pose *pose, const int32_t *tangents, rc_sky_column *out)
{
    const double step =
        rc_pose_pixel_size(pose, scene->width) * scene->sky->width / (2 * M_PI * scene->sky->height);
    for (int x = 0; x < scene->width; x++) {
        const double tangent = ldexp(tangents[x], -24);
        out[x] = (rc_sky_column){rc_angle_from(rc_atan2_degrees(tangent, 1)),
                                 rc_fixed_from(step / sqrt(1 + tangent * tangent), 24)};
    }
}

void rc_sky_draw(const rc_scene *scene, const rc_surface *sky, const rc_sky_column *columns,
                 const rc_view *view, const rc_strip *strip, const rc_image *target)
{
    const int rows = target->height;
    rc_sky_strip part = {sky, strip->left, strip->width, .top = rows};
    for (int x = 0; x < strip->width; x++) {
        const int top = scene->level->roof ? strip->tops[x] : 0;
        const int bottom = strip->columns[x].type ? strip->tops[x] : strip->bottoms[x];
        if (top >= bottom)
            continue;
        const rc_sky_column column = columns[strip->left + x];
        const int64_t first_v = RC_WHOLE_HEIGHT / 2 + (int64_t)view->first_row * column.step,
                      v_step = (int64_t)column.step * RC_ROW_ONE;
        part.top = RC_MIN(part.top, top);
        part.bottom = RC_MAX(part.bottom, bottom);
        part.tops[x] = top;
        part.bottoms[x] = bottom;
        part.upper[x] = rc_row_reaching(0, first_v, v_step, rows);
        part.lower[x] = rc_row_reaching(RC_WHOLE_HEIGHT, first_v, v_step, rows);
        part.first_v[x] = (uint32_t)first_v;
        part.v_step[x] = (uint32_t)v_step;
        part.first_texel[x] =
            (uint32_t)((uint64_t)(view->eye.yaw + column.aside) * sky->width >> 32) * sky->stride;
    }
    RC_VARIANT(scene->cpu, rc_sky_fill)(&part, target);
}

void rc_sky_fill(const rc_sky_strip *strip, const rc_image *target)
{
    for (int x = 0; x < strip->width; x++)
        for (int y = strip->tops[x]; y < strip->bottoms[x]; y++) {
            const uint32_t v = y < strip->upper[x]    ? 0
                               : y >= strip->lower[x] ? UINT32_MAX
                                                      : strip->first_v[x] + (uint32_t)y * strip->v_step[x];
            rc_pixel_store(
                rc_image_at(target, strip->left + x, y),
                strip->sky->texels[strip->first_texel[x] + ((uint64_t)v * strip->sky->height >> 32)],
                target->channels);
        }
}
