#include "core/scene/model/gltf/assembly.h"

#include "core/scene/model/gltf/srgb.h"
#include "core/scene/model/non_finite.h"

typedef struct copy {
    rc_gltf_assembly *assembly;
    const rc_gltf_primitive *primitive;
    const uint32_t *used;  /* NULL if it takes every element */
    uint32_t first, count; /* its vertices in the mesh */
} copy;

static size_t element_of(const copy *c, size_t vertex)
{
    return c->used ? c->used[vertex] : vertex;
}

static rc_status check_indices(rc_gltf *gltf, const rc_gltf_primitive *primitive)
{
    const rc_accessor indices = *primitive->indices;
    for (size_t i = 0; i < indices.count; i++)
        if (rc_accessor_index(&indices, i) >= primitive->positions->count)
            return rc_bad_gltf(gltf, rc_json_get(primitive->item, "indices"),
                               "element %zu names the vertex %u; they count from 0, and there are %zu", i,
                               rc_accessor_index(&indices, i), primitive->positions->count);
    return RC_OK;
}

static rc_status pick_vertices(copy *c)
{
    rc_gltf_assembly *a = c->assembly;
    const rc_gltf_primitive *primitive = c->primitive;
    if (a->places.capacity < primitive->positions->count) {
        RC_RESERVE(a->gltf->scratch, a->places, RC_MAX(primitive->positions->count, 2 * a->places.capacity),
                   a->gltf->err);
        a->used.count = 0;
    }
    while (a->used.count > 0)
        a->places.items[a->used.items[--a->used.count]] = 0;
    for (size_t i = 0; i < primitive->corners; i++) {
        const uint32_t element = rc_accessor_index(primitive->indices, i);
        if (a->places.items[element])
            continue;
        RC_PUSH(a->gltf->scratch, a->used, element, a->gltf->err);
        a->places.items[element] = (uint32_t)a->used.count;
    }
    c->used = a->used.items;
    c->count = (uint32_t)a->used.count;
    return RC_OK;
}

static void read_vectors(const copy *c, rc_accessor accessor, const rc_affine *transform, rc_vec3 *out)
{
    const rc_affine by = *transform;
    for (size_t i = 0; i < c->count; i++)
        out[i] = rc_affine_point(&by, rc_accessor_vector(&accessor, element_of(c, i)));
}

static bool morphs_paint(const rc_gltf_primitive *primitive, const cJSON *target)
{
    char uvs[32];
    snprintf(uvs, sizeof uvs, "TEXCOORD_%d", primitive->material->mapping.set);
    return (primitive->uvs && rc_json_get(target, uvs)) ||
           (primitive->colors && rc_json_get(target, "COLOR_0"));
}

/* Adds the weighted differences of each target's attribute `name`. */
static rc_status morph(const copy *c, const char *name, const cJSON *weights, const rc_affine *transform,
                       rc_vec3 *out)
{
    rc_gltf *gltf = c->assembly->gltf;
    const cJSON *targets = c->primitive->targets;
    for (const cJSON *target = targets ? targets->child : NULL, *weight = weights ? weights->child : NULL;
         target && weight; target = target->next, weight = weight->next) {
        if (weight->valuedouble == 0)
            continue;
        if (morphs_paint(c->primitive, target))
            RC_TRY(rc_gltf_leave_out(gltf, "the morphing of colours and texture coordinates"));
        const cJSON *index = rc_json_get(target, name);
        const rc_accessor *differences;
        RC_TRY(rc_accessor_open(gltf, index, 3, 3, &differences));
        if (differences && differences->count < c->primitive->positions->count)
            return rc_bad_gltf(gltf, index, "has %zu elements for %zu vertices", differences->count,
                               c->primitive->positions->count);
        for (size_t i = 0; differences && i < c->count; i++) {
            const rc_vec3 difference =
                rc_vec_scale(rc_accessor_vector(differences, element_of(c, i)), weight->valuedouble);
            out[i] = rc_vec_add(out[i], rc_affine_direction(transform, difference));
        }
    }
    return RC_OK;
}

