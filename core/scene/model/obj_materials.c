#include "core/scene/model/obj_materials.h"

#include "core/base/numbers.h"

typedef struct dresser {
    rc_arena *arena;
    const rc_mtl_set *materials;
    rc_mesh *mesh;
    uint32_t *made; /* index + 1 of the finish for each entry and look */
    rc_error *err;
} dresser;

enum { PLAIN, PAINTED, TEXTURED, LOOKS };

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

static bool painted(const rc_obj_colors *colors, const uint32_t *positions, int count)
{
    for (int i = 0; i < count; i++)
        if (positions[i] >= colors->by_position.count || !colors->by_position.items[positions[i]].given)
            return false;
    return true;
}

static rc_status wear(dresser *d, uint32_t look, uint32_t *finish)
{
    uint32_t *made = &d->made[*finish * LOOKS + look];
    if (!*made) {
        rc_material_instance added = {.material = d->materials->entries.items[*finish].material,
                                      .vertex_colors = look == PAINTED};
        if (look != TEXTURED)
            added.material.texture = NULL;
        RC_PUSH(d->arena, d->mesh->material_instances, added, d->err);
        *made = (uint32_t)d->mesh->material_instances.count;
    }
    *finish = *made - 1;
    return RC_OK;
}

/* Another material may share the coordinates, so they are copied. */
static rc_status move_uvs(dresser *d, const rc_mtl_entry *entry, uint32_t uvs[3])
{
    if (entry->scale.u == 1 && entry->scale.v == 1 && entry->offset.u == 0 && entry->offset.v == 0)
        return RC_OK;
    for (int i = 0; i < 3; i++) {
        const rc_uv was = d->mesh->uvs.items[uvs[i]];
        const rc_uv moved = {was.u * entry->scale.u + entry->offset.u,
                             was.v * entry->scale.v + entry->offset.v};
        uvs[i] = (uint32_t)d->mesh->uvs.count;
        RC_PUSH(d->arena, d->mesh->uvs, moved, d->err);
    }
    return RC_OK;
}

rc_status rc_obj_finish(rc_arena *arena, const rc_mtl_set *materials, const rc_obj_colors *colors,
                        rc_mesh *mesh, rc_error *err)
{
    dresser d = {arena, materials, mesh, NULL, err};
    RC_NEW(materials->scratch, d.made, materials->entries.count * LOOKS, err);
    /* Where all look alike, the first triangle's finish is 0, as the others' are already. */
    const bool alike = materials->entries.count == 1 && !materials->entries.items[0].material.texture &&
                       colors->by_position.count == 0;
    for (size_t i = 0; i < (alike ? RC_MIN(mesh->triangles.count, 1) : mesh->triangles.count); i++) {
        rc_triangle *triangle = &mesh->triangles.items[i];
        const rc_mtl_entry *entry = &materials->entries.items[triangle->material_instance];
        const bool textured = entry->material.texture && triangle->uvs[0] != RC_NO_INDEX;
        if (textured)
            RC_TRY(move_uvs(&d, entry, triangle->uvs));
        RC_TRY(wear(&d,
                    textured                                  ? TEXTURED
                    : painted(colors, triangle->positions, 3) ? PAINTED
                                                              : PLAIN,
                    &triangle->material_instance));
    }
    for (size_t i = 0; i < mesh->strokes.count; i++) {
        rc_stroke *stroke = &mesh->strokes.items[i];
        RC_TRY(wear(&d, painted(colors, stroke->positions, 2) ? PAINTED : PLAIN, &stroke->material_instance));
    }
    for (size_t i = 0; i < colors->by_position.count; i++) {
        const rc_obj_color *color = &colors->by_position.items[i];
        RC_PUSH(arena, mesh->colors, colors->to_255 ? color->of_255 : color->of_1, err);
    }
    return mesh->colors.count ? rc_mesh_pad_colors(arena, mesh, err) : RC_OK;
}
