/* Prepares the samplers and holes of a mesh's materials. Those that use a texture alike share them. */
#ifndef RC_ENGINE_TRIANGLES_TEXTURING_TEXTURES_H
#define RC_ENGINE_TRIANGLES_TEXTURING_TEXTURES_H

#include "core/engine/triangles/texturing/cutout.h"
#include "core/image/texture_sampler.h"

/* Any may be NULL. */
typedef struct rc_material_textures {
    const rc_texture_sampler *base, *emission;
    /* The first of the two if they have mipmaps. A level of detail counts its texels. */
    const rc_texture_sampler *mipmapped;
    int32_t emission_lod_bias; /* for a texture of another size than that */
} rc_material_textures;

/* Gives one element for each material instance, and the `holes` of `cutouts`. */
rc_status rc_prepare_textures(rc_arena *arena, const rc_mesh *mesh, const rc_material_textures **out,
                              rc_cutouts *cutouts, rc_error *err);

#endif
