#include "palette.h"

enum { REFINEMENTS = 12 };

static double squared_distance(color a, color b)
{
    const double red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}

static int nearest_entry(const color *palette, int entries, color wanted)
{
    int nearest = 0;
    for (int entry = 1; entry < entries; entry++)
        if (squared_distance(palette[entry], wanted) < squared_distance(palette[nearest], wanted))
            nearest = entry;
    return nearest;
}

static color worst_served(const color *palette, int entries, const color *texels, int count)
{
    color worst = texels[0];
    double worst_error = 0;
    for (int i = 0; i < count; i++) {
        const double error = squared_distance(palette[nearest_entry(palette, entries, texels[i])], texels[i]);
        if (error > worst_error) {
            worst_error = error;
            worst = texels[i];
        }
    }
    return worst;
}

static void move_to_means(color *palette, const color *texels, int count)
{
    color means[PALETTE_SIZE] = {0};
    int members[PALETTE_SIZE] = {0};
    for (int i = 0; i < count; i++) {
        const int entry = nearest_entry(palette, PALETTE_SIZE, texels[i]);
        means[entry] = mix(means[entry], texels[i], 1.0 / ++members[entry]);
    }
    for (int entry = 0; entry < PALETTE_SIZE; entry++)
        if (members[entry] > 0)
            palette[entry] = means[entry];
}

void reduce_to_palette(color *texels, int count)
{
    color palette[PALETTE_SIZE] = {texels[0]};
    for (int entries = 1; entries < PALETTE_SIZE; entries++)
        palette[entries] = worst_served(palette, entries, texels, count);
    for (int i = 0; i < REFINEMENTS; i++)
        move_to_means(palette, texels, count);
    for (int i = 0; i < count; i++)
        texels[i] = palette[nearest_entry(palette, PALETTE_SIZE, texels[i])];
}
