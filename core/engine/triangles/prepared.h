/* The prepared scene: geometry, materials and lights as the integers that the triangle pipeline reads, and
 * the state of one frame. pipeline.h builds both. */
#ifndef RC_ENGINE_TRIANGLES_PREPARED_H
#define RC_ENGINE_TRIANGLES_PREPARED_H

#include "core/engine/triangles/bvh/bvh.h"
#include "core/engine/triangles/compositing/sky.h"
#include "core/engine/triangles/compositing/sprites.h"
#include "core/engine/triangles/lights.h"
#include "core/engine/triangles/texturing/lod.h"
#include "core/engine/triangles/texturing/textures.h"
#include "core/engine/triangles/tiles.h"

/* How an engine configures the pipeline. */
typedef struct rc_pipeline_options {
    const char *engine; /* the name for messages */
    int word_bits;
    int base_bits; /* base colours are quantized to this many bits before lighting */
    bool shadows;
    int bounces;
    bool like_hdl_core; /* shade whatever the HDL trace core could draw exactly as that core does */
} rc_pipeline_options;

enum { RC_MAX_PER_VERTEX_LIGHTS = 4, RC_PER_VERTEX_SUM_BITS = 17, RC_HALF_VECTOR = 4 };

/* Two unit vectors in Q.14, at elements 0 and RC_HALF_VECTOR: a light vector and its half vector (halfway
 * between the light and the eye), or a normal and zeros. */
typedef int16_t rc_vector_pair __attribute__((vector_size(16)));

/* A material's constants for per-vertex and per-block shading, with the base colour multiplied in. */
typedef struct rc_per_vertex_material {
    bool allowed;
    int32_t ambient[3]; /* RC_PER_VERTEX_SUM_BITS fraction bits, plus a half for rounding */
    int16_t gains[RC_MAX_PER_VERTEX_LIGHTS][3][2]; /* Q.5: diffuse, then specular */
} rc_per_vertex_material;

/* A material instance with all that shading can compute in advance. */
typedef struct rc_compiled_material {
    const rc_material_instance *instance;
    rc_lighting_coefficients coefficients;
    uint32_t reflect; /* Q.12 */
    const rc_material_textures *textures;
    rc_color tint;      /* multiplies the texture and the vertex colours */
    rc_color emission;  /* multiplies the emission texture */
    bool one_color;     /* it has none of those three */
    rc_color base;      /* that colour, quantized */
    bool like_hdl_core; /* triangles without vertex normals take the flat shading path */
    rc_per_vertex_material per_vertex;
} rc_compiled_material;

/* Shading works in shading units: world axes, with the stored vertices shifted to RC_BVH_BITS. */
typedef struct rc_prepared_scene {
    const rc_scene *scene;
    rc_pipeline_options options;
    bool geometry_moves, lights_move; /* then each frame prepares them again; see motion.h */
    bool shades_per_vertex;
    rc_geometry geometry;
    rc_ivec32 *points;
    rc_ivec32 *normals;           /* Q.24 */
    rc_vector_pair *unit_normals; /* Q.14; NULL without `shades_per_vertex` */
    rc_fixed_uv *uvs;
    rc_compiled_material *materials;      /* one for each material instance */
    const rc_material_textures *textures; /* likewise */
    rc_cutouts cutouts;
    rc_bvh bvh; /* if there are shadows or bounces */
    /* With sprites, fog or a sky, tiles are composited after shading, and `color_bits` waits until then. */
    bool composites;
    int output_bits; /* of shading */
    rc_panorama sky;
    rc_texels *sprite_pictures;
    uint8_t quantize_base[256], quantize_output[256];
} rc_prepared_scene;

typedef struct rc_prepared_frame {
    const rc_prepared_scene *posed; /* as it is in this frame */
    struct rc_moving_scene *moving;
    rc_pinhole_camera camera;
    rc_tiles tiles;
    rc_ivec eye;
    rc_ray_cone cone;
    rc_point_light lights[RC_MAX_LIGHTS];
    rc_ivec camera_space_lights[RC_MAX_LIGHTS];
    rc_vector_pair *light_vectors[RC_MAX_PER_VERTEX_LIGHTS]; /* of each vertex, for per-vertex shading */
    rc_view_rays rays;
    rc_fog_ramp fog;
    rc_sprite_layer sprites;
} rc_prepared_frame;

/* Converts the geometry, which has its mesh and its format. Comes after the materials. */
rc_status rc_prepare_geometry(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err);

static inline rc_ivec rc_in_shading_units(const rc_prepared_scene *prepared, rc_ivec stored)
{
    const int spare = RC_BVH_BITS - prepared->geometry.word_bits;
    return spare >= 0 ? rc_ivec_times(stored, 1 << spare) : rc_ivec_shift_down(stored, -spare);
}

/* A triangle's geometric normal in shading units, not normalized. It points to the side from which the
 * corners run counter-clockwise. */
rc_ivec rc_face_normal(const rc_prepared_scene *prepared, const rc_triangle *triangle);

static inline bool rc_has_holes(const rc_prepared_scene *prepared, uint32_t primitive)
{
    return prepared->cutouts.holes &&
           prepared->cutouts.holes[prepared->geometry.primitives[primitive].material_instance];
}

/* Sets up a triangle with holes for the frame's primary rays. */
void rc_see_cutout(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, uint32_t triangle,
                   rc_seen_cutout *out);

/* The same for any primitive. Returns `storage`, or NULL if it has no holes. */
static inline const rc_seen_cutout *rc_cutout_seen(const rc_prepared_scene *prepared,
                                                   const rc_prepared_frame *frame,
                                                   const rc_primitive *primitive, rc_seen_cutout *storage)
{
    if (!rc_holes_of(&prepared->cutouts, primitive->material_instance))
        return NULL;
    rc_see_cutout(prepared, frame, primitive->triangle, storage);
    return storage;
}

#endif
