/* Things made of boards. */
#include "painters.h"

#include <math.h>

enum { OAK = 0x8a5a30, WALNUT = 0x5c3a22, PINE = 0xb88848, IRON = 0x45464c, GILT = 0xd8ac4c };

static point transpose(point at)
{
    return (point){at.v, at.u};
}

/* The grain runs down; each seed is another board. */
static color wood(uint32_t species, int seed, point at)
{
    const double ring = fraction(7 * noise(seed, at, 9, 2));
    const double figure = fabs(2 * ring - 1);
    const double fibre = noise(seed + 1, at, 96, 5);
    return shade(rgb(species), 0.66 + 0.2 * chance(seed, 0, 0) + 0.2 * figure + 0.24 * fibre);
}

static color planks(uint32_t species, int count, point at)
{
    const double across = fraction(at.u * count);
    const double light = 1 + 0.14 * ramp(0.25, 0.05, across) - 0.6 * ramp(0.78, 0.98, across);
    return shade(wood(species, 10 + 2 * (int)floor(at.u * count), at), light);
}

static color add_stud(color surface, point at, point center, double radius)
{
    const double depth = disc_depth(at, center, radius);
    if (depth < 0)
        return cast_shadow(surface, disc_depth(at, (point){center.u + 0.004, center.v + 0.006}, radius),
                           0.008);
    return shade(rgb(IRON), 1.7 + (center.u - at.u + center.v - at.v) / radius);
}

/* One book of a row; `at.v` runs from the shelf above (0) to the one that it stands on (1). */
static color book(int shelf, point at)
{
    static const uint32_t leathers[] = {0x8c2a26, 0x2c4670, 0x35603c, 0xa07a44, 0x5a2c48, 0x6c4226, 0xb8a680};
    int index = 0;
    double left = 0, width = 0;
    do {
        left += width;
        width = (4 + floor(4 * chance(20, ++index, shelf))) / 128;
    } while (left + width <= at.u);

    const double top = 0.12 + 0.26 * chance(21, index, shelf);
    if (at.v < top || chance(22, index, shelf) < 0.07)
        return shade(rgb(0x24170f), 0.5 + at.v);

    const double down = (at.v - top) / (1 - top), across = (at.u - left) / width;
    const double binding = chance(23, index, shelf);
    color spine = rgb(leathers[(int)(7 * chance(24, index, shelf))]);
    if (binding < 0.7 && (fabs(down - 0.14) < 0.03 || fabs(down - 0.86) < 0.03))
        spine = mix(spine, rgb(GILT), 0.8);
    if (binding > 0.45 && fabs(down - 0.38) < 0.09 && fabs(across - 0.5) < 0.3)
        spine = mix(spine, rgb(0xdccca0), 0.7);
    const double under_shelf = 0.55 + 0.4 * ramp(0.05, 0.6, at.v);
    return shade(spine, under_shelf * bar_light(across) * (0.88 + 0.16 * noise(25, at, 64, 9)));
}

color paint_bookshelf(point at)
{
    const double post = 6.0 / 128, top = 10.0 / 128, pitch = 27.0 / 128, board = 4.0 / 27;
    const double rows_down = (at.v - top) / pitch, down = fraction(rows_down);
    if (at.v < top)
        return shade(wood(OAK, 30, transpose(at)), 0.85 * bar_light(fraction(2 * at.v / top)));
    if (at.u < post || at.u > 1 - post)
        return shade(wood(OAK, 32, at), 0.8 * bar_light(fraction(at.u + post) / (2 * post)));
    if (rows_down >= 4)
        return shade(wood(WALNUT, 34, transpose(at)), bar_light(down * 2.7));
    if (down > 1 - board)
        return shade(wood(OAK, 36, transpose(at)), bar_light((down - 1 + board) / board));

    const color books = book((int)rows_down, (point){at.u - post, down / (1 - board)});
    return cast_shadow(books, post - fmin(at.u, 1 - at.u), 0.04);
}

static color add_strap(color door, point at, double middle)
{
    const double half = 0.024, depth = half - fabs(at.v - middle);
    if (depth < 0)
        return cast_shadow(door, half - fabs(at.v - middle - 0.008), 0.014);
    const double light =
        bar_light((at.v - middle + half) / (2 * half)) * (0.7 + 0.5 * clouds(40, at, 16, 16));
    const point rivet = {(floor(at.u * 12) + 0.5) / 12, middle};
    return add_stud(shade(rgb(IRON), light), at, rivet, 0.012);
}

static color add_ring_handle(color door, point at, point mount)
{
    const double radius = 0.04, half = 0.009;
    const point center = {mount.u, mount.v + radius};
    const double depth = half - fabs(disc_depth(at, center, radius));
    const color ring = shade(rgb(GILT), 0.7 + 5 * (center.u - at.u + center.v - at.v));
    return add_stud(depth > 0 ? ring : cast_shadow(door, depth, 0.014), at, mount, 0.018);
}

