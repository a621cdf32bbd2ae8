#include "core/scene/model/obj_materials.h"

#include "core/base/numbers.h"
#include "core/scene/model/mtl_reading.h"

typedef struct assigner {
    rc_arena *arena;
    const rc_mtl_set *materials;
    rc_mesh *mesh;
    uint32_t *instances; /* by MTL entry and variant: index + 1, or 0 if there is none yet */
    rc_error *err;
} assigner;

/* Flags for what colours a face. One MTL material needs an instance for each variant that is used. */
enum { VERTEX_COLORS = 1, TEXTURED = 2, VARIANTS = 4 };

rc_status rc_obj_colors_set(rc_arena *scratch, rc_obj_colors *colors, size_t position, const double rgb[3],
                            rc_error *err)
{
    while (colors->by_position.count < position)
        RC_PUSH(scratch, colors->by_position, ((rc_obj_color){RC_WHITE, RC_WHITE, false}), err);
    const rc_obj_color color = {rc_color_from_reals(rgb, 255), rc_color_from_reals(rgb, 1), true};
    RC_PUSH(scratch, colors->by_position, color, err);
    colors->to_255 |= rgb[0] >= 2 || rgb[1] >= 2 || rgb[2] >= 2;
    return RC_OK;
}

static bool all_have_colors(const rc_obj_colors *colors, const uint32_t *positions, int count)
{
    for (int i = 0; i < count; i++)
        if (positions[i] >= colors->by_position.count || !colors->by_position.items[positions[i]].given)
            return false;
    return true;
}

/* Changes *index from an MTL entry to a material instance, which is added if it is new. */
static rc_status assign_instance(assigner *a, uint32_t variant, uint32_t *index)
{
    uint32_t *instance = &a->instances[*index * VARIANTS + variant];
    if (!*instance) {
        rc_mtl_entry *entry = &a->materials->entries.items[*index];
        entry->used = true;
        rc_material_instance added = {.material = entry->material, .vertex_colors = variant & VERTEX_COLORS};
        if (!(variant & TEXTURED))
            rc_material_drop_textures(&added.material, true);
        added.material.tinted &= !added.vertex_colors;
        RC_PUSH(a->arena, a->mesh->material_instances, added, a->err);
        *instance = (uint32_t)a->mesh->material_instances.count;
    }
    *index = *instance - 1;
    return RC_OK;
}

/* Applies a map's -s and -o. Another material may share the coordinates, so they are copied. */
static rc_status transform_uvs(assigner *a, const rc_mtl_map *map, uint32_t uvs[3])
{
    if (map->scale.u == 1 && map->scale.v == 1 && map->offset.u == 0 && map->offset.v == 0)
        return RC_OK;
    for (int i = 0; i < 3; i++) {
        const rc_uv uv = a->mesh->uvs.items[uvs[i]];
        const rc_uv transformed = {uv.u * map->scale.u + map->offset.u, uv.v * map->scale.v + map->offset.v};
        uvs[i] = (uint32_t)a->mesh->uvs.count;
        RC_PUSH(a->arena, a->mesh->uvs, transformed, a->err);
    }
    return RC_OK;
}

static bool lie_past_edges(const rc_mesh *mesh, const uint32_t uvs[3])
{
    bool past = false;
    for (int i = 0; i < 3; i++)
        past |= fmax(fabs(mesh->uvs.items[uvs[i]].u - 0.5), fabs(mesh->uvs.items[uvs[i]].v - 0.5)) > 0.5;
    return past;
}

static rc_status assign_triangle(assigner *a, const rc_obj_colors *colors, rc_triangle *triangle)
{
    rc_mtl_entry *entry = &a->materials->entries.items[triangle->material_instance];
    const bool has_uvs = triangle->uvs[0] != RC_NO_INDEX;
    entry->used_with_uvs |= has_uvs;
    uint32_t variant = 0;
    if (has_uvs && rc_material_has_textures(&entry->material)) {
        variant = TEXTURED;
        RC_TRY(transform_uvs(a, rc_mtl_first_map(entry), triangle->uvs));
        entry->used_past_edges |= entry->maps[RC_MAP_KD].clamped && lie_past_edges(a->mesh, triangle->uvs);
    }
    if (!(has_uvs && entry->material.texture) && all_have_colors(colors, triangle->positions, 3))
        variant |= VERTEX_COLORS;
    return assign_instance(a, variant, &triangle->material_instance);
}

rc_status rc_obj_assign_materials(rc_arena *arena, const rc_mtl_set *materials, const rc_obj_colors *colors,
                                  rc_mesh *mesh, rc_error *err)
{
    assigner a = {arena, materials, mesh, NULL, err};
    rc_mtl_apply_reading(materials);
    RC_NEW(materials->scratch, a.instances, materials->entries.count * VARIANTS, err);
    /* With one untextured material, every triangle's index is 0 already. The first one adds that instance. */
    const bool uniform = materials->entries.count == 1 &&
                         !rc_material_has_textures(&materials->entries.items[0].material) &&
                         colors->by_position.count == 0;
    for (size_t i = 0; i < (uniform ? RC_MIN(mesh->triangles.count, 1) : mesh->triangles.count); i++)
        RC_TRY(assign_triangle(&a, colors, &mesh->triangles.items[i]));
    for (size_t i = 0; i < mesh->lines.count; i++) {
        rc_mesh_line *line = &mesh->lines.items[i];
        RC_TRY(assign_instance(&a, all_have_colors(colors, line->positions, 2) ? VERTEX_COLORS : 0,
                               &line->material_instance));
    }
    for (size_t i = 0; i < colors->by_position.count; i++) {
        const rc_obj_color *color = &colors->by_position.items[i];
        RC_PUSH(arena, mesh->colors, colors->to_255 ? color->of_255 : color->of_1, err);
    }
    RC_TRY(rc_mtl_warn_of_omissions(materials, err));
    return mesh->colors.count ? rc_mesh_pad_colors(arena, mesh, err) : RC_OK;
}
