#include "core/scene/level/figure_textures.h"

#include "core/base/numbers.h"
#include "core/scene/level/generator.h"
#include "core/scene/level/wall_textures.h"

#include <string.h>

enum { HALF = 8, WIDTH = 2 * HALF, TRIM = RC_WALL_SHADES };

/* The shades of a wall's colours that a letter is painted in. */
typedef struct paint {
    int type, darkest, lightest;
} paint;

static const paint PAINTS[] = {
    ['b'] = {3, 1, 7},                          /* blue cloth */
    ['f'] = {1, 10, 10},                        /* the heart of a flame */
    ['F'] = {2, 9, 10},                         /* flame */
    ['g'] = {RC_CELL_RING, TRIM + 1, TRIM + 3}, /* gold */
    ['i'] = {RC_CELL_DOORPOST, TRIM, TRIM + 2}, /* iron */
    ['k'] = {RC_CELL_DOORPOST, 0, 1},           /* shadow */
    ['l'] = {4, 0, 7},                          /* leaves */
    ['m'] = {RC_CELL_PILLAR, 3, 10},            /* marble */
    ['r'] = {2, 3, 9},                          /* red */
    ['s'] = {RC_CELL_PILLAR, 0, 9},             /* steel */
    ['t'] = {5, 1, 9},                          /* turquoise glaze */
    ['w'] = {RC_CELL_DOORPOST, 2, 9},           /* wood */
};

/* The left half of each figure, side by side. */
// clang-format off
static const char *const FIGURES[RC_FIGURE_ROWS][RC_FIGURE_KINDS] = {
    {".......r", NULL      , NULL      , NULL      , NULL      },
    {"......rr", NULL      , NULL      , NULL      , NULL      },
    {"......rr", NULL      , NULL      , NULL      , NULL      },
    {"......ss", NULL      , NULL      , NULL      , NULL      },
    {".....sss", NULL      , NULL      , NULL      , NULL      },
    {".....sss", NULL      , NULL      , NULL      , NULL      },
    {".....kkk", NULL      , "......ll", NULL      , NULL      },
    {".....ssk", NULL      , "....llll", NULL      , NULL      },
    {".....ssk", NULL      , "...lllll", NULL      , NULL      },
    {"......ss", NULL      , "..llllll", ".......F", NULL      },
    {"..sssggg", NULL      , "..llrlll", ".......F", "...ggggg"},
    {".ssssbbb", NULL      , ".lllllll", "......FF", "....tttt"},
    {".ssssbbg", NULL      , ".llllllr", "....F.Ff", ".....ttt"},
    {"..iibbgg", NULL      , "llllllll", "....FFFf", "..gg.ttt"},
    {"..ssbbbg", NULL      , "llrlllll", "...FFFff", ".g..tttt"},
    {"..ssbbbb", NULL      , "llllllll", "...FFfff", ".g.ttttt"},
    {"..ss.bbg", "...wwwww", ".llllrll", "...Fffff", "..tttttt"},
    {"..sssiii", "..wwkkkk", ".lllllll", ".ggggggg", ".ttttttt"},
    {"...sssgg", "..iiiiii", "..llllll", ".iiiiiii", ".ggggggg"},
    {"....gggg", ".wwwkwww", "...lllll", "..iiiiii", ".ttttttt"},
    {"....bbbm", ".wwwkwww", ".....llw", "...iiiii", ".ttttttt"},
    {"....bbbm", ".iiiiiii", ".......w", ".....iii", "..tttttt"},
    {"....bbbm", "wwwkwwww", ".......w", ".......i", "..tttttt"},
    {"....sssm", "wwwkwwww", ".......w", "......gg", "...ttttt"},
    {"....sssm", "wwwkwwww", ".......w", ".......i", "....tttt"},
    {"....iiim", "wwwkwwww", "...rrrrr", ".......i", ".....ttt"},
    {"....sssm", "wwwkwwww", "...rrrrr", ".......i", "....gggg"},
    {"....sssm", ".iiiiiii", "....kkkk", "......gg", "..mmmmmm"},
    {"....sss.", ".wwwkwww", "....rrrr", ".....i.i", "...mmmmm"},
    {"...ssss.", ".wwwkwww", "....rrrr", "....i..i", "...mmmmm"},
    {".mmmmmmm", "..iiiiii", ".....rrr", "...i...i", "...mmmmm"},
    {"mmmmmmmm", "...wwwww", ".....rrr", "..ii..ii", "..mmmmmm"},
};
// clang-format on

static int letter_at(const char *row, int x)
{
    return x < 0 || x >= WIDTH ? '.' : row[RC_MIN(x, WIDTH - 1 - x)];
}

/* A row is shaded as one round thing, lit from the left, and darker at the edge of each paint. */
static rc_color color_at(const char *row, int x, int y)
{
    const paint *p = &PAINTS[letter_at(row, x)];
    const int left = (int)strspn(row, "."), width = WIDTH - 2 * left;
    const int from_highlight = 20 * (x - left) / width - 5;
    int light = 12 - (from_highlight < 0 ? -from_highlight : from_highlight * 3 / 4);
    light -= 2 * (letter_at(row, x + 1) != letter_at(row, x));
    if (letter_at(row, x) == 'l')
        light += (x * 7 + y * 11 + x * y) % 7 - 2 - y / 3;
    return rc_generated_wall_color(
        p->type, p->darkest + (RC_CLAMP(light, 0, 12) * (p->lightest - p->darkest) + 6) / 12);
}

rc_status rc_generated_figure(rc_arena *arena, int figure, rc_image *out, rc_error *err)
{
    int top = 0;
    while (!FIGURES[top][figure])
        top++;
    RC_TRY(rc_image_create(arena, WIDTH, RC_FIGURE_ROWS - top, 4, out, err));
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < WIDTH; x++) {
            const char *row = FIGURES[top + y][figure];
            if (letter_at(row, x) == '.')
                continue;
            rc_pixel_store(rc_image_at(out, x, y), color_at(row, x, y), 3);
            rc_image_at(out, x, y)[3] = 255;
        }
    return RC_OK;
}
