#include "core/engine/columns/fog.h"

rc_column_fog rc_column_fog_from(const rc_scene *scene)
{
    const rc_fog *fog = scene->fog;
    const double unit = rc_level_unit(scene->level);
    return (rc_column_fog){
        fog->color, rc_fixed_from(fog->start / unit, 16),
        rc_ratio_from(fmin(RC_FULL_FOG * unit / (fog->end - fog->start) / RC_Q16_ONE, RC_FULL_FOG)),
        scene->color_bits};
}

rc_color rc_fog_apply(const rc_column_fog *fog, rc_color color, uint32_t weight)
{
    rc_color mixed = 0;
    for (int i = 0; i < 3; i++)
        mixed |= (rc_color_channel(color, i) * (RC_FULL_FOG - weight) +
                  rc_color_channel(fog->color, i) * weight + RC_FULL_FOG / 2) /
                     RC_FULL_FOG
                 << 8 * i;
    return fog->color_bits < 8 ? rc_color_quantize(mixed, fog->color_bits) : mixed;
}

void rc_fog_strip(const rc_column_fog *fog, const rc_strip *strip, const uint16_t *row_weights,
                  const rc_image *target)
{
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < strip->width; x++) {
            const uint32_t weight = y >= strip->tops[x] && y < strip->bottoms[x]
                                        ? rc_wall_fog_weight(fog, &strip->columns[x])
                                        : row_weights[y];
            rc_pixel_store(rc_image_at(target, strip->left + x, y),
                           rc_fog_apply(fog, rc_image_color(target, strip->left + x, y), weight), 3);
        }
}
