#include "core/engine/solid/geometry.h"

/* Geometry that is this many times its own size from the origin would waste its word on being there. */
enum { FAR_FROM_ORIGIN = 16 };

static double largest_coordinate(rc_box box, rc_vec3 origin)
{
    double largest = 0;
    for (int i = 0; i < 3; i++)
        largest = fmax(largest,
                       fmax(fabs(box.low.axis[i] - origin.axis[i]), fabs(box.high.axis[i] - origin.axis[i])));
    return largest;
}

rc_geometry rc_geometry_plan(const rc_scene *scene, int word_bits)
{
    rc_geometry plan = {.word_bits = word_bits};
    const rc_box box = scene->bounds;
    const rc_vec3 middle = rc_vec_scale(rc_vec_add(box.low, box.high), 0.5);
    const double size = largest_coordinate(box, middle);
    if (size > 0 && largest_coordinate(box, plan.origin) > FAR_FROM_ORIGIN * size)
        plan.origin = middle;

    const double largest = fmax(largest_coordinate(box, plan.origin), 1e-100);
    int bits;
    frexp(largest, &bits);
    plan.exponent = word_bits - 1 - bits;
    plan.exponent -= round(ldexp(largest, plan.exponent)) >= ldexp(1, word_bits - 1);
    return plan;
}

double rc_geometry_reach(const rc_geometry *geometry)
{
    return ldexp(1, geometry->word_bits + RC_EYE_EXTRA_BITS - 1 - geometry->exponent);
}

bool rc_geometry_place(const rc_geometry *geometry, rc_vec3 world, rc_ivec *out)
{
    const double scale = ldexp(1, geometry->exponent), limit = rc_geometry_reach(geometry) * scale;
    for (int i = 0; i < 3; i++) {
        const double stored = round((world.axis[i] - geometry->origin.axis[i]) * scale);
        if (!(fabs(stored) < limit))
            return false;
        out->axis[i] = (int64_t)stored;
    }
    return true;
}

rc_status rc_geometry_build(rc_arena *arena, const rc_scene *scene, int word_bits, rc_geometry *out,
                            rc_error *err)
{
    *out = rc_geometry_plan(scene, word_bits);
    RC_TRY(rc_scene_mesh(arena, scene, &out->mesh, err));
    RC_NEW(arena, out->vertices, out->mesh.positions.count, err);
    const double scale = ldexp(1, out->exponent), limit = ldexp(1, word_bits - 1) - 1;
    for (size_t i = 0; i < out->mesh.positions.count; i++) {
        const rc_vec3 scaled = rc_vec_scale(rc_vec_sub(out->mesh.positions.items[i], out->origin), scale);
        rc_ivec stored;
        /* Only a position that nothing uses can be out of range. */
        for (int axis = 0; axis < 3; axis++)
            stored.axis[axis] = llround(RC_CLAMP(scaled.axis[axis], -limit, limit));
        out->vertices[i] = rc_ivec_store(stored);
    }
    return RC_OK;
}
