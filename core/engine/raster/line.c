#include "core/engine/raster/line.h"

#include "core/base/numbers.h"

#include <stdlib.h>

rc_color rc_color_lerp(rc_color from, rc_color to, int32_t fraction)
{
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color_channel(from, i) * (uint32_t)(65536 - fraction) +
                  rc_color_channel(to, i) * (uint32_t)fraction + 32768) >>
                 16 << 8 * i;
    return color;
}

/* Perspective-correct interpolation: inverse depth is linear on the screen, and so is colour times inverse
 * depth. */
static rc_line_fragment interpolate(rc_line_fragment from, rc_line_fragment to, int64_t taken, int64_t steps,
                                    bool parallel)
{
    const int64_t towards = to.inverse_depth * taken, sum = from.inverse_depth * (steps - taken) + towards;
    if (from.color != to.color)
        from.color = rc_color_lerp(from.color, to.color,
                                   (int32_t)(parallel ? (taken << 16) / steps : (towards << 16) / sum));
    return (rc_line_fragment){(int32_t)(sum / steps), from.color};
}

static void plot(const rc_line_buffer *lines, const int at[2], rc_line_fragment fragment)
{
    const int left = at[0] - lines->thickness / 2, top = at[1] - lines->thickness / 2;
    for (int y = RC_MAX(top, 0); y < RC_MIN(top + lines->thickness, lines->height); y++)
        for (int x = RC_MAX(left, 0); x < RC_MIN(left + lines->thickness, lines->width); x++) {
            rc_line_fragment *stored = &lines->pixels[y * lines->width + x];
            *stored = fragment.inverse_depth > stored->inverse_depth ? fragment : *stored;
        }
}

void rc_line_draw(const rc_line_buffer *lines, rc_line_end from, rc_line_end to)
{
    const int major = abs(to.at[1] - from.at[1]) > abs(to.at[0] - from.at[0]), minor = !major;
    /* Always drawing in one direction makes ties round the same way. */
    if (from.at[major] > to.at[major] ||
        (from.at[major] == to.at[major] && from.fragment.inverse_depth < to.fragment.inverse_depth)) {
        const rc_line_end first = to;
        to = from;
        from = first;
    }
    const int size[2] = {lines->width, lines->height}, heading = to.at[minor] < from.at[minor] ? -1 : 1;
    const int length = to.at[major] - from.at[major], steps = RC_MAX(length, 1),
              rise = abs(to.at[minor] - from.at[minor]);
    const int first = RC_MAX(0, -from.at[major]), last = RC_MIN(length, size[major] - 1 - from.at[major]);

    /* The error term starts as it would be after the steps that are skipped. */
    const int64_t skipped = (int64_t)2 * rise * first + steps;
    int error = (int)(skipped % (2 * steps)), at[2];
    at[minor] = from.at[minor] + heading * (int)(skipped / (2 * steps));
    for (int taken = first; taken <= last; taken++) {
        at[major] = from.at[major] + taken;
        plot(lines, at, interpolate(from.fragment, to.fragment, taken, steps, lines->parallel));
        error += 2 * rise;
        if (error >= 2 * steps) {
            error -= 2 * steps;
            at[minor] += heading;
        }
    }
}