color paint_door(point at)
{
    const point arch = {0.5, 0.42};
    const double depth = disc_depth((point){at.u, fmin(at.v, arch.v)}, arch, 0.28);
    if (depth < 0)
        return frame_with_stone(paint_stone(at), at, depth, arch);

    color door = planks(OAK, 12, at);
    door = add_strap(add_strap(door, at, 0.39), at, 0.83);
    door = add_ring_handle(door, at, (point){0.665, 0.57});
    return cast_shadow(door, -depth, 0.06);
}

/* Fills its cell, in an iron frame, with a barred hatch. The handle is on the edge that leads. */
color paint_sliding_door(point at)
{
    const double frame = 0.045, inward = box_depth(at, (point){0, 0}, (point){1, 1});
    const double hatch = box_depth(at, (point){0.36, 0.27}, (point){0.64, 0.47});
    const color iron = shade(rgb(IRON), 0.9 + 0.6 * clouds(44, at, 16, 16));
    if (inward < frame) {
        const point rivet = {(floor(at.u * 11) + 0.5) / 11, at.v < 0.5 ? frame / 2 : 1 - frame / 2};
        return add_stud(shade(iron, bar_light(inward / frame)), at, rivet, 0.012);
    }
    if (hatch > 0) {
        const double bar = fraction((at.u - 0.36) / 0.056 + 0.15) / 0.3;
        return bar < 1 ? shade(iron, 1.3 * bar_light(bar))
                       : mix(rgb(0x100a08), rgb(0x8a4414), ramp(0.27, 0.6, at.v));
    }
    if (hatch > -0.028)
        return shade(iron, bar_light(-hatch / 0.028));
    color door = add_strap(add_strap(planks(PINE, 8, at), at, 0.17), at, 0.8);
    door = add_ring_handle(door, at, (point){0.15, 0.5});
    return cast_shadow(cast_shadow(door, hatch + 0.028, 0.02), frame - inward, 0.04);
}

/* Stone, with the slot that a door slides into between two timbers. */
color paint_doorpost(point at)
{
    const double aside = fabs(at.u - 0.5), slot = 0.012, timber = 0.1;
    if (aside < slot)
        return rgb(0x14100c);
    if (aside > timber)
        return cast_shadow(paint_stone(at), timber - aside, 0.04);
    const color post = shade(wood(OAK, 46, at), 0.9 * bar_light((aside - slot) / (timber - slot)));
    return add_stud(post, (point){aside, fraction(at.v * 5) / 5}, (point){0.056, 0.1}, 0.013);
}

/* Boards on two joists, under one main beam. */
color paint_beams(point at)
{
    const double beam = 0.1, joist = 0.04;
    const double from_beam = fraction(at.u + 0.5) - 0.5, from_joist = (fraction(2 * at.v) - 0.5) / 2;
    const double beam_depth = beam - fabs(from_beam), joist_depth = joist - fabs(from_joist);
    if (beam_depth > 0) {
        const color timber = shade(wood(WALNUT, 50, at), 0.9 * bar_light(0.5 + from_beam / (2 * beam)));
        return add_stud(timber, (point){from_beam, from_joist}, (point){0, 0}, 0.018);
    }
    const color above =
        joist_depth > 0 ? shade(wood(WALNUT, 52, transpose(at)), bar_light(0.5 + from_joist / (2 * joist)))
                        : cast_shadow(shade(planks(OAK, 8, at), 0.85), joist_depth, 0.06);
    return cast_shadow(above, beam_depth, 0.1);
}

color paint_small_crate(point at)
{
    const double texel = 1.0 / 32, rail = 4 * texel;
    const double inward = box_depth(at, (point){0, 0}, (point){1, 1});
    const double from_brace = at.u + at.v - 1;
    const int faces_light = from_brace < 0;
    if (inward < texel)
        return shade(rgb(PINE), faces_light ? 1.15 : 0.45);
    if (inward < rail) {
        const point folded = {fmin(at.u, 1 - at.u), fmin(at.v, 1 - at.v)};
        if (disc_depth(folded, (point){2.5 * texel, 2.5 * texel}, 0.7 * texel) > 0)
            return rgb(IRON);
        return wood(PINE, 60, folded.v < rail ? transpose(at) : at);
    }
    const double brace_depth = 3.5 * texel - fabs(from_brace);
    if (brace_depth > 0)
        return shade(wood(PINE, 62, (point){from_brace, at.u}),
                     bar_light(0.5 + from_brace / (7 * texel)) * 0.85);
    return cast_shadow(planks(OAK, 8, at), fmax(brace_depth, rail - inward), 2 * texel);
}