static rc_status blend_joints(const copy *c, const rc_gltf_skin *skin, size_t element, rc_affine *out)
{
    const rc_gltf_primitive *primitive = c->primitive;
    double total = 0;
    *out = (rc_affine){0};
    for (int i = 0; i < 4 * RC_GLTF_JOINT_SETS && primitive->joints[i / 4]; i++) {
        const double weight = rc_accessor_number(primitive->weights[i / 4], element, i % 4),
                     joint = rc_accessor_number(primitive->joints[i / 4], element, i % 4);
        if (weight == 0)
            continue;
        if (!(joint >= 0 && joint < (double)skin->count))
            return rc_bad_gltf(c->assembly->gltf, primitive->item,
                               "vertex %zu names the joint %g; they count from 0, and the skin has %zu",
                               element, joint, skin->count);
        for (int column = 0; column < 4; column++)
            out->columns[column] = rc_vec_add(
                out->columns[column], rc_vec_scale(skin->items[(size_t)joint].columns[column], weight));
        total += weight;
    }
    if (total == 0)
        *out = RC_IDENTITY;
    for (int column = 0; total != 0 && column < 4; column++) /* Rounded weights do not add up to 1. */
        out->columns[column] = rc_vec_scale(out->columns[column], 1 / total);
    return RC_OK;
}

/* Linear blend skinning. `normals` may be NULL. */
static rc_status apply_skin(const copy *c, const rc_gltf_skin *skin, rc_vec3 *positions, rc_vec3 *normals)
{
    for (size_t i = 0; i < c->count; i++) {
        rc_affine blend;
        RC_TRY(blend_joints(c, skin, element_of(c, i), &blend));
        positions[i] = rc_affine_point(&blend, positions[i]);
        if (normals) {
            blend = rc_affine_of_normals(&blend);
            normals[i] = rc_affine_direction(&blend, normals[i]);
        }
    }
    return RC_OK;
}

/* A skinned mesh follows its joints alone, and not its node. */
static rc_status add_geometry(const copy *c, const rc_affine *transform, const rc_gltf_skin *skin,
                              const cJSON *weights)
{
    const rc_gltf_primitive *primitive = c->primitive;
    rc_mesh *mesh = c->assembly->mesh;
    const bool skinned = skin && primitive->joints[0];
    const rc_affine of_points = skinned ? RC_IDENTITY : *transform,
                    of_normals = rc_affine_of_normals(&of_points);
    rc_vec3 *positions = mesh->positions.items + c->first,
            *normals = primitive->normals ? mesh->normals.items + c->first : NULL;
    read_vectors(c, *primitive->positions, &of_points, positions);
    RC_TRY(morph(c, "POSITION", weights, &of_points, positions));
    if (normals) {
        read_vectors(c, *primitive->normals, &of_normals, normals);
        RC_TRY(morph(c, "NORMAL", weights, &of_normals, normals));
    }
    if (skinned)
        RC_TRY(apply_skin(c, skin, positions, normals));
    for (size_t i = 0; normals && i < c->count; i++)
        normals[i] = rc_vec_is_finite(normals[i]) ? rc_vec_unit(normals[i]) : normals[i];
    return RC_OK;
}

static void add_uvs(const copy *c, rc_uv *out)
{
    const rc_accessor uvs = *c->primitive->uvs;
    const rc_gltf_mapping by = c->primitive->material->mapping;
    for (size_t i = 0; i < c->count; i++) {
        const double u = rc_accessor_number(&uvs, element_of(c, i), 0),
                     v = rc_accessor_number(&uvs, element_of(c, i), 1);
        out[i] = (rc_uv){by.along_u.u * u + by.along_v.u * v + by.origin.u,
                         by.along_u.v * u + by.along_v.v * v + by.origin.v};
    }
}

