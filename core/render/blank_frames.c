#include "core/render/blank_frames.h"

#include "core/base/numbers.h"

#include <string.h>

static bool is_one_color(const rc_image *picture, int top, int rows)
{
    const uint8_t *first = rc_image_at(picture, 0, top);
    const size_t pixel = (size_t)picture->channels;
    return memcmp(first, first + pixel, rc_image_stride(picture) * (size_t)rows - pixel) == 0;
}

void rc_blank_frames_check(rc_blank_frames *blank, const rc_world *world, const rc_image *picture, int frame)
{
    const rc_scene *scene = world->scene;
    const bool starts_blank =
        scene->transparent
            ? picture->pixels[3] == 0
            : rc_image_color(picture, 0, 0) == rc_color_quantize(scene->background, world->color_bits);
    /* The middle row nearly always settles it. */
    if (starts_blank && is_one_color(picture, picture->height / 2, 1) &&
        is_one_color(picture, 0, picture->height))
        rc_blank_frames_merge(blank, &(rc_blank_frames){1, frame, frame});
}

void rc_blank_frames_merge(rc_blank_frames *blank, const rc_blank_frames *more)
{
    if (more->count == 0)
        return;
    blank->first = blank->count ? RC_MIN(blank->first, more->first) : more->first;
    blank->last = RC_MAX(blank->last, more->last);
    blank->count += more->count;
}

void rc_blank_frames_warn(const rc_blank_frames *blank, const rc_scene *scene, int drawn,
                          const rc_warnings *warnings)
{
    if (blank->count == 0)
        return;
    rc_text which = {""};
    if (blank->count == 1)
        rc_text_append(&which, "frame %d is", blank->first);
    else
        rc_text_append(&which, "%d of %d frames, from %d to %d, are", blank->count, drawn, blank->first,
                       blank->last);
    rc_warn(warnings, "%s: %s all background; check where the camera stands and looks%s", scene->path,
            which.text, scene->level ? "" : ", or circle the objects with an \"orbit\" or --turntable");
}
