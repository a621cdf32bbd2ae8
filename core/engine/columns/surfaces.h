/* A level's materials as finished pixel values: shaded, cut to `color_bits`, and palette indices if the
 * scene has no more than 256 colours and no filtered texture. */
#ifndef RC_ENGINE_COLUMNS_SURFACES_H
#define RC_ENGINE_COLUMNS_SURFACES_H

#include "core/scene/scene.h"

/* A flat colour is one texel. */
typedef struct rc_surface {
    uint32_t width, height;
    const uint32_t *texels;   /* column after column */
    const rc_image *filtered; /* the texture as it was read, if it is to be filtered */
    bool halved;              /* after filtering */
    uint32_t stride;          /* texels from one column to the next */
    const rc_color *colors;   /* `filtered`, laid out as `texels` */
} rc_surface;

static inline bool rc_surface_is_flat(const rc_surface *surface)
{
    return surface->width * surface->height == 1;
}

typedef enum rc_ink {
    RC_INK_AIR,
    RC_INK_GRID,
    RC_INK_PLAYER,
    RC_INK_HEADING,
    RC_INK_VISITED,
    RC_INK_PORTAL,
    RC_INK_COUNT
} rc_ink;

/* The overlay's own colours. */
extern const rc_color rc_ink_colors[RC_INK_COUNT];

typedef struct rc_surfaces {
    rc_surface walls[2][RC_CELL_TYPES]; /* [1] is for faces of constant x; type 0 is the background */
    rc_surface floor, ceiling;
    uint32_t inks[RC_INK_COUNT];
    const rc_palette *palette; /* NULL if the values are colours */
    bool any_filtered;
    int color_bits;
} rc_surfaces;

rc_status rc_surfaces_build(rc_arena *arena, const rc_scene *scene, rc_surfaces *out, rc_error *err);

#endif
