/* Things that hang on, or are set into, the hall's walls. */
#include "painters.h"

#include <math.h>

enum { CRIMSON = 0xa0222a, GOLD = 0xe0b44e, LEAD = 0x1c1b22, FLAME = 0xff9a30 };

static double banner_depth(point at)
{
    const double aside = fabs(at.u - 0.5);
    return fmin(fmin(0.22 - aside, at.v - 0.09), (0.88 - 0.7 * aside - at.v) * 0.82);
}

/* A tower with battlements, a gate and an arrow slit. */
static int in_emblem(point at)
{
    const double aside = fabs(at.u - 0.5);
    const point folded = {aside, at.v};
    const int battlement = aside < 0.11 && at.v > 0.26 && at.v < 0.37;
    const int crenel = aside > 0.022 && aside < 0.064 && at.v < 0.305;
    const int shaft = at.v >= 0.37 && at.v < 0.62 && aside < (at.v > 0.585 ? 0.11 : 0.08);
    const int gate = disc_depth((point){aside, fmin(at.v, 0.54)}, (point){0, 0.54}, 0.034) > 0;
    const int slit = box_depth(folded, (point){-1, 0.395}, (point){0.012, 0.46}) > 0;
    return (battlement && !crenel) || (shaft && !gate && !slit);
}

color paint_banner(point at)
{
    const double depth = banner_depth(at);
    if (depth > 0) {
        const int gilded = (depth > 0.018 && depth < 0.036) || in_emblem(at);
        const double folds = noise(1, (point){at.u + 0.12 * at.v * (0.5 - at.u), at.v}, 18, 1);
        return shade(rgb(gilded ? GOLD : CRIMSON), 0.66 + 0.42 * folds + 0.08 * noise(2, at, 128, 64));
    }
    const point folded = {fabs(at.u - 0.5), at.v};
    if (disc_depth(folded, (point){0.29, 0.11}, 0.024) > 0)
        return shade(rgb(GOLD), 0.8 * bar_light((at.v - 0.086) / 0.048));
    const double rod_depth = box_depth(folded, (point){-1, 0.097}, (point){0.29, 0.123});
    if (rod_depth > 0)
        return shade(rgb(0x5c3a22), bar_light((at.v - 0.097) / 0.026));
    const double shadow_depth = fmax(banner_depth((point){at.u - 0.012, at.v - 0.016}), rod_depth);
    return cast_shadow(paint_stone(at), shadow_depth, 0.03);
}

static color rosette(point at, point center, double depth)
{
    const point folded = {fmax(fabs(at.u - center.u), fabs(at.v - center.v)),
                          fmin(fabs(at.u - center.u), fabs(at.v - center.v))};
    const double heart = disc_depth(at, center, 0.032), petal = disc_depth(folded, (point){0.066, 0}, 0.046);
    const double lead = 0.0045;
    if (heart > lead)
        return rgb(0xfff0b0);
    if (depth < 2 * lead || heart > -lead || fabs(petal) < lead)
        return rgb(LEAD);
    return rgb(petal > 0 ? 0xe83c3c : 0xf4c044);
}

static color diamond_panes(point at)
{
    static const uint32_t tints[] = {0x3470d8, 0x58a4ec, 0x2c54b8, 0x84ccf0, 0x44b4a4};
    const double rising = 12 * (at.u - 0.5) + 8 * at.v, falling = 12 * (at.u - 0.5) - 8 * at.v;
    if (fabs(fraction(rising) - 0.5) > 0.43 || fabs(fraction(falling) - 0.5) > 0.43)
        return rgb(LEAD);
    return rgb(tints[(int)(5 * chance(3, (int)floor(rising), (int)floor(falling)))]);
}

static color stained_glass(point at, double depth)
{
    const point center = {0.5, 0.42};
    const double rosette_depth = disc_depth(at, center, 0.128);
    if (depth < 0.008 || fabs(depth - 0.04) < 0.005)
        return rgb(LEAD);
    if (depth < 0.04)
        return rgb(fraction(at.v * 10) < 0.1 ? LEAD : (int)(at.v * 10) % 2 ? 0xf0b040 : 0xd8443c);
    return rosette_depth > 0 ? rosette(at, center, rosette_depth) : diamond_panes(at);
}

color paint_window(point at)
{
    /* A pointed arch is two arcs, each centred beyond the middle. */
    const point arch = {0.5, 0.42}, folded = {fabs(at.u - 0.5), fmin(at.v, arch.v)};
    const double sill = 0.8, sill_height = 0.05;
    const double depth = disc_depth(folded, (point){-0.12, arch.v}, 0.32);
    const double sill_depth = box_depth(at, (point){0.2, sill}, (point){0.8, sill + sill_height});
    if (sill_depth > 0)
        return shade(rgb(0xb8aa90),
                     bar_light((at.v - sill) / sill_height) * (0.75 + 0.3 * clouds(4, at, 12, 12)));
    if (at.v > sill)
        return cast_shadow(paint_stone(at), sill_depth + 0.01, 0.04);
    if (depth < 0)
        return frame_with_stone(paint_stone(at), at, depth, arch);
    return shade(stained_glass(at, fmin(depth, sill - at.v)), 0.85 + 0.35 * clouds(5, at, 12, 8));
}

/* Above 0 inside the flame, rising to about 1 in its core. */
static double flame_heat(point at)
{
    const double rise = (0.43 - at.v) / 0.24;
    if (rise < 0 || rise > 1)
        return 0;
    const double sway = 0.07 * rise * (noise(6, at, 20, 14) - 0.5);
    const double half_width = 0.125 * sqrt(rise + 0.04) * (1 - rise);
    return (half_width - fabs(at.u - 0.5 + sway)) / 0.045;
}

static double sconce_half_width(double v)
{
    if (v < 0.42 || v > 0.7)
        return 0;
    if (v < 0.48)
        return 0.048 - 0.4 * (v - 0.42);
    return fabs(v - 0.58) < 0.016 ? 0.036 : 0.018 - 0.03 * (v - 0.48);
}

color paint_torch(point at)
{
    const double half_width = sconce_half_width(at.v), aside = at.u - 0.5;
    if (fabs(aside) < half_width)
        return shade(rgb(half_width > 0.02 ? 0x38343a : 0x5c3a22), bar_light(0.5 + aside / (2 * half_width)));

    /* The glow dies out before the edges, so that the wall still meets plain brick without a seam. */
    const double glow = ramp(0, 0.5, disc_depth(at, (point){0.5, 0.38}, 0.48));
    const double shadow_depth = box_depth(at, (point){0.485, 0.48}, (point){0.53, 0.73});
    const color wall = cast_shadow(paint_brick(at), shadow_depth, 0.04);
    const color lit = mix(shade(wall, 1 + 0.55 * glow), rgb(0xffb858), 0.45 * glow * glow);
    const double heat = flame_heat(at);
    const color fire =
        mix(mix(rgb(0xf05010), rgb(FLAME), ramp(0.1, 0.4, heat)), rgb(0xfffad0), ramp(0.3, 0.9, heat));
    return mix(lit, fire, ramp(0, 0.12, heat));
}
