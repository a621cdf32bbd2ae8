/* surface.c in SIMD. */
#include "core/engine/triangles/shading/per_pixel/surface_simd.h"

#include "core/engine/triangles/shading/per_pixel/lighting_simd.h"
#include "core/engine/triangles/shading/per_pixel/surface.h"
#include "core/engine/triangles/shading/rays/reflection_simd.h"
#include "core/engine/triangles/shading/rays/shadows_simd.h"
#include "core/engine/triangles/texturing/lod_simd.h"

/* What a triangle's fragments share. */
typedef struct planes {
    rc_edge_planes edges;
    int32_t positions[3][3], normals[3][3]; /* the first corner's, and the changes to the other two */
    int32_t face_normal[3];
    rc_lod_planes lod;
} planes;

RC_INLINE void narrow(int32_t out[3], rc_ivec value)
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (int32_t)value.axis[axis];
}

RC_INLINE void find_planes(const rc_batch *batch, const rc_fragments *fragments, bool casts_rays, planes *out)
{
    const rc_prepared_scene *prepared = batch->prepared;
    const rc_primitive *primitive = fragments->primitive;
    rc_ivec corners[3], points[3];
    rc_triangle_setup setup;
    rc_tiles_corners(&batch->frame->tiles, fragments->triangle, corners);
    rc_set_up_triangle(&batch->frame->camera, corners, &setup);
    out->edges = rc_edge_planes_over(&batch->frame->camera, &setup, fragments->area);
    for (int i = 0; i < 3; i++) {
        points[i] = rc_ivec_load(prepared->points[primitive->positions[i]]);
        narrow(out->positions[i], points[i] = i ? rc_ivec_sub(points[i], points[0]) : points[i]);
    }
    rc_ivec face_normal = {{0}};
    if (casts_rays || primitive->flat)
        face_normal = rc_ivec_scale_to_bits(rc_ivec_cross(points[1], points[2]), RC_BVH_BITS);
    const rc_normal_plane normals =
        primitive->flat ? (rc_normal_plane){.first = rc_ivec_times(face_normal, setup.front ? 1 : -1)}
                        : rc_normal_plane_of(prepared, fragments->triangle, setup.front);
    narrow(out->face_normal, face_normal);
    narrow(out->normals[0], normals.first);
    narrow(out->normals[1], normals.to_second);
    narrow(out->normals[2], normals.to_third);
    const rc_texture_sampler *mipmapped = batch->material->textures->mipmapped;
    if (mipmapped)
        rc_find_lod_planes(&batch->frame->camera, corners, &setup,
                           rc_triangle_uvs_of(prepared->uvs, fragments->triangle), mipmapped, &out->lod);
}

/* A vector of one triangle's fragments. */
typedef struct run {
    rc_barycentric_estimates estimates;
    rc_barycentrics at;
    const rc_fragments *fragments;
    const planes *planes;
    const int32_t *pixels;
    int first, count; /* in the batch */
} run;

RC_INLINE void place(rc_batch *batch, run *r)
{
    const rc_ints pixels = *(const rc_ints *)r->pixels, x = RC_VISIBILITY_X(pixels),
                  y = RC_VISIBILITY_Y(pixels);
    const rc_rect area = r->fragments->area;
    r->estimates = rc_estimate_barycentrics(&r->planes->edges, x - (area.left - batch->tile.left),
                                            y - (area.top - batch->tile.top));
    RC_INTS(batch->offsets, r->first) = y * RC_TILE_WIDTH + x;
}

/* A point with no normal becomes uncertain, and so is left to the scalar code. */
RC_INLINE void interpolate(rc_batch *batch, run *r, bool casts_rays)
{
    enum { DROPPED = RC_BARYCENTRIC_BITS - RC_NORMAL_BARYCENTRIC_BITS };
    const planes *p = r->planes;
    const rc_barycentrics at = r->at;
    const int i = r->first;
    rc_ints any_normal = {0};
    for (int axis = 0; axis < 3; axis++) {
        RC_UINTS(batch->positions.axis[axis], i) =
            rc_interpolate_lanes(&at, p->positions[0][axis], p->positions[1][axis], p->positions[2][axis]);
        any_normal |= RC_INTS(batch->normals.axis[axis], i) = p->normals[0][axis] +
                                                              p->normals[1][axis] * (at.second >> DROPPED) +
                                                              p->normals[2][axis] * (at.third >> DROPPED);
        if (casts_rays)
            RC_INTS(batch->face_normals.axis[axis], i) = rc_broadcast(p->face_normal[axis]);
    }
    if (casts_rays)
        RC_INTS(batch->triangles, i) = rc_broadcast((int32_t)r->fragments->primitive->triangle);
    r->at.uncertain =
        (at.uncertain | rc_mask_bits(rc_equal(any_normal, rc_broadcast(0)))) & rc_first_lanes(r->count);
}

