#include "core/scene/model/gltf/gltf.h"

#include "core/scene/model/gltf/assembly.h"
#include "core/scene/model/gltf/buffers.h"
#include "core/scene/model/non_finite.h"

enum { TRIANGLES, LINES, VERTICES, MORPHS, TOTALS };
enum { MAX_MORPHS = 1 << 27 };

typedef struct opened_mesh {
    const cJSON *item; /* NULL until a node shows it */
    RC_LIST(rc_gltf_primitive) primitives;
    double totals[TOTALS]; /* doubles, which cannot overflow */
} opened_mesh;

typedef struct reader {
    rc_gltf gltf;
    rc_gltf_materials materials;
    bool painted;
    rc_gltf_placements placements;
    opened_mesh *meshes;
    double totals[TOTALS];
    bool has_normals, has_uvs, has_colors;
} reader;

static rc_status open_mesh(reader *r, const cJSON *item, opened_mesh *out)
{
    out->item = item;
    for (const cJSON *child = rc_json_get(item, "primitives")->child; child; child = child->next) {
        rc_gltf_primitive primitive;
        RC_TRY(rc_gltf_primitive_open(&r->materials, child, r->painted, &primitive));
        if (primitive.shapes == 0)
            continue;
        RC_PUSH(r->gltf.scratch, out->primitives, primitive, r->gltf.err);
        out->totals[primitive.mode >= RC_GLTF_TRIANGLES ? TRIANGLES : LINES] += (double)primitive.shapes;
        out->totals[VERTICES] += (double)primitive.vertices;
        out->totals[MORPHS] += (double)primitive.vertices * cJSON_GetArraySize(primitive.targets);
        r->has_normals |= primitive.normals != NULL;
        r->has_uvs |= primitive.uvs != NULL;
        r->has_colors |= primitive.colors != NULL;
    }
    return RC_OK;
}

static rc_status count(reader *r, const rc_gltf_placement *placement)
{
    static const struct {
        int limit;
        const char *name;
    } KINDS[TOTALS] = {{RC_MAX_TRIANGLES, "triangles"},
                       {RC_MAX_VERTICES, "lines and points"},
                       {RC_MAX_VERTICES, "vertices"},
                       {MAX_MORPHS, "vertices times their morph targets"}};
    const cJSON *index = rc_json_get(placement->node, "mesh");
    opened_mesh *mesh = &r->meshes[index->valueint];
    if (!mesh->item)
        RC_TRY(open_mesh(r, rc_gltf_item(&r->gltf, RC_GLTF_MESHES, index), mesh));
    for (int i = 0; i < TOTALS; i++) {
        r->totals[i] += mesh->totals[i] * (double)placement->copies;
        if (r->totals[i] > KINDS[i].limit)
            return rc_bad_gltf(
                &r->gltf, placement->node,
                "takes the model past the limit of %d %s, counting a mesh as often as it is shown",
                KINDS[i].limit, KINDS[i].name);
    }
    return RC_OK;
}

static rc_status reserve(const reader *r, rc_arena *arena, rc_mesh *mesh)
{
    rc_error *err = r->gltf.err;
    const size_t vertices = (size_t)r->totals[VERTICES];
    RC_RESERVE(arena, mesh->triangles, (size_t)r->totals[TRIANGLES], err);
    RC_RESERVE(arena, mesh->positions, vertices, err);
    RC_RESERVE(arena, mesh->normals, r->has_normals ? vertices : 0, err);
    RC_RESERVE(arena, mesh->uvs, r->has_uvs ? vertices : 0, err);
    RC_RESERVE(arena, mesh->colors, r->has_colors ? vertices : 0, err);
    RC_RESERVE(arena, mesh->lines, (size_t)r->totals[LINES], err);
    return RC_OK;
}

static rc_status add_copies(const reader *r, const rc_gltf_placement *placement, rc_gltf_assembly *assembly)
{
    const opened_mesh *mesh = &r->meshes[rc_json_int(placement->node, "mesh")];
    const cJSON *own = rc_json_get(placement->node, "weights"),
                *weights = own ? own : rc_json_get(mesh->item, "weights");
    for (size_t copy = 0; mesh->primitives.count && copy < placement->copies; copy++) {
        const rc_affine transform = rc_gltf_transform_of_copy(placement, copy);
        for (size_t i = 0; i < mesh->primitives.count; i++)
            RC_TRY(
                rc_gltf_assemble(assembly, &mesh->primitives.items[i], &transform, placement->skin, weights));
    }
    return RC_OK;
}

static rc_status read_file(reader *r, rc_arena *arena, const char *path, rc_mesh *mesh)
{
    rc_gltf *gltf = &r->gltf;
    RC_TRY(rc_gltf_open(gltf, path));
    RC_TRY(rc_gltf_find_files(gltf, r->painted));
    RC_TRY(rc_gltf_place_meshes(gltf, &r->placements));
    RC_NEW(gltf->scratch, r->meshes, gltf->lists[RC_GLTF_MESHES].count, gltf->err);
    for (size_t i = 0; i < r->placements.count; i++)
        RC_TRY(count(r, &r->placements.items[i]));
    if (r->totals[TRIANGLES] + r->totals[LINES] == 0)
        return rc_bad_gltf(
            gltf, NULL,
            "no node of its default scene has triangles, lines or points, so there is nothing to draw");
    RC_TRY(reserve(r, arena, mesh));
    rc_gltf_assembly assembly = {.gltf = gltf, .arena = arena, .mesh = mesh};
    for (size_t i = 0; i < r->placements.count; i++)
        RC_TRY(add_copies(r, &r->placements.items[i], &assembly));
    mesh->normals.count = r->has_normals ? mesh->positions.count : 0;
    mesh->uvs.count = r->has_uvs ? mesh->positions.count : 0;
    mesh->colors.count = r->has_colors ? mesh->positions.count : 0;
    rc_gltf_warn_of_left_out(gltf);
    rc_warn_non_finite(gltf->loader->warnings, path, assembly.non_finite_colors, "colours", "they are white");
    return rc_mesh_drop_non_finite(mesh, path, gltf->loader->warnings, gltf->err);
}

rc_status rc_gltf_read(rc_loader *loader, rc_arena *arena, const char *path, bool materials, rc_mesh *out,
                       rc_error *err)
{
    rc_arena scratch = {0};
    reader r = {{.loader = loader, .scratch = &scratch, .err = err}, {.gltf = &r.gltf}, .painted = materials};
    *out = (rc_mesh){0};
    const rc_status status = read_file(&r, arena, path, out);
    rc_arena_free(&scratch);
    return status;
}
