/* Writes the benchmark's generated inputs into the current folder.
 *
 * Usage: generate noise                 noise.json and its textures
 *        generate furniture SPRITES     sprite.png; the keys of "furnished", to standard output
 *        generate torus RINGS SIDES     an OBJ of 2 * RINGS * SIDES triangles, to standard output
 *        generate leaves COUNT          leaf.png; an OBJ of that many squares in a bush, to standard output
 *        generate dump FRAMES           a VCD of VGA, of 24 MB a frame, to standard output
 */
#include "level.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool write_texture(int kind)
{
    static uint8_t rgb[NOISE_SIZE * NOISE_SIZE * 3];
    for (int i = 0; i < (int)sizeof rgb; i++)
        rgb[i] = (uint8_t)(noise_texel(kind, i / 3 % NOISE_SIZE, i / 3 / NOISE_SIZE) >> i % 3 * 8);
    char name[32];
    snprintf(name, sizeof name, "noise%d.png", kind);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = NOISE_SIZE, .height = NOISE_SIZE, .format = PNG_FORMAT_RGB};
    return png_image_write_to_file(&image, name, 0, rgb, 0, NULL);
}

static bool write_noise_level(void)
{
    for (int kind = 0; kind < KINDS; kind++)
        if (!write_texture(kind))
            return false;
    FILE *file = fopen("noise.json", "w");
    if (!file)
        return false;
    fputs("{\"size\": [1920, 1080], \"level\": {\"rows\": [", file);
    for (int z = 0; z < MAP; z++) {
        fputs(z ? "\",\n\"" : "\n\"", file);
        for (int x = 0; x < MAP; x++)
            fputc('0' + cell_at(true, x, z), file);
    }
    fputs("\"],\n\"walls\": {", file);
    for (int kind = 0; kind < WALL_KINDS; kind++)
        fprintf(file, "%s\"%d\": {\"texture\": \"noise%d.png\"}", kind ? ", " : "", kind + 1, kind);
    fprintf(file,
            "},\n\"floor\": {\"texture\": \"noise%d.png\"}, \"ceiling\": {\"texture\": \"noise%d.png\"}},\n",
            FLOOR_KIND, CEILING_KIND);
    const double degrees = 180 / M_PI, yaw = FIRST_HEADING * degrees;
    fprintf(file, "\"camera\": {\"position\": [%g, 0.5, %g], \"fov\": %g,\n", EYE_X, EYE_Z,
            2 * atan(TAN_HALF_FOV) * degrees);
    fprintf(file, "\"keyframes\": [{\"frame\": 0, \"yaw\": %g}, {\"frame\": 63, \"yaw\": %g}]}}\n", yaw,
            yaw + 360.0 * 63 / 64);
    return fclose(file) == 0;
}

static bool print_furniture(int sprites)
{
    printf("{\"fog\": {\"color\": \"#%06x\", \"start\": %g, \"end\": %g},\n\"level\": {\"doors\": [",
           __builtin_bswap32(FOG_COLOR) >> 8, FOG_START, FOG_END);
    for (int i = 0; i < DOORS; i++)
        printf("%s{\"cell\": [%d, %d], \"open\": %g, \"material\": {\"texture\": \"brick%d.png\"}}\n",
               i ? "," : "", DOOR_LIST[i].x, DOOR_LIST[i].z, DOOR_LIST[i].open, DOOR_KIND + 1);
    printf("]}, \"sprites\": [");
    for (int i = 0; i < sprites; i++)
        printf("%s{\"texture\": \"sprite.png\", \"position\": [%g, 0, %g], \"size\": [%g, %g]}\n",
               i ? "," : "", sprite_coordinate(i, 0), sprite_coordinate(i, 1), SPRITE_WIDTH, SPRITE_HEIGHT);
    puts("]}");
    static uint32_t texels[BRICK_SIZE * BRICK_SIZE];
    for (int i = 0; i < BRICK_SIZE * BRICK_SIZE; i++)
        texels[i] = sprite_texel(i % BRICK_SIZE, i / BRICK_SIZE);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = BRICK_SIZE, .height = BRICK_SIZE, .format = PNG_FORMAT_RGBA};
    return png_image_write_to_file(&image, "sprite.png", 0, texels, 0, NULL);
}

