/* A triangle that is too large for a chip is cut into panels, the squares of a grid on the picture. A panel
 * over which little changes is then lit as a chip. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PANEL_H
#define RC_ENGINE_TRIANGLES_SHADING_PANEL_H

#include "core/engine/triangles/facet.h"
#include "core/engine/triangles/shading/chip.h"

enum { RC_PANEL_BITS = 4, RC_PANEL_SIDE = 1 << RC_PANEL_BITS };

/* What the triangle's plane has at a point of the grid. */
typedef struct rc_post {
    rc_wide nearness; /* 0 if the point is too far outside the triangle */
    rc_aim normal, aims[RC_MAX_CHIP_LIGHTS];
} rc_post;

/* For a look that allows chips. */
static inline bool rc_has_panels(const rc_stage_frame *frame, const uint32_t positions[3])
{
    const rc_seen_vertex *vertices = frame->tiles.vertices;
    const rc_seen_vertex *a = &vertices[positions[0]], *b = &vertices[positions[1]],
                         *c = &vertices[positions[2]];
    const uint32_t most = RC_CHIP_PIXELS << RC_SUBPIXEL_BITS, x = most - (uint32_t)a->x,
                   y = most - (uint32_t)a->y;
    return ((a->at.z - 1) | (b->at.z - 1) | (c->at.z - 1)) < 0 ||
           ((x + (uint32_t)b->x) | (y + (uint32_t)b->y) | (x + (uint32_t)c->x) | (y + (uint32_t)c->y)) >=
               2 * most;
}

void rc_post_at(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                const rc_facet *facet, int x, int y, rc_post *out);
/* From the posts at a panel's top left, top right, bottom left and bottom right, with (x, y) the first. False
 * if it changes too much. */
bool rc_panel_from(const rc_post *const posts[4], int lights, int x, int y, rc_chip *out);

#endif
