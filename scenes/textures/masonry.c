/* Stone and brick: a bond cuts the wall into blocks, whose relief is then lit from the top left. */
#include "painters.h"

#include <math.h>

typedef struct block {
    int column, row;
    double depth; /* distance to the middle of the nearest joint */
} block;

typedef struct masonry masonry;
struct masonry {
    block (*bond)(const masonry *wall, point at);
    int seed, columns, rows;
    double irregularity; /* how far joints stray, in blocks */
    double joint, bevel; /* widths, as parts of the texture */
    double wear;         /* 0 is sawn, 1 is weathered */
    uint32_t dark, light, mortar;
};

static double joint_position(const masonry *wall, int column, int row)
{
    const double stray = chance(wall->seed, wrap(column, wall->columns), row) - 0.5;
    return (column + 0.5 * (row % 2) + wall->irregularity * stray) / wall->columns;
}

static block running_bond(const masonry *wall, point at)
{
    const int row = wrap((int)floor(at.v * wall->rows), wall->rows);
    int column = -2;
    while (joint_position(wall, column + 1, row) <= at.u)
        column++;

    const double down = fraction(at.v * wall->rows);
    const double to_bed = fmin(down, 1 - down) / wall->rows;
    const double to_end =
        fmin(at.u - joint_position(wall, column, row), joint_position(wall, column + 1, row) - at.u);
    const double corner = wall->joint + wall->bevel * wall->wear;
    const double depth = to_bed < corner && to_end < corner
                             ? disc_depth((point){to_end, to_bed}, (point){corner, corner}, corner)
                             : fmin(to_bed, to_end);
    return (block){wrap(column, wall->columns), row, depth};
}

/* Each stone is the ground nearest to one scattered point. */
static block rubble_bond(const masonry *wall, point at)
{
    const int home_column = (int)floor(at.u * wall->columns), home_row = (int)floor(at.v * wall->rows);
    double nearest = 1, second = 1;
    block found = {0};
    for (int j = home_row - 2; j <= home_row + 2; j++) {
        for (int i = home_column - 2; i <= home_column + 2; i++) {
            const int column = wrap(i, wall->columns), row = wrap(j, wall->rows);
            const point center = {
                (i + 0.5 * (row % 2) + wall->irregularity * chance(wall->seed, column, row)) / wall->columns,
                (j + wall->irregularity * chance(wall->seed + 1, column, row)) / wall->rows};
            const double distance = -disc_depth(at, center, 0);
            second = fmin(second, fmax(distance, nearest));
            if (distance < nearest) {
                nearest = distance;
                found = (block){column, row, 0};
            }
        }
    }
    found.depth = (second - nearest) / 2;
    return found;
}

static block chipped_block(const masonry *wall, point at)
{
    block found = wall->bond(wall, at);
    found.depth -= wall->joint / 2 + 0.016 * wall->wear * (clouds(wall->seed + 2, at, 12, 12) - 0.45);
    return found;
}

static double relief(const masonry *wall, point at)
{
    const block found = chipped_block(wall, at);
    const int face = wall->seed + 7 * found.column + 61 * found.row;
    const double rise = ramp(-wall->bevel / 2, wall->bevel, found.depth);
    return rise * (wall->bevel + 0.03 * wall->wear * clouds(face, at, 9, 11));
}

static color lay(const masonry *wall, point at)
{
    const block found = chipped_block(wall, at);
    const double grit = noise(wall->seed + 3, at, 96, 96) - 0.5;
    if (found.depth < 0)
        return shade(rgb(wall->mortar), 0.8 + 0.4 * noise(wall->seed, at, 16, 16) + 0.3 * grit);

    const double step = 1.0 / 256;
    const double slope = (relief(wall, (point){at.u + step / 2, at.v + step}) -
                          relief(wall, (point){at.u - step / 2, at.v - step})) /
                         (2 * step);
    const double hue =
        0.7 * chance(wall->seed + 4, found.column, found.row) + 0.6 * clouds(wall->seed + 5, at, 6, 8) - 0.15;
    const double firing = 0.9 + 0.2 * chance(wall->seed + 6, found.column, found.row);
    const double pits = ramp(0.84, 0.95, noise(wall->seed + 7, at, 56, 64)) * wall->wear;
    const color face = mix(rgb(wall->dark), rgb(wall->light), hue);
    return shade(face, firing + 0.34 * slope + 0.1 * grit - 0.16 * pits);
}

