#include "core/scene/texture_region.h"

#include <string.h>

rc_status rc_texture_region_fit(const rc_image *texture, rc_texture_region *region, rc_error *err)
{
    if (region->width == 0)
        *region = (rc_texture_region){0, 0, texture->width, texture->height, region->flips};
    if (region->x + region->width > texture->width || region->y + region->height > texture->height)
        return rc_bad_input(err, "%dx%d at (%d, %d) reaches outside the texture, which is %dx%d",
                            region->width, region->height, region->x, region->y, texture->width,
                            texture->height);
    return RC_OK;
}

rc_status rc_texture_region_copy(rc_arena *arena, const rc_image *texture, rc_texture_region region,
                                 rc_image *out, rc_error *err)
{
    const bool swapped = region.flips & RC_FLIP_DIAGONAL;
    RC_TRY(rc_image_create(arena, swapped ? region.height : region.width,
                           swapped ? region.width : region.height, texture->channels, out, err));
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++) {
            const int across = region.flips & RC_FLIP_HORIZONTAL ? out->width - 1 - x : x;
            const int down = region.flips & RC_FLIP_VERTICAL ? out->height - 1 - y : y;
            memcpy(rc_image_at(out, x, y),
                   rc_image_at(texture, region.x + (swapped ? down : across),
                               region.y + (swapped ? across : down)),
                   (size_t)out->channels);
        }
    return RC_OK;
}
