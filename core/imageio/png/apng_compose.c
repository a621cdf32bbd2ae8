#include "core/imageio/png/apng_compose.h"

#include <string.h>

static void copy_region(const rc_image *region, const rc_apng_frame *frame, const rc_image *to)
{
    const size_t stride = rc_image_stride(region);
    for (int y = 0; y < frame->height; y++) {
        memcpy(rc_image_at(to, frame->x, frame->y + y), rc_image_at(region, 0, y), stride);
        if (to->pixels16)
            memcpy(rc_image_at16(to, frame->x, frame->y + y), rc_image_at16(region, 0, y),
                   stride * sizeof(uint16_t));
    }
}

static void clear_region(const rc_apng_frame *frame, const rc_image *canvas)
{
    const size_t stride = (size_t)frame->width * (size_t)canvas->channels;
    for (int y = frame->y; y < frame->y + frame->height; y++) {
        memset(rc_image_at(canvas, frame->x, y), 0, stride);
        if (canvas->pixels16)
            memset(rc_image_at16(canvas, frame->x, y), 0, stride * sizeof(uint16_t));
    }
}

static uint64_t channel_at(const rc_image *image, int x, int y, int channel)
{
    return image->pixels16 ? rc_image_at16(image, x, y)[channel] : rc_image_at(image, x, y)[channel];
}

static void store_channel(const rc_image *image, int x, int y, int channel, uint64_t value)
{
    if (image->pixels16)
        rc_image_at16(image, x, y)[channel] = (uint16_t)value;
    rc_image_at(image, x, y)[channel] =
        image->pixels16 ? rc_round_to_8_bits((uint16_t)value) : (uint8_t)value;
}

/* Porter and Duff's "over", for colours that are not premultiplied. The result replaces `region`. */
static void blend_over(const rc_image *region, const rc_apng_frame *frame, const rc_image *canvas)
{
    const uint64_t opaque = region->pixels16 ? UINT16_MAX : UINT8_MAX;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const uint64_t alpha = channel_at(region, x, y, 3);
            if (alpha == opaque)
                continue;
            const uint64_t front = alpha * opaque;
            const uint64_t back = (opaque - alpha) * channel_at(canvas, frame->x + x, frame->y + y, 3);
            for (int channel = 0; channel < 3; channel++) {
                const uint64_t under = channel_at(canvas, frame->x + x, frame->y + y, channel);
                const uint64_t sum = channel_at(region, x, y, channel) * front + under * back;
                store_channel(region, x, y, channel,
                              front ? (sum + (front + back) / 2) / (front + back) : under);
            }
            store_channel(region, x, y, 3, (front + back + opaque / 2) / opaque);
        }
}

rc_status rc_apng_compose(rc_arena *arena, const rc_image *canvas, const rc_apng_frame *frame,
                          const rc_image *region, rc_image *out, rc_error *err)
{
    if (frame->blend == RC_BLEND_OVER && region->channels == 4)
        blend_over(region, frame, canvas);
    *out = *region;
    if (!rc_image_same_size(region, canvas)) {
        RC_TRY(rc_image_crop(arena, canvas, 0, 0, canvas->width, canvas->height, out, err));
        copy_region(region, frame, out);
    }
    if (frame->dispose == RC_DISPOSE_NONE)
        copy_region(region, frame, canvas);
    else if (frame->dispose == RC_DISPOSE_BACKGROUND)
        clear_region(frame, canvas);
    return RC_OK;
}
