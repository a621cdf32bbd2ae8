/* Grass, bark, and a sprig of leaves with holes between them. */
#include "painters.h"

#include <math.h>

color paint_grass(point at)
{
    const color patches = mix(rgb(0x4f7a2c), rgb(0x86a842), ramp(0.25, 0.75, clouds(71, at, 4, 4)));
    return shade(patches, 0.62 + 0.4 * noise(72, at, 110, 70) + 0.3 * noise(73, at, 50, 120));
}

color paint_bark(point at)
{
    const double furrow = ramp(0.3, 0.6, clouds(74, at, 3, 14));
    return shade(mix(rgb(0x43301f), rgb(0x8a6f52), furrow), 0.85 + 0.3 * noise(75, at, 24, 60));
}

/* A pointed leaf from `base` to `tip`, with a midrib and slanting veins. */
static bool paint_leaf(int seed, point base, point tip, point at, color *out)
{
    const double du = tip.u - base.u, dv = tip.v - base.v, square = du * du + dv * dv;
    const double along = ((at.u - base.u) * du + (at.v - base.v) * dv) / square;
    const double aside = ((at.u - base.u) * dv - (at.v - base.v) * du) / square;
    if (along < 0 || along > 1 || fabs(aside) > 0.52 * sqrt(along) * (1 - along))
        return false;
    const color blade = mix(rgb(0x3f7d2a), rgb(0xa6c440), 0.7 * chance(76, seed, 0) + 0.3 * along);
    const double vein =
        fmax(ramp(0.022, 0.006, fabs(aside)), 0.5 * ramp(0.2, 0, fraction(6 * (along - fabs(aside)))));
    *out = mix(shade(blade, aside > 0 ? 1.05 : 0.88), rgb(0xc8dc78), 0.6 * vein);
    return true;
}

bool paint_sprig(point at, color *out)
{
    enum { PAIRS = 4 };
    if (paint_leaf(0, (point){0.5, 0.34}, (point){0.52, 0.01}, at, out))
        return true;
    for (int i = 0; i < 2 * PAIRS; i++) {
        const double side = i % 2 ? 1 : -1, v = 0.36 + 0.55 * i / (2 * PAIRS - 1);
        const double reach = 0.28 + 0.16 * ramp(0.3, 0.7, v) + 0.04 * chance(77, i, 0);
        if (paint_leaf(1 + i, (point){0.5, v}, (point){0.5 + side * reach, v - 0.26 + 0.02 * i}, at, out))
            return true;
    }
    *out = rgb(0x5c4a28);
    return at.v > 0.3 && fabs(at.u - 0.5) < 0.004 + 0.008 * at.v;
}
