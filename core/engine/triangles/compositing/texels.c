#include "core/engine/triangles/compositing/texels.h"

#include "core/scene/sprites.h"

rc_status rc_texels_from(rc_arena *arena, const rc_image *picture, bool holes, rc_texels *out, rc_error *err)
{
    *out = (rc_texels){picture->width, picture->height, NULL};
    RC_NEW(arena, out->colors, picture->width * picture->height, err);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            out->colors[y * picture->width + x] = holes && rc_texel_is_hole(picture, x, y)
                                                      ? RC_NO_TEXEL
                                                      : (int32_t)rc_image_color(picture, x, y);
    return RC_OK;
}
