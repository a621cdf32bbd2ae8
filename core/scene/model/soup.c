#include "core/scene/model/soup.h"

#include "core/scene/model/welder.h"

enum { LEAST_TRIANGLES = 1 << 14 };

/* One of the mesh's lists, and where a triangle has its indices into it. */
typedef struct attribute {
    void *items;
    size_t *count, *capacity;
    size_t offset;
} attribute;

static uint32_t *indices_of(const rc_mesh *mesh, size_t triangle, const attribute *list)
{
    return (uint32_t *)((char *)&mesh->triangles.items[triangle] + list->offset);
}

RC_INLINE rc_status weld_in_place(rc_arena *scratch, rc_mesh *mesh, attribute list, size_t size,
                                  rc_error *err)
{
    uint32_t *places;
    rc_welder welder = {.items = list.items};
    RC_NEW(scratch, places, *list.count, err);
    RC_TRY(rc_weld_reserve(scratch, &welder, size, mesh->triangles.count, err));
    for (size_t i = 0; i < *list.count; i += RC_WELD_BATCH)
        RC_TRY(rc_weld(scratch, &welder, (char *)list.items + i * size,
                       RC_MIN(*list.count - i, RC_WELD_BATCH), size, places + i, err));
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        uint32_t *indices = indices_of(mesh, i, &list);
        for (int corner = 0; corner < 3 && indices[0] != RC_NO_INDEX; corner++)
            indices[corner] = places[indices[corner]];
    }
    *list.count = *list.capacity = welder.count;
    return RC_OK;
}

/* Flat faces leave their normals in the list. */
static bool is_used(const rc_mesh *mesh, const attribute *list)
{
    for (size_t i = 0; i < mesh->triangles.count; i++)
        if (indices_of(mesh, i, list)[0] != RC_NO_INDEX)
            return true;
    return false;
}

static rc_status weld(rc_arena *arena, rc_mesh *mesh, attribute *list, size_t size, rc_error *err)
{
    if (*list->count == 0)
        return RC_OK;
    if (!is_used(mesh, list))
        *list->count = 0;
    rc_arena scratch = {0};
    const rc_status status = size == sizeof(rc_uv)
                                 ? weld_in_place(&scratch, mesh, *list, sizeof(rc_uv), err)
                                 : weld_in_place(&scratch, mesh, *list, sizeof(rc_vec3), err);
    rc_arena_free(&scratch);
    RC_TRY(status);
    list->items = rc_arena_resize(arena, list->items, *list->count, size);
    return list->items ? RC_OK : rc_out_of_memory(err);
}

#define WELD(name)                                                                   \
    do {                                                                             \
        attribute list = {mesh->name.items, &mesh->name.count, &mesh->name.capacity, \
                          offsetof(rc_triangle, name)};                              \
        RC_TRY(weld(arena, mesh, &list, sizeof *mesh->name.items, err));             \
        mesh->name.items = list.items;                                               \
    } while (0)

rc_status rc_mesh_weld_soup(rc_arena *arena, rc_mesh *mesh, rc_error *err)
{
    if (mesh->triangles.count < LEAST_TRIANGLES || mesh->positions.count < 2 * mesh->triangles.count)
        return RC_OK;
    if (mesh->colors.count + mesh->lines.count == 0) /* These go by the indices of positions too. */
        WELD(positions);
    WELD(normals);
    WELD(uvs);
    return RC_OK;
}
