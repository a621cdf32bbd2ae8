#include "core/image/holes.h"

bool rc_has_alpha_below(const rc_image *picture, int cutoff)
{
    const size_t size = rc_image_stride(picture) * (size_t)picture->height;
    for (size_t i = 3; picture->channels == 4 && i < size; i += 4)
        if (picture->pixels[i] < cutoff)
            return true;
    return false;
}

rc_status rc_holes_find(rc_arena *arena, const rc_image *picture, int cutoff, bool or_grey,
                        const rc_wrap wrap[2], const rc_holes **out, rc_error *err)
{
    *out = NULL;
    const bool grey = or_grey && !rc_has_alpha_below(picture, 255);
    if (!grey && picture->channels != 4)
        return RC_OK;
    const int count = picture->width * picture->height;
    rc_holes *holes;
    RC_NEW(arena, holes, 1, err);
    uint32_t *bits;
    RC_NEW(arena, bits, rc_ceil_div(count, 32), err);
    *holes = (rc_holes){picture->width, picture->height, {wrap[0], wrap[1]}, bits};
    const uint8_t *texel = picture->pixels;
    for (int first = 0; first < count; first += 32) {
        uint32_t word = 0;
        for (int i = 0; i < RC_MIN(count - first, 32); i++, texel += picture->channels)
            word |= (uint32_t)((grey ? (texel[0] + texel[1] + texel[2]) / 3 : texel[3]) < cutoff) << i;
        bits[first / 32] = word;
        if (word)
            *out = holes;
    }
    return RC_OK;
}
