#include "core/sim/debug/pixel_cycle.h"

#include "core/base/numbers.h"

static rc_pixel_cycle spot_of(const rc_captured *captured, int frame, int x, int y)
{
    const int64_t cycle = rc_capture_facts_cycle(&captured->facts, captured->image->width, x, y);
    return (rc_pixel_cycle){true, frame, x, y, RC_MAX(cycle, 0)};
}

rc_status rc_pixel_cycle_at(const rc_captured *captured, int frame, const int *pixel, rc_pixel_cycle *out,
                            rc_error *err)
{
    const rc_image *image = captured->image;
    if (pixel[0] < 0 || pixel[1] < 0 || pixel[0] >= image->width || pixel[1] >= image->height)
        return rc_bad_input(err, "--pixel is outside the picture, which is %dx%d", image->width,
                            image->height);
    if (captured->facts.pixel_cycles &&
        rc_capture_facts_cycle(&captured->facts, image->width, pixel[0], pixel[1]) < 0)
        return rc_bad_input(err, "--pixel: no clock has written (%d, %d) by the end of frame %d", pixel[0],
                            pixel[1], frame);
    *out = spot_of(captured, frame, pixel[0], pixel[1]);
    return RC_OK;
}

rc_pixel_cycle rc_pixel_cycle_earlier(rc_pixel_cycle a, rc_pixel_cycle b)
{
    return a.found && (!b.found || a.frame <= b.frame) ? a : b;
}