static rc_color color_of(const copy *c, size_t vertex)
{
    if (!c->primitive->colors)
        return RC_WHITE;
    rc_accessor colors = *c->primitive->colors;
    colors.normalized = true; /* as the specification requires of integers, and some exporters forget */
    const rc_vec3 own = rc_accessor_vector(&colors, element_of(c, vertex)),
                  factor = c->primitive->material->factor;
    if (rc_vec_is_finite(own))
        return rc_srgb_of_linear(rc_vec(own.x * factor.x, own.y * factor.y, own.z * factor.z));
    c->assembly->non_finite_colors++;
    return rc_srgb_of_linear(factor);
}

RC_INLINE uint32_t vertex_at(const copy *c, const rc_accessor *indices, size_t corner)
{
    const uint32_t element = indices->data ? rc_accessor_index(indices, corner) : (uint32_t)corner;
    return c->first + (c->used ? c->assembly->places.items[element] - 1 : element);
}

static void add_triangles(copy c, rc_accessor indices, bool mirrored, uint32_t instance)
{
    const rc_gltf_mode mode = c.primitive->mode;
    const size_t count = c.primitive->shapes;
    const uint32_t no_normal = c.primitive->normals ? 0 : RC_NO_INDEX,
                   no_uv = c.primitive->uvs ? 0 : RC_NO_INDEX;
    rc_mesh *mesh = c.assembly->mesh;
    rc_triangle *out = mesh->triangles.items + mesh->triangles.count;
    mesh->triangles.count += count;
    for (size_t i = 0; i < count; i++) {
        const size_t start = mode == RC_GLTF_TRIANGLES ? 3 * i : i;
        const size_t turned = mirrored != (mode == RC_GLTF_TRIANGLE_STRIP && i % 2);
        const uint32_t first = vertex_at(&c, &indices, mode == RC_GLTF_TRIANGLE_FAN ? 0 : start),
                       second = vertex_at(&c, &indices, start + 1 + turned),
                       third = vertex_at(&c, &indices, start + 2 - turned);
        out[i] = (rc_triangle){{first, second, third},
                               {first | no_normal, second | no_normal, third | no_normal},
                               {first | no_uv, second | no_uv, third | no_uv},
                               instance};
    }
}

static void add_lines(const copy *c, const rc_accessor *indices, uint32_t instance)
{
    const rc_gltf_primitive *primitive = c->primitive;
    rc_mesh *mesh = c->assembly->mesh;
    for (size_t i = 0; i < primitive->shapes; i++) {
        const size_t from = primitive->mode == RC_GLTF_LINES ? 2 * i : i,
                     to = from + (primitive->mode != RC_GLTF_POINTS);
        mesh->lines.items[mesh->lines.count++] = (rc_mesh_line){
            {vertex_at(c, indices, from), vertex_at(c, indices, to == primitive->corners ? 0 : to)},
            instance};
    }
}

rc_status rc_gltf_assemble(rc_gltf_assembly *assembly, const rc_gltf_primitive *primitive,
                           const rc_affine *transform, const rc_gltf_skin *skin, const cJSON *weights)
{
    rc_mesh *mesh = assembly->mesh;
    copy c = {assembly, primitive, NULL, (uint32_t)mesh->positions.count, (uint32_t)primitive->vertices};
    if (primitive->indices)
        RC_TRY(check_indices(assembly->gltf, primitive));
    if (primitive->indices && primitive->vertices < primitive->positions->count)
        RC_TRY(pick_vertices(&c));
    RC_TRY(add_geometry(&c, transform, skin, weights));
    if (primitive->uvs)
        add_uvs(&c, mesh->uvs.items + c.first);
    for (size_t i = 0; mesh->colors.capacity && i < c.count; i++)
        mesh->colors.items[c.first + i] = color_of(&c, i);
    mesh->positions.count += c.count;

    uint32_t instance;
    RC_TRY(rc_gltf_material_instance(assembly->arena, primitive->material, primitive->uvs, primitive->colors,
                                     mesh, &instance, assembly->gltf->err));
    const rc_accessor indices = primitive->indices ? *primitive->indices : (rc_accessor){0};
    if (primitive->mode >= RC_GLTF_TRIANGLES)
        add_triangles(c, indices, rc_affine_mirrors(transform), instance);
    else
        add_lines(&c, &indices, instance);
    return RC_OK;
}
