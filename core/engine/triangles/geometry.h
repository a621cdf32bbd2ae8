/* A scene's triangles with their vertices quantized to integers, called stored units. */
#ifndef RC_ENGINE_TRIANGLES_GEOMETRY_H
#define RC_ENGINE_TRIANGLES_GEOMETRY_H

#include "core/engine/triangles/ivec.h"
#include "core/scene/scene.h"

/* The eye and the lights may be 2^8 times as far out as a stored vertex. */
enum { RC_EYE_EXTRA_BITS = 8 };

/* A triangle as binning and visibility read it. `triangle` is its index in the mesh. */
typedef struct rc_primitive {
    uint32_t positions[3], triangle;
    /* Copies, which spare shading a read of the triangle. */
    uint32_t material_instance : 30, flat : 1, normals_as_positions : 1;
} rc_primitive;

/* The last primitive is followed by as many zeros, so that a vector may reach past it. */
enum { RC_SPARE_PRIMITIVES = 16 };

typedef struct rc_geometry {
    rc_mesh mesh; /* the objects, then the level */
    int word_bits;
    /* stored = round((world - origin) * 2^exponent). Both depend on the geometry alone, and the origin is 0
     * unless the geometry is far from it. */
    int exponent;
    rc_vec3 origin;
    rc_ivec32 *vertices; /* signed numbers of word_bits */
    /* The triangles in Morton order. Files list them in any order, and a frame would spend its time on cache
     * misses. */
    rc_primitive *primitives;
    bool culls; /* some material instance has back-face culling */
} rc_geometry;

/* Fills only word_bits, exponent and origin, which need no mesh. */
rc_geometry rc_geometry_format(rc_box box, int word_bits);
/* Fills the rest, given those and the mesh. */
rc_status rc_geometry_store(rc_arena *arena, rc_geometry *geometry, rc_error *err);
/* Both steps, for a scene in which nothing moves. */
rc_status rc_geometry_build(rc_arena *arena, const rc_scene *scene, int word_bits, rc_geometry *out,
                            rc_error *err);
static inline bool rc_geometry_culls(const rc_geometry *geometry, uint32_t triangle)
{
    return geometry->culls &&
           geometry->mesh.material_instances.items[geometry->mesh.triangles.items[triangle].material_instance]
               .cull;
}

/* Converts an eye or a light to stored units. False if it is out of range. */
bool rc_geometry_quantize(const rc_geometry *geometry, rc_vec3 world, rc_ivec *out);
/* That range, in world units from the origin. */
double rc_geometry_range(const rc_geometry *geometry);

#endif
