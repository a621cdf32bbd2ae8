/* colors.h in SIMD, for points of one material. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_COLORS_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_COLORS_SIMD_H

#include "core/engine/triangles/barycentrics_simd.h"
#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/texturing/uv_simd.h"

/* What colours depend on. Those that the material has no use for are 0. */
typedef struct rc_color_inputs {
    rc_uv_lanes uvs;
    rc_uints vertex_colors;
    rc_ints lods;
} rc_color_inputs;

RC_INLINE rc_uints rc_vertex_colors_at(const rc_mesh *mesh, const rc_triangle *triangle,
                                       const rc_barycentrics *at)
{
    rc_uints colors = {0};
    for (int channel = 0; channel < 3; channel++) {
        int64_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = rc_color_channel(mesh->colors.items[triangle->positions[i]], channel);
        colors |= rc_interpolate_lanes(at, corners[0], corners[1] - corners[0], corners[2] - corners[0])
                  << 8 * channel;
    }
    return colors;
}

/* For points of one triangle. Leaves `lods` to the caller. */
RC_INLINE rc_color_inputs rc_color_inputs_at(const rc_prepared_scene *prepared,
                                             const rc_compiled_material *material,
                                             const rc_triangle *triangle, const rc_barycentrics *at)
{
    const rc_material_textures *textures = material->textures;
    rc_color_inputs inputs = {0};
    if (textures->base || textures->emission) {
        const rc_triangle_uvs corners = rc_triangle_uvs_of(prepared->uvs, triangle);
        inputs.uvs = rc_uvs_at(&corners, (textures->base ? textures->base : textures->emission)->wrap, at);
    }
    if (material->instance->vertex_colors)
        inputs.vertex_colors = rc_vertex_colors_at(&prepared->geometry.mesh, triangle, at);
    return inputs;
}

/* Of the batch's vector of points from `first` on. */
RC_INLINE void rc_batch_set_color_inputs(rc_batch *batch, int first, const rc_color_inputs *inputs)
{
    RC_UINTS(batch->uvs[0], first) = inputs->uvs.u;
    RC_UINTS(batch->uvs[1], first) = inputs->uvs.v;
    RC_UINTS(batch->vertex_colors, first) = inputs->vertex_colors;
    RC_INTS(batch->lods, first) = inputs->lods;
}

/* Fills the batch's `bases`, quantized, and `emissions` by rc_surface_colors_at(). */
void RC_WITH_ISA(rc_color_batch)(rc_batch *batch);

#endif
