/* A level's materials as finished pixel values: shaded, quantized to `color_bits`, and palette indices if the
 * scene has no more than 256 colours and no filtered texture. Fog comes before `color_bits`, so with fog
 * the colours that it reaches stay as they are. */
#ifndef RC_ENGINE_COLUMNS_SURFACES_H
#define RC_ENGINE_COLUMNS_SURFACES_H

#include "core/scene/scene.h"

enum { RC_FIRST_DOOR_TYPE = RC_CELL_TYPES };
#define RC_HOLE 0x80000000u /* a sprite's texel that is not drawn */

enum { RC_TEXEL_PADDING = 16 }; /* SIMD code may read this many texels past either end of a wall's */

/* A flat colour is one texel. */
typedef struct rc_surface {
    uint32_t width, height;
    const uint32_t *texels;   /* column-major; a sprite's are row-major */
    const rc_image *filtered; /* the texture as it was read, if it is to be filtered */
    bool side_shaded;         /* side shading, applied after filtering */
    uint32_t stride;          /* texels from one column, or row, to the next */
    const rc_color *colors;   /* `filtered`, laid out as `texels` */
} rc_surface;

static inline bool rc_surface_is_flat(const rc_surface *surface)
{
    return surface->width * surface->height == 1;
}

typedef enum rc_map_color {
    RC_MAP_AIR,
    RC_MAP_GRID,
    RC_MAP_PLAYER,
    RC_MAP_HEADING,
    RC_MAP_VISITED,
    RC_MAP_PORTAL,
    RC_MAP_COLOR_COUNT
} rc_map_color;

/* The overlay's own colours. */
extern const rc_color rc_map_colors[RC_MAP_COLOR_COUNT];

typedef struct rc_surfaces {
    rc_surface
        *walls[2]; /* by type, then by door; [1] is for faces of constant x; type 0 is the background */
    rc_surface floor, ceiling, sky;
    const uint32_t (*interleaved)[2]; /* ceiling and floor, if they are unfiltered textures of one size */
    rc_surface *sprites;              /* by picture */
    uint32_t map_colors[RC_MAP_COLOR_COUNT];
    const rc_palette *palette; /* NULL if the values are colours */
    bool any_filtered;
    int color_bits; /* of the level's surfaces */
} rc_surfaces;

rc_status rc_surfaces_build(rc_arena *arena, const rc_scene *scene, rc_surfaces *out, rc_error *err);

#endif
