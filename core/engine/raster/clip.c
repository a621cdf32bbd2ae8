#include "core/engine/raster/clip.h"

/* The smallest depth that is drawn is 2^-24 of the scene's range. */
enum { MIN_Z = 64 };

/* x and y are scaled so that the guard planes are where they equal z. */
typedef struct clip_point {
    rc_ivec at;
    int64_t fraction;
    const rc_projected_vertex *original; /* NULL for a point that clipping made */
} clip_point;

static int64_t z_at_depth(const rc_pinhole_camera *camera, uint32_t depth)
{
    return (depth * camera->focal >> camera->point_shift) << RC_Z_FRACTION_BITS;
}

rc_clipper rc_clipper_from(const rc_pinhole_camera *camera)
{
    return (rc_clipper){camera, 2 * RC_MAX(camera->width, camera->height),
                        RC_MAX(z_at_depth(camera, camera->near), (int64_t)MIN_Z << RC_Z_FRACTION_BITS),
                        z_at_depth(camera, camera->far)};
}

static clip_point clip_point_of(const rc_clipper *clipper, const rc_projected_vertex *vertex,
                                int64_t fraction)
{
    const rc_int128 scale = (rc_int128)clipper->camera->focal << RC_Z_FRACTION_BITS;
    const int64_t divisor = (int64_t)clipper->guard << clipper->camera->spread;
    return (clip_point){rc_ivec_of((int64_t)(vertex->at.x * scale / divisor),
                                   (int64_t)(-vertex->at.y * scale / divisor), rc_screen_point_of(vertex).z),
                        fraction, vertex};
}

/* Not negative inside the plane. A vertex that needs no clipping counts as inside every plane, whatever the
 * rounding here. */
static int64_t signed_distance(const rc_clipper *clipper, const clip_point *point, int plane)
{
    const rc_ivec at = point->at;
    const int64_t distance =
        plane == 0 ? at.z - clipper->near : at.z + (plane % 2 ? 1 : -1) * at.axis[(plane - 1) / 2];
    return point->original && rc_clipper_passes(clipper, point->original) ? RC_MAX(distance, 0) : distance;
}

/* Interpolates from the inside end, so that the point does not depend on the edge's direction. */
static clip_point intersect_plane(const rc_clipper *clipper, const clip_point *inside,
                                  const clip_point *outside, int plane)
{
    const rc_int128 kept = signed_distance(clipper, inside, plane),
                    whole = kept - signed_distance(clipper, outside, plane);
    clip_point point = {.fraction = inside->fraction +
                                    (int64_t)((outside->fraction - inside->fraction) * kept / whole)};
    for (int i = 0; i < 3; i++)
        point.at.axis[i] =
            inside->at.axis[i] + (int64_t)((outside->at.axis[i] - inside->at.axis[i]) * kept / whole);
    return point;
}

static int32_t project(const rc_clipper *clipper, int64_t aside, int64_t z, int pixels)
{
    const rc_int128 position =
        ((rc_int128)RC_CLAMP(aside, -z, z) + z) * clipper->guard * (RC_SUBPIXELS / 2) / z;
    return (int32_t)position + (pixels - 1 - clipper->guard) * (RC_SUBPIXELS / 2);
}

static rc_screen_point on_screen(const rc_clipper *clipper, const clip_point *point)
{
    if (point->original && rc_clipper_passes(clipper, point->original))
        return rc_screen_point_of(point->original);
    const int64_t z = RC_MAX(point->at.z, clipper->near);
    return (rc_screen_point){project(clipper, point->at.x, z, clipper->camera->width),
                             project(clipper, point->at.y, z, clipper->camera->height), z};
}

/* A convex polygon gains at most one corner. Rounding could make a sliver concave, so the count is limited to
 * that. */
static int clip_by_plane(const rc_clipper *clipper, const clip_point *in, int count, int plane,
                         clip_point *out)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const clip_point *from = &in[i], *to = &in[(i + 1) % count];
        const bool from_inside = signed_distance(clipper, from, plane) >= 0,
                   to_inside = signed_distance(clipper, to, plane) >= 0;
        if (from_inside && kept <= count)
            out[kept++] = *from;
        if (from_inside != to_inside && kept <= count)
            out[kept++] = from_inside ? intersect_plane(clipper, from, to, plane)
                                      : intersect_plane(clipper, to, from, plane);
    }
    return kept;
}

int rc_clip_triangle(const rc_clipper *clipper, const rc_projected_vertex *const corners[3],
                     rc_screen_point out[RC_MAX_CLIPPED_CORNERS])
{
    clip_point polygons[2][RC_MAX_CLIPPED_CORNERS];
    int count = 3;
    for (int i = 0; i < count; i++)
        polygons[0][i] = clip_point_of(clipper, corners[i], 0);
    for (int plane = 0; plane < RC_CLIP_PLANES; plane++)
        count = clip_by_plane(clipper, polygons[plane % 2], count, plane, polygons[(plane + 1) % 2]);
    for (int i = 0; i < count; i++)
        out[i] = on_screen(clipper, &polygons[RC_CLIP_PLANES % 2][i]);
    return count;
}

bool rc_clip_line(const rc_clipper *clipper, const rc_projected_vertex *from, const rc_projected_vertex *to,
                  rc_screen_point out[2], int32_t fractions[2])
{
    clip_point ends[2] = {{.original = from}, {.fraction = 1 << 16, .original = to}};
    const bool whole = rc_clipper_passes(clipper, from) && rc_clipper_passes(clipper, to);
    for (int i = 0; !whole && i < 2; i++)
        ends[i] = clip_point_of(clipper, ends[i].original, ends[i].fraction);
    for (int plane = 0; !whole && plane < RC_CLIP_PLANES; plane++) {
        const bool first_out = signed_distance(clipper, &ends[0], plane) < 0,
                   second_out = signed_distance(clipper, &ends[1], plane) < 0;
        if (first_out && second_out)
            return false;
        if (first_out || second_out)
            ends[second_out] = intersect_plane(clipper, &ends[first_out], &ends[second_out], plane);
    }
    for (int i = 0; i < 2; i++) {
        out[i] = on_screen(clipper, &ends[i]);
        fractions[i] = (int32_t)ends[i].fraction;
    }
    return true;
}