RC_INLINE void set_color_inputs(rc_batch *batch, const run *r)
{
    rc_color_inputs inputs =
        rc_color_inputs_at(batch->prepared, batch->material, r->fragments->triangle, &r->at);
    if (batch->material->textures->mipmapped)
        inputs.lods = rc_lods_at(&r->planes->lod, &r->at);
    rc_batch_set_color_inputs(batch, r->first, &inputs);
}

/* Each step has a loop over the runs of many triangles, so that the processor can overlap them. */
void RC_WITH_ISA(rc_per_pixel_add)(rc_batch *batch, const rc_fragments lists[], size_t count)
{
    const bool casts_rays = batch->prepared->options.shadows || batch->material->reflect > 0;
    planes all[RC_FRAGMENTS_GROUP];
    for (size_t i = 0; i < count; i++)
        find_planes(batch, &lists[i], casts_rays, &all[i]);
    int done = 0;
    for (size_t i = 0; i < count;) {
        run runs[RC_FRAGMENTS_GROUP + RC_MAX_RAYS / RC_LANES], *end = runs;
        int filled = batch->count;
        for (; i < count && !rc_per_pixel_is_full(filled); end++) {
            const int left = lists[i].count - done, more = left > RC_LANES;
            end->fragments = &lists[i];
            end->planes = &all[i];
            end->pixels = lists[i].pixels + done;
            end->first = filled;
            filled += end->count = RC_MIN(left, RC_LANES);
            done = (done + RC_LANES) & -more;
            i += !more;
        }
        for (run *r = runs; r < end; r++)
            place(batch, r);
        for (run *r = runs; r < end; r++)
            r->at = rc_barycentrics_from(&r->planes->edges, &r->estimates);
        for (run *r = runs; r < end; r++)
            interpolate(batch, r, casts_rays);
        for (run *r = runs; r < end; r++) {
            if (!batch->material->one_color)
                set_color_inputs(batch, r);
            if (r->at.uncertain)
                RC_WITH_ISA(rc_batch_fall_back)(batch, r->first, r->at.uncertain);
        }
        batch->count = filled;
        if (rc_per_pixel_is_full(filled))
            RC_WITH_ISA(rc_per_pixel_flush)(batch);
    }
}

/* Leaves them in `bases`. */
RC_INLINE void find_own_colors(rc_batch *batch)
{
    const int count = batch->count;
    for (int i = 0; i < count; i += RC_LANES)
        RC_INTS(batch->light_masks, i) = rc_broadcast(-1);
    RC_WITH_ISA(rc_color_batch)(batch);
    if (batch->prepared->options.shadows)
        RC_WITH_ISA(rc_cast_shadows)(batch);
    if (batch->prepared->scene->shading)
        RC_WITH_ISA(rc_light_batch)(batch);
    for (int i = 0; batch->material->emission && i < count; i += RC_LANES)
        RC_UINTS(batch->bases, i) = rc_colors_sum(RC_UINTS(batch->bases, i), RC_UINTS(batch->emissions, i));
}

void RC_WITH_ISA(rc_per_pixel_flush)(rc_batch *batch)
{
    const int count = batch->count;
    /* The last vector's spare lanes must be in range too. */
    for (int axis = 0; axis < 3; axis++)
        RC_INTS(batch->positions.axis[axis], count) = RC_INTS(batch->normals.axis[axis], count) =
            RC_INTS(batch->face_normals.axis[axis], count) = RC_INTS(batch->viewers.axis[axis], count) =
                rc_broadcast(0);
    RC_INTS(batch->triangles, count) = rc_broadcast(0);
    const uint32_t reflect = batch->bounce < batch->prepared->options.bounces ? batch->material->reflect : 0;
    /* A perfect mirror shows nothing of its own. */
    if (reflect == RC_Q12_ONE)
        memset(batch->bases, 0, sizeof batch->bases);
    else
        find_own_colors(batch);
    if (reflect > 0)
        RC_WITH_ISA(rc_reflect_batch)(batch);
    else
        rc_batch_scatter(batch, batch->bases);
}
