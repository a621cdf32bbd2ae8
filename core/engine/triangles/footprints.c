#include "core/engine/triangles/footprints.h"

/* The vertex's outcode: a bit for each plane of the view frustum that it is outside, the eye's plane
 * included. */
static unsigned outcode(const rc_pinhole_camera *camera, rc_ivec32 at)
{
    const int64_t right = at.x * camera->focal, up = at.y * camera->focal,
                  ahead = at.z * ((int64_t)1 << camera->spread);
    const int64_t side = ahead * camera->width, end = ahead * camera->height;
    return (unsigned)((right < -side) | (right > side) << 1 | (up < -end) << 2 | (up > end) << 3 |
                      (ahead <= 0) << 4);
}

static inline int16_t first_pixel(int32_t a, int32_t b, int32_t c, int pixels)
{
    const int32_t first = (RC_MIN(a, RC_MIN(b, c)) + (1 << RC_SUBPIXEL_BITS) - 1) >> RC_SUBPIXEL_BITS;
    return (int16_t)RC_CLAMP(first, 0, pixels);
}

static inline int16_t last_pixel(int32_t a, int32_t b, int32_t c, int pixels)
{
    const int32_t last = RC_MAX(a, RC_MAX(b, c)) >> RC_SUBPIXEL_BITS;
    return (int16_t)RC_CLAMP(last, -1, pixels - 1);
}

rc_footprint rc_footprint_of(const rc_pinhole_camera *camera, const rc_projected_vertex *vertices,
                             const rc_primitive *primitive)
{
    const rc_projected_vertex *a = &vertices[primitive->positions[0]],
                              *b = &vertices[primitive->positions[1]],
                              *c = &vertices[primitive->positions[2]];
    const int32_t min_z = RC_MIN(a->at.z, RC_MIN(b->at.z, c->at.z));
    if (min_z <= 0) {
        const bool outside = outcode(camera, a->at) & outcode(camera, b->at) & outcode(camera, c->at);
        return (rc_footprint){outside ? (rc_rect){0, 0, -1, -1} : rc_whole_picture(camera), min_z};
    }
    return (rc_footprint){
        {first_pixel(a->x, b->x, c->x, camera->width), first_pixel(a->y, b->y, c->y, camera->height),
         last_pixel(a->x, b->x, c->x, camera->width), last_pixel(a->y, b->y, c->y, camera->height)},
        min_z};
}

/* For a triangle ahead of the eye. At a pixel outside it, its edge functions have both signs. */
static bool surely_misses_its_pixels(const rc_projected_vertex *vertices, const rc_primitive *primitive,
                                     rc_rect bounds)
{
    int64_t x[3], y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = (int64_t)vertices[primitive->positions[i]].x - (bounds.left << RC_SUBPIXEL_BITS);
        y[i] = (int64_t)vertices[primitive->positions[i]].y - (bounds.top << RC_SUBPIXEL_BITS);
    }
    const int64_t width = RC_MAX(x[0], RC_MAX(x[1], x[2])) - RC_MIN(x[0], RC_MIN(x[1], x[2])),
                  height = RC_MAX(y[0], RC_MAX(y[1], y[2])) - RC_MIN(y[0], RC_MIN(y[1], y[2]));
    bool misses = width < RC_TINY_TRIANGLE && height < RC_TINY_TRIANGLE;
    for (int pixel = 0; misses && pixel < 4; pixel++) {
        const int64_t at_x = pixel % 2 << RC_SUBPIXEL_BITS, at_y = pixel / 2 << RC_SUBPIXEL_BITS;
        int64_t least = INT64_MAX, most = INT64_MIN;
        for (int i = 0, next = 1; i < 3; i++, next = (next + 1) % 3) {
            const int64_t edge = (x[next] - x[i]) * (at_y - y[i]) - (y[next] - y[i]) * (at_x - x[i]);
            least = RC_MIN(least, edge);
            most = RC_MAX(most, edge);
        }
        misses = RC_MIN(most, -least) > RC_TINY_MARGIN(width, height);
    }
    return misses;
}

/* This only orders the work, so floats will do. */
static bool seems_to_face_away(const rc_projected_vertex *vertices, const rc_primitive *primitive)
{
    const rc_projected_vertex *a = &vertices[primitive->positions[0]],
                              *b = &vertices[primitive->positions[1]],
                              *c = &vertices[primitive->positions[2]];
    return ((float)b->x - (float)a->x) * ((float)c->y - (float)a->y) >
           ((float)c->x - (float)a->x) * ((float)b->y - (float)a->y);
}

void rc_find_footprints(const rc_geometry *geometry, const rc_pinhole_camera *camera,
                        const rc_projected_vertex *vertices, rc_footprint *footprints, rc_cluster *clusters)
{
    for (size_t i = 0; i < geometry->mesh.triangles.count; i++) {
        rc_cluster *cluster = &clusters[i / RC_CLUSTER_SIZE];
        if (i % RC_CLUSTER_SIZE == 0)
            *cluster = (rc_cluster){.bounds = {INT16_MAX, INT16_MAX, -1, -1}};
        footprints[i] = rc_footprint_of(camera, vertices, &geometry->primitives[i]);
        const rc_rect own = footprints[i].bounds, all = cluster->bounds;
        const bool ahead = footprints[i].min_z > 0;
        if (rc_rect_is_empty(own) ||
            (ahead && surely_misses_its_pixels(vertices, &geometry->primitives[i], own)))
            continue;
        const bool back = ahead && seems_to_face_away(vertices, &geometry->primitives[i]);
        cluster->sides[back] |= (uint16_t)(1 << i % RC_CLUSTER_SIZE);
        cluster->bounds =
            (rc_rect){(int16_t)RC_MIN(own.left, all.left), (int16_t)RC_MIN(own.top, all.top),
                      (int16_t)RC_MAX(own.right, all.right), (int16_t)RC_MAX(own.bottom, all.bottom)};
    }
}
