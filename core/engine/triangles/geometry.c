#include "core/engine/triangles/geometry.h"

/* Geometry that lies this many times its own size from the origin is centred first. Otherwise the offset
 * would use up its precision. */
enum { FAR_FROM_ORIGIN = 16 };

static double largest_coordinate(rc_box box, rc_vec3 origin)
{
    double largest = 0;
    for (int i = 0; i < 3; i++)
        largest = fmax(largest,
                       fmax(fabs(box.low.axis[i] - origin.axis[i]), fabs(box.high.axis[i] - origin.axis[i])));
    return largest;
}

rc_geometry rc_geometry_format(rc_box box, int word_bits)
{
    rc_geometry format = {.word_bits = word_bits};
    const rc_vec3 middle = rc_vec_scale(rc_vec_add(box.low, box.high), 0.5);
    const double size = largest_coordinate(box, middle);
    if (size > 0 && largest_coordinate(box, format.origin) > FAR_FROM_ORIGIN * size)
        format.origin = middle;

    const double largest = fmax(largest_coordinate(box, format.origin), 1e-100);
    int bits;
    frexp(largest, &bits);
    format.exponent = word_bits - 1 - bits;
    format.exponent -= round(ldexp(largest, format.exponent)) >= ldexp(1, word_bits - 1);
    return format;
}

double rc_geometry_range(const rc_geometry *geometry)
{
    return ldexp(1, geometry->word_bits + RC_EYE_EXTRA_BITS - 1 - geometry->exponent);
}

bool rc_geometry_quantize(const rc_geometry *geometry, rc_vec3 world, rc_ivec *out)
{
    const double scale = ldexp(1, geometry->exponent), limit = rc_geometry_range(geometry) * scale;
    for (int i = 0; i < 3; i++) {
        const double stored = round((world.axis[i] - geometry->origin.axis[i]) * scale);
        if (!(fabs(stored) < limit))
            return false;
        out->axis[i] = (int64_t)stored;
    }
    return true;
}

enum { CELL_BITS = 5, CELLS = 1 << 3 * CELL_BITS, PREFETCH_DISTANCE = 16 };

/* The Morton code (Z-order curve) of the coarse grid cell that holds the vertex. */
static uint16_t morton_code(rc_ivec32 vertex, int word_bits)
{
    uint64_t spread = 0; /* 20 bits for each axis */
    for (int axis = 0; axis < 3; axis++)
        spread |= ((uint64_t)rc_ivec_load(vertex).axis[axis] >> (word_bits - CELL_BITS) & 31) << 20 * axis;
    spread = (spread | spread << 8) & 0x100f0100f0100f;
    spread = (spread | spread << 4) & 0x10c3010c3010c3;
    spread = (spread | spread << 2) & 0x12490124901249;
    return (uint16_t)(spread | spread >> 19 | spread >> 38);
}

/* A counting sort by the cell of each triangle's first vertex. */
static rc_status order_triangles(rc_arena *arena, rc_geometry *geometry, rc_error *err)
{
    const rc_mesh *mesh = &geometry->mesh;
    uint16_t *cells, *triangle_cells; /* of the positions, and of the triangles */
    uint32_t *starts;
    RC_NEW(arena, cells, mesh->positions.count, err);
    RC_NEW(arena, triangle_cells, mesh->triangles.count + PREFETCH_DISTANCE, err);
    RC_NEW(arena, starts, CELLS + 1, err);
    RC_NEW(arena, geometry->primitives, mesh->triangles.count + RC_SPARE_PRIMITIVES, err);
    for (size_t i = 0; i < mesh->positions.count; i++)
        cells[i] = morton_code(geometry->vertices[i], geometry->word_bits);
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        triangle_cells[i] = cells[mesh->triangles.items[i].positions[0]];
        starts[triangle_cells[i] + 1]++;
    }
    for (int cell = 1; cell < CELLS; cell++)
        starts[cell] += starts[cell - 1];
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        const rc_triangle *triangle = &mesh->triangles.items[i];
        const uint32_t *at = triangle->positions, *normals = triangle->normals;
        __builtin_prefetch(&geometry->primitives[starts[triangle_cells[i + PREFETCH_DISTANCE]]], 1);
        geometry->primitives[starts[triangle_cells[i]]++] =
            (rc_primitive){{at[0], at[1], at[2]},
                           i,
                           triangle->material_instance & 0x3fffffff,
                           normals[0] == RC_NO_INDEX,
                           !((at[0] ^ normals[0]) | (at[1] ^ normals[1]) | (at[2] ^ normals[2]))};
    }
    return RC_OK;
}

rc_status rc_geometry_store(rc_arena *arena, rc_geometry *geometry, rc_error *err)
{
    const rc_mesh *mesh = &geometry->mesh;
    RC_NEW(arena, geometry->vertices, mesh->positions.count, err);
    const double scale = ldexp(1, geometry->exponent), limit = ldexp(1, geometry->word_bits - 1) - 1;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        const rc_vec3 scaled = rc_vec_scale(rc_vec_sub(mesh->positions.items[i], geometry->origin), scale);
        rc_ivec stored;
        /* Only a position that nothing uses can be out of range. */
        for (int axis = 0; axis < 3; axis++)
            stored.axis[axis] = rc_round(RC_CLAMP(scaled.axis[axis], -limit, limit));
        geometry->vertices[i] = rc_ivec_store(stored);
    }
    for (size_t i = 0; i < mesh->material_instances.count; i++)
        geometry->culls |= mesh->material_instances.items[i].cull;
    return order_triangles(arena, geometry, err);
}

rc_status rc_geometry_build(rc_arena *arena, const rc_scene *scene, int word_bits, rc_geometry *out,
                            rc_error *err)
{
    *out = rc_geometry_format(scene->bounds, word_bits);
    RC_TRY(rc_scene_mesh(arena, scene, &out->mesh, err));
    return rc_geometry_store(arena, out, err);
}
