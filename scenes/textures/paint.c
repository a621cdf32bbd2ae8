#include "paint.h"

#include <math.h>

color rgb(uint32_t hex)
{
    return (color){hex >> 16, hex >> 8 & 0xff, hex & 0xff};
}

static double blend(double from, double to, double amount)
{
    return from + (to - from) * amount;
}

color mix(color from, color to, double amount)
{
    return (color){blend(from.red, to.red, amount), blend(from.green, to.green, amount),
                   blend(from.blue, to.blue, amount)};
}

color shade(color base, double brightness)
{
    return (color){base.red * brightness, base.green * brightness, base.blue * brightness};
}

double fraction(double value)
{
    return value - floor(value);
}

double ramp(double from, double to, double value)
{
    const double along = fmin(fmax((value - from) / (to - from), 0), 1);
    return along * along * (3 - 2 * along);
}

int wrap(int index, int count)
{
    return (index % count + count) % count;
}

double chance(int seed, int column, int row)
{
    uint32_t bits =
        (uint32_t)seed * 0x9e3779b1u + (uint32_t)column * 0x85ebca6bu + (uint32_t)row * 0xc2b2ae35u;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (bits ^ bits >> 16) / 4294967296.0;
}

double noise(int seed, point at, int across, int down)
{
    const double x = at.u * across, y = at.v * down;
    const int left = wrap((int)floor(x), across), right = wrap(left + 1, across);
    const int top = wrap((int)floor(y), down), bottom = wrap(top + 1, down);
    const double rightward = ramp(0, 1, fraction(x));
    return blend(blend(chance(seed, left, top), chance(seed, right, top), rightward),
                 blend(chance(seed, left, bottom), chance(seed, right, bottom), rightward),
                 ramp(0, 1, fraction(y)));
}

double clouds(int seed, point at, int across, int down)
{
    return 0.5 * noise(seed, at, across, down) + 0.3 * noise(seed + 101, at, 2 * across, 2 * down) +
           0.2 * noise(seed + 202, at, 4 * across, 4 * down);
}

double disc_depth(point at, point center, double radius)
{
    const double du = at.u - center.u, dv = at.v - center.v;
    return radius - sqrt(du * du + dv * dv);
}

double box_depth(point at, point top_left, point bottom_right)
{
    return fmin(fmin(at.u - top_left.u, bottom_right.u - at.u),
                fmin(at.v - top_left.v, bottom_right.v - at.v));
}

color cast_shadow(color wall, double depth, double reach)
{
    return shade(wall, 1 - 0.55 * ramp(-reach, reach / 4, depth));
}

double bar_light(double across)
{
    return 1.25 - 1.5 * (across - 0.3) * (across - 0.3);
}
