#include "core/engine/solid/ramp.h"

#include <stdlib.h>

/* Within these, a position is off by less than a pixel. Normals are perspective-correct at any depth. */
enum { MOST_PIXELS = 48, DEPTH_SHARE = 16, LEAST_THICKNESS = 1 << (RC_SUBPIXEL_BITS - 3) };

/* Divided by depth, which makes their direction linear on the screen. */
static void corner_normals(const rc_stage *stage, const rc_triangle *triangle,
                           const rc_seen_vertex *const seen[3], int64_t side, rc_ivec out[3])
{
    if (triangle->normals[0] == RC_NO_INDEX) {
        out[0] = out[1] = out[2] = rc_ivec_times(rc_ivec_fill(rc_stage_front(stage, triangle), 24), side);
        return;
    }
    for (int i = 0; i < 3; i++) {
        const int64_t nearness = i ? ((int64_t)seen[0]->at.z << 16) / seen[i]->at.z : 1 << 16;
        out[i] = rc_ivec_shift_down(
            rc_ivec_times(rc_ivec_load(stage->normals[triangle->normals[i]]), side * nearness), 16);
    }
}

bool rc_ramp_from(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                  rc_ramp *out)
{
    const rc_seen_vertex *vertices = frame->tiles.vertices;
    const uint32_t *at = triangle->positions;
    const rc_seen_vertex *a = &vertices[at[0]], *b = &vertices[at[1]], *c = &vertices[at[2]];
    const int64_t bx = (int64_t)b->x - a->x, by = (int64_t)b->y - a->y, cx = (int64_t)c->x - a->x,
                  cy = (int64_t)c->y - a->y;
    const int64_t size = RC_MAX(RC_MAX(llabs(bx), llabs(by)), RC_MAX(llabs(cx), llabs(cy)));
    const int64_t depth = RC_MAX(llabs((int64_t)b->at.z - a->at.z), llabs((int64_t)c->at.z - a->at.z));
    if (depth * DEPTH_SHARE >= a->at.z || size > MOST_PIXELS << RC_SUBPIXEL_BITS)
        return false;
    const int64_t area = bx * cy - cx * by;
    if (llabs(area) <= size * LEAST_THICKNESS)
        return false;

    rc_ivec normals[3];
    corner_normals(stage, triangle, (const rc_seen_vertex *[]){a, b, c}, area < 0 ? 1 : -1, normals);
    if (!(normals[0].x | normals[0].y | normals[0].z))
        return false;
    /* How the shares of b and c change with a pixel's step, in Q.24. */
    const int64_t inverse = ((int64_t)1 << (48 + RC_SUBPIXEL_BITS)) / area;
    const int64_t b_across = cy * inverse >> 24, b_down = -cx * inverse >> 24, c_across = -by * inverse >> 24,
                  c_down = bx * inverse >> 24;
    const rc_ivec points[3] = {rc_ivec_load(stage->points[at[0]]), rc_ivec_load(stage->points[at[1]]),
                               rc_ivec_load(stage->points[at[2]])};
    /* A slope's rounding is counted from the triangle's own corner; only whole pixels go back to (0, 0). */
    const int64_t x = a->x >> RC_SUBPIXEL_BITS, y = a->y >> RC_SUBPIXEL_BITS;
    const int64_t x_rest = a->x - x * (1 << RC_SUBPIXEL_BITS), y_rest = a->y - y * (1 << RC_SUBPIXEL_BITS);
#pragma GCC unroll 6
    for (int lane = 0; lane < 6; lane++) {
        const rc_ivec *values = lane < 3 ? points : normals;
        const int64_t first = values[0].axis[lane % 3];
        const int64_t to_b = values[1].axis[lane % 3] - first, to_c = values[2].axis[lane % 3] - first;
        const int64_t across = (to_b * b_across + to_c * c_across) >> 24,
                      down = (to_b * b_down + to_c * c_down) >> 24;
        out->origin[lane] = (uint32_t)(first - ((across * x_rest + down * y_rest) >> RC_SUBPIXEL_BITS) -
                                       across * x - down * y);
        out->across[lane] = (uint32_t)across;
        out->down[lane] = (uint32_t)down;
    }
    return true;
}