/* Moss climbs from the ground and takes the joints first. */
static color lay_with_moss(const masonry *wall, point at)
{
    const double in_joint = ramp(0.04, 0, chipped_block(wall, at).depth);
    const double growth =
        0.75 * clouds(41, at, 4, 3) + 0.15 * noise(42, at, 48, 40) + 0.13 * in_joint + 0.22 * at.v * at.v;
    const color damp = mix(lay(wall, at), rgb(0x3d4a30), 0.45 * ramp(0.42, 0.66, growth));
    const double tuft = 0.6 * noise(43, at, 56, 56) + 0.5 * noise(44, at, 10, 10) - 0.3 * in_joint;
    return mix(damp, mix(rgb(0x2f451e), rgb(0x7c9640), tuft), ramp(0.6, 0.66, growth));
}

/* clang-format off */
static const masonry
/*                 bond          seed cols rows stray joint     bevel  wear dark      light     mortar */
    STONE       = {running_bond, 11,  3,   6,   0.45, 1.0 / 80, 0.018, 0.8, 0x726e6e, 0xab9a7e, 0x3b3631},
    BRICK       = {running_bond, 23,  5,   12,  0.08, 1.0 / 72, 0.011, 0.5, 0x73342a, 0xb4623f, 0x54483e},
    FLAGSTONES  = {rubble_bond,  35,  3,   4,   0.75, 1.0 / 90, 0.016, 0.6, 0x4c4845, 0x7a6a56, 0x2e2924},
    LARGE_BRICK = {running_bond, 47,  4,   10,  0.06, 1.0 / 72, 0.010, 0.6, 0x843527, 0xc86c42, 0x8c8070},
    LARGE_SLATE = {running_bond, 59,  3,   4,   0.40, 1.0 / 72, 0.022, 1.0, 0x44587a, 0x869bb2, 0x222836},
    RUBBLE      = {rubble_bond,  71,  5,   6,   0.80, 1.0 / 80, 0.030, 1.0, 0x837a6c, 0xc4b08a, 0x3a3428},
    SMALL_BRICK = {running_bond, 83,  4,   8,   0.00, 1.0 / 40, 0.036, 0.1, 0x8a3a2a, 0xbe6840, 0x4a3a32},
    SMALL_SLATE = {running_bond, 95,  2,   4,   0.00, 1.0 / 40, 0.050, 0.4, 0x4a6088, 0x8098b4, 0x242c40},
    SMALL_STONE = {running_bond, 17,  2,   4,   0.50, 1.0 / 40, 0.050, 0.4, 0x85827a, 0xb8ac90, 0x3e3a30};
/* clang-format on */

/* Puts a 32x32 texture's samples on the middles of the joints, which are then one texel wide. */
static point align_to_joints(point at)
{
    return (point){at.u + 1.0 / 64, at.v + 1.0 / 64};
}

color paint_stone(point at)
{
    return lay(&STONE, at);
}

color paint_brick(point at)
{
    return lay(&BRICK, at);
}

color paint_mossy_stone(point at)
{
    return lay_with_moss(&STONE, at);
}

color paint_flagstones(point at)
{
    return lay(&FLAGSTONES, at);
}

color paint_large_brick(point at)
{
    return lay(&LARGE_BRICK, at);
}

color paint_large_slate(point at)
{
    return lay(&LARGE_SLATE, at);
}

color paint_large_rubble(point at)
{
    return lay_with_moss(&RUBBLE, at);
}

color paint_small_brick(point at)
{
    return lay(&SMALL_BRICK, align_to_joints(at));
}

color paint_small_slate(point at)
{
    return lay(&SMALL_SLATE, align_to_joints(at));
}

color paint_small_mossy_stone(point at)
{
    return lay_with_moss(&SMALL_STONE, align_to_joints(at));
}

color frame_with_stone(color wall, point at, double opening_depth, point arch_center)
{
    const double width = 0.07, outward = -opening_depth / width;
    if (outward > 1)
        return cast_shadow(wall, opening_depth + width, 0.025);

    /* Courses are level up the jambs, then fan out from the centre of the arch. */
    const double aside = fabs(at.u - arch_center.u), above = arch_center.v - at.v;
    const double course = above > 0 ? 3.5 * above / (above + aside) : 8 * above;
    const double in_joint = ramp(0.1, 0.03, fmin(fraction(course), 1 - fraction(course)));
    const double hue =
        0.5 * chance(5, (int)floor(course), at.u < arch_center.u) + 0.5 * clouds(6, at, 14, 14);
    const color stone = mix(rgb(0x8c8478), rgb(0xc8b898), hue);
    return mix(shade(stone, 0.85 * bar_light(1 - outward)), rgb(STONE.mortar), 0.8 * in_joint);
}
