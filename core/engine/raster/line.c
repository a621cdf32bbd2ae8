#include "core/engine/raster/line.h"

#include "core/base/numbers.h"

#include <stdlib.h>

rc_color rc_color_between(rc_color from, rc_color to, int32_t share)
{
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color_channel(from, i) * (uint32_t)(65536 - share) +
                  rc_color_channel(to, i) * (uint32_t)share + 32768) >>
                 16 << 8 * i;
    return color;
}

/* Nearness is linear on the screen, and colour is linear once it is weighted by nearness. */
static rc_dot dot_between(rc_dot from, rc_dot to, int64_t taken, int64_t steps)
{
    const int64_t towards = to.nearness * taken, sum = from.nearness * (steps - taken) + towards;
    return (rc_dot){(int32_t)(sum / steps),
                    from.color == to.color
                        ? from.color
                        : rc_color_between(from.color, to.color, (int32_t)((towards << 16) / sum))};
}

static void plot(const rc_dots *dots, const int at[2], rc_dot dot)
{
    const int left = at[0] - dots->thickness / 2, top = at[1] - dots->thickness / 2;
    for (int y = RC_MAX(top, 0); y < RC_MIN(top + dots->thickness, dots->height); y++)
        for (int x = RC_MAX(left, 0); x < RC_MIN(left + dots->thickness, dots->width); x++) {
            rc_dot *held = &dots->pixels[y * dots->width + x];
            *held = dot.nearness > held->nearness ? dot : *held;
        }
}

void rc_line_draw(const rc_dots *dots, rc_line_end from, rc_line_end to)
{
    const int major = abs(to.at[1] - from.at[1]) > abs(to.at[0] - from.at[0]), minor = !major;
    /* Ties are settled one way only if the line always runs the same way. */
    if (from.at[major] > to.at[major] ||
        (from.at[major] == to.at[major] && from.dot.nearness < to.dot.nearness)) {
        const rc_line_end first = to;
        to = from;
        from = first;
    }
    const int size[2] = {dots->width, dots->height}, heading = to.at[minor] < from.at[minor] ? -1 : 1;
    const int length = to.at[major] - from.at[major], steps = RC_MAX(length, 1),
              rise = abs(to.at[minor] - from.at[minor]);
    const int first = RC_MAX(0, -from.at[major]), last = RC_MIN(length, size[major] - 1 - from.at[major]);

    /* The error term starts as it would be after the steps that are skipped. */
    const int64_t skipped = (int64_t)2 * rise * first + steps;
    int error = (int)(skipped % (2 * steps)), at[2];
    at[minor] = from.at[minor] + heading * (int)(skipped / (2 * steps));
    for (int taken = first; taken <= last; taken++) {
        at[major] = from.at[major] + taken;
        plot(dots, at, dot_between(from.dot, to.dot, taken, steps));
        error += 2 * rise;
        if (error >= 2 * steps) {
            error -= 2 * steps;
            at[minor] += heading;
        }
    }
}