/* Tilted so that several sides show, and wide enough to cover most of the bunny's camera's picture. */
static void print_torus(int rings, int sides)
{
    const double tilt = 0.6;
    for (int i = 0; i < rings * sides; i++) {
        const double round = i / sides * 2 * M_PI / rings, tube = i % sides * 2 * M_PI / sides;
        const double radius = 0.65 + 0.4 * cos(tube), y = radius * sin(round), z = 0.4 * sin(tube);
        printf("v %f %f %f\n", 1.5 * radius * cos(round), cos(tilt) * y - sin(tilt) * z,
               sin(tilt) * y + cos(tilt) * z);
    }
    for (int i = 0; i < rings * sides; i++) {
        const int ring = i / sides * sides + 1, next_ring = (i / sides + 1) % rings * sides + 1;
        const int side = i % sides, next_side = (side + 1) % sides;
        printf("f %d %d %d\n", ring + side, next_ring + side, next_ring + next_side);
        printf("f %d %d %d\n", ring + side, next_ring + next_side, ring + next_side);
    }
}

/* From -1 to 1. */
static double scattered(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) * 0x1p-23 - 1;
}

static void print_leaf(int number)
{
    double at[3], sides[2][3];
    do {
        for (int axis = 0; axis < 3; axis++)
            at[axis] = scattered();
    } while (at[0] * at[0] + at[1] * at[1] + at[2] * at[2] > 1);
    const double turn = M_PI * scattered(), tilt = scattered(), size = 0.09;
    memcpy(sides,
           (double[]){cos(turn), 0, sin(turn), sin(turn) * cos(tilt), sin(tilt), -cos(turn) * cos(tilt)},
           sizeof sides);
    for (int corner = 0; corner < 4; corner++) {
        const double u = (corner + 1) & 2 ? size : -size, v = corner & 2 ? size : -size;
        printf("v %f %f %f\n", 1.5 * at[0] + u * sides[0][0] + v * sides[1][0],
               0.85 * at[1] + v * sides[1][1], at[2] + u * sides[0][2] + v * sides[1][2]);
    }
    printf("f %d/1 %d/2 %d/3 %d/4\n", 4 * number + 1, 4 * number + 2, 4 * number + 3, 4 * number + 4);
}

/* A leaf with a toothed edge covers about half of its texture. */
static bool print_leaves(int count)
{
    enum { SIDE = 128 };
    puts("vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1");
    for (int i = 0; i < count; i++)
        print_leaf(i);
    static uint32_t texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = abs(i % SIDE - SIDE / 2), y = i / SIDE;
        const bool solid = x < sin(M_PI * y / SIDE) * (46 + y % 12), vein = x < 2 || (x + y) % 12 == 0;
        texels[i] = (solid ? 0xff000000 : 0) | (vein ? 0x50c090 : 0x309040 + (x << 8));
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_RGBA};
    return png_image_write_to_file(&image, "leaf.png", 0, texels, 0, NULL);
}

static void print_dump(int frames)
{
    puts("$scope module vga $end $var reg 1 ! clk $end $var wire 1 h hs $end $var wire 1 v vs $end\n"
         "$var wire 24 c rgb [23:0] $end $upscope $end $enddefinitions $end");
    for (long long clock = 0; clock < 800LL * 525 * frames; clock++) {
        const int x = (int)(clock % 800), y = (int)(clock / 800 % 525);
        const int rgb = x < 640 && y < 480 ? x * y + (int)(clock / 420000) : 0;
        char bits[25] = "";
        for (int i = 0; i < 24; i++)
            bits[i] = (char)('0' + (rgb >> (23 - i) & 1));
        printf("#%lld0 1! %dh %dv b%s c\n#%lld5 0!\n", clock, x < 656 || x >= 752, y < 490 || y >= 492, bits,
               clock);
    }
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "noise") == 0)
        return write_noise_level() ? 0 : (perror("generate"), 1);
    if (argc == 3 && strcmp(argv[1], "furniture") == 0)
        return print_furniture(atoi(argv[2])) ? 0 : (perror("generate"), 1);
    if (argc == 3 && strcmp(argv[1], "leaves") == 0)
        return print_leaves(atoi(argv[2])) ? 0 : (perror("generate"), 1);
    if (argc == 3 && strcmp(argv[1], "dump") == 0)
        return print_dump(atoi(argv[2])), 0;
    if (argc != 4 || strcmp(argv[1], "torus") != 0)
        return fputs("usage: generate noise | furniture SPRITES | torus RINGS SIDES | leaves COUNT | dump "
                     "FRAMES\n",
                     stderr),
               2;
    print_torus(atoi(argv[2]), atoi(argv[3]));
    return 0;
}
