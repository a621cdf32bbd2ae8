/* Writes the example models into the current folder: cc generate.c -lm && ./a.out */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double TURN = 6.283185307179586;

static void begin(const char *path, const char *description)
{
    if (!freopen(path, "w", stdout)) {
        perror(path);
        exit(1);
    }
    printf("# %s\n", description);
}

static void vertex(double x, double y, double z)
{
    printf("v %.4f %.4f %.4f\n", x, y, z);
}

/* Quads between `rows` + 1 rings of `around` vertices. Texture coordinates have one more a ring, for the
 * seam. */
static void skin(int rows, int around, int rings, double repeats_along, double repeats_around)
{
    for (int row = 0; row <= rows; row++)
        for (int i = 0; i <= around; i++)
            printf("vt %.4f %.4f\n", repeats_along * row / rows, repeats_around * i / around);
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < around; i++) {
            printf("f");
            for (int corner = 0; corner < 4; corner++) {
                const int r = row + corner / 2, c = i + (corner == 1 || corner == 2);
                printf(" %d/%d", r % rings * around + c % around + 1, r * (around + 1) + c + 1);
            }
            printf("\n");
        }
}

static void knot_point(double t, double out[3])
{
    const double radius = 0.62 + 0.26 * cos(3 * t);
    out[0] = radius * cos(2 * t);
    out[1] = radius * sin(2 * t);
    out[2] = 0.3 * sin(3 * t);
}

static void cross_unit(const double a[3], const double b[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    const double length = sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
    for (int i = 0; i < 3; i++)
        out[i] /= length;
}

static void knot(void)
{
    enum { RINGS = 120, AROUND = 14 };
    begin("knot.obj", "A trefoil knot.");
    for (int ring = 0; ring < RINGS; ring++) {
        double at[3], ahead[3], side[3], up[3];
        knot_point(TURN * ring / RINGS, at);
        knot_point(TURN * ring / RINGS + 1e-4, ahead);
        for (int i = 0; i < 3; i++)
            ahead[i] -= at[i];
        cross_unit(ahead, (double[]){0, 0, 1}, side);
        cross_unit(ahead, side, up);
        for (int i = 0; i < AROUND; i++) {
            const double c = 0.17 * cos(TURN * i / AROUND), s = 0.17 * sin(TURN * i / AROUND);
            vertex(at[0] + c * side[0] + s * up[0], at[1] + c * side[1] + s * up[1],
                   at[2] + c * side[2] + s * up[2]);
        }
    }
    skin(RINGS, AROUND, RINGS, 8, 1);
}

static void ball(void)
{
    enum { ROWS = 24, AROUND = 48 };
    begin("ball.obj", "A ball of radius 1.");
    for (int row = 0; row <= ROWS; row++)
        for (int i = 0; i < AROUND; i++) {
            const double down = TURN / 2 * (row + 0.01) / (ROWS + 0.02), turn = TURN * i / AROUND;
            vertex(sin(down) * cos(turn), cos(down), sin(down) * sin(turn));
        }
    skin(ROWS, AROUND, ROWS + 1, 2, 4);
}

/* Two fans of 16 and three bands of 32, each ring turned half a step from the last. */
static void gem(void)
{
    enum { RINGS = 4, AROUND = 16 };
    static const double PROFILE[RINGS][2] = {{0.5, 0.52}, {0.84, 0.34}, {1, 0.08}, {0.52, -0.5}};
    begin("gem.obj", "A cut gem of 128 triangles.");
    printf("mtllib gem.mtl\n");
    for (int ring = 0; ring < RINGS; ring++)
        for (int i = 0; i < AROUND; i++) {
            const double turn = TURN * (i + ring * 0.5) / AROUND;
            vertex(PROFILE[ring][0] * cos(turn), PROFILE[ring][1], PROFILE[ring][0] * sin(turn));
        }
    vertex(0, 0.56, 0);
    vertex(0, -1, 0);
    for (int band = -1; band < RINGS; band++)
        for (int half = 0; half < (band < 0 || band == RINGS - 1 ? 1 : 2); half++)
            for (int i = 0; i < AROUND; i++) {
                const int a = band * AROUND + i + 1, b = band * AROUND + (i + 1) % AROUND + 1;
                printf("usemtl %s\n", half ? "deep" : i % 2 ? "bright" : "pale");
                if (band < 0 || half)
                    printf("f %d %d %d\n", band < 0 ? RINGS * AROUND + 1 : b, b + AROUND, a + AROUND);
                else
                    printf("f %d %d %d\n", a, b, band == RINGS - 1 ? RINGS * AROUND + 2 : a + AROUND);
            }
}

/* Repeatable, from -1 to 1. */
static double jitter(void)
{
    static unsigned long state = 1;
    state = (state * 1103515245 + 12345) % 0x80000000;
    return (double)(state >> 8) / 0x400000 - 1;
}

static void trunk(void)
{
    enum { ROWS = 12, AROUND = 12 };
    begin("trunk.obj", "A tree's trunk, 3 high.");
    for (int row = 0; row <= ROWS; row++)
        for (int i = 0; i < AROUND; i++) {
            const double y = 3.0 * row * row / (ROWS * ROWS), turn = -TURN * i / AROUND;
            const double radius = 0.15 - 0.04 * y + 0.12 * exp(-5 * y) * (1 + 0.4 * cos(4 * turn));
            vertex(0.08 * sin(2 * y) + radius * cos(turn), y, radius * sin(turn));
        }
    skin(ROWS, AROUND, ROWS + 1, 2, 1);
}

/* Squares that grow outward from the trunk's top, spread evenly by the golden angle. */
static void crown(void)
{
    enum { SPRIGS = 170 };
    begin("crown.obj", "The crown for trunk.obj: squares that each take one picture of leaves.");
    printf("vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n");
    for (int i = 0; i < SPRIGS; i++) {
        const double height = 1 - 1.45 * (i + 0.5) / SPRIGS, ring = sqrt(1 - height * height),
                     turn = 2.39996 * i;
        const double outward[3] = {ring * cos(turn), 0.85 * height, ring * sin(turn)};
        const double distance = 0.8 + 0.4 * jitter();
        double along[3], facing[3], across[3];
        for (int axis = 0; axis < 3; axis++) {
            along[axis] = outward[axis] + 0.5 * jitter();
            facing[axis] = outward[axis] + (axis == 1) + 0.6 * jitter();
        }
        cross_unit(along, facing, across);
        cross_unit(facing, across, along);
        for (int corner = 0; corner < 4; corner++) {
            const double aside = corner == 1 || corner == 2 ? 0.36 : -0.36, up = corner < 2 ? 0 : 0.72;
            double at[3];
            for (int axis = 0; axis < 3; axis++)
                at[axis] = distance * outward[axis] + aside * across[axis] + up * along[axis];
            vertex(at[0], 2.4 + at[1], at[2]);
        }
        printf("f -4/1 -3/2 -2/3 -1/4\n");
    }
}

int main(void)
{
    knot();
    ball();
    gem();
    trunk();
    crown();
    return fclose(stdout) != 0;
}
