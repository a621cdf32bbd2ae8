#include "core/scene/mesh.h"

#include "core/base/numbers.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

RC_INLINE void expand_box(rc_box *box, const rc_vec3 *point)
{
    for (int axis = 0; axis < 3; axis++) {
        box->low.axis[axis] = RC_MIN(box->low.axis[axis], point->axis[axis]);
        box->high.axis[axis] = RC_MAX(box->high.axis[axis], point->axis[axis]);
    }
}

void rc_box_include(rc_box *box, rc_vec3 point)
{
    expand_box(box, &point);
}

rc_status rc_mesh_bounds(const rc_mesh *mesh, rc_box *out, rc_error *err)
{
    *out = (rc_box){0};
    if (mesh->triangles.count + mesh->lines.count == 0)
        return RC_OK;
    bool *used = calloc(mesh->positions.count, sizeof *used);
    if (!used)
        return rc_out_of_memory(err);
    for (size_t i = 0; i < mesh->triangles.count; i++)
        for (int corner = 0; corner < 3; corner++)
            used[mesh->triangles.items[i].positions[corner]] = true;
    for (size_t i = 0; i < mesh->lines.count; i++)
        for (int end = 0; end < 2; end++)
            used[mesh->lines.items[i].positions[end]] = true;
    rc_box box = {rc_vec(INFINITY, INFINITY, INFINITY), rc_vec(-INFINITY, -INFINITY, -INFINITY)};
    for (size_t i = 0; i < mesh->positions.count; i++)
        if (used[i])
            expand_box(&box, &mesh->positions.items[i]);
    free(used);
    *out = box;
    return RC_OK;
}

static void offset_indices(uint32_t *indices, int count, size_t by)
{
    for (int i = 0; i < count; i++)
        if (indices[i] != RC_NO_INDEX)
            indices[i] += (uint32_t)by;
}

static rc_status append_elements(rc_arena *arena, rc_mesh *mesh, const rc_mesh *part, rc_error *err)
{
    for (size_t i = 0; i < part->triangles.count; i++) {
        rc_triangle triangle = part->triangles.items[i];
        offset_indices(triangle.positions, 3, mesh->positions.count);
        offset_indices(triangle.normals, 3, mesh->normals.count);
        offset_indices(triangle.uvs, 3, mesh->uvs.count);
        offset_indices(&triangle.material_instance, 1, mesh->material_instances.count);
        RC_PUSH(arena, mesh->triangles, triangle, err);
    }
    for (size_t i = 0; i < part->lines.count; i++) {
        rc_mesh_line line = part->lines.items[i];
        offset_indices(line.positions, 2, mesh->positions.count);
        offset_indices(&line.material_instance, 1, mesh->material_instances.count);
        RC_PUSH(arena, mesh->lines, line, err);
    }
    return RC_OK;
}

rc_status rc_mesh_pad_colors(rc_arena *arena, rc_mesh *mesh, rc_error *err)
{
    while (mesh->colors.count < mesh->positions.count)
        RC_PUSH(arena, mesh->colors, RC_WHITE, err);
    return RC_OK;
}

/* Grows a list by an eighth more than it needs. RC_PUSH's doubling would waste gigabytes near the limits. If
 * this fails, RC_PUSH reports it. */
#define RESERVE_MORE(arena, list, more)                                                      \
    do {                                                                                     \
        const size_t needed = (list).count + (more), room = needed + needed / 8;             \
        void *grown = needed > (list).capacity                                               \
                          ? rc_arena_resize(arena, (list).items, room, sizeof *(list).items) \
                          : NULL;                                                            \
        if (grown) {                                                                         \
            (list).items = grown;                                                            \
            (list).capacity = room;                                                          \
        }                                                                                    \
    } while (0)

rc_status rc_mesh_append(rc_arena *arena, rc_mesh *mesh, const rc_mesh *part, rc_error *err)
{
    RESERVE_MORE(arena, mesh->triangles, part->triangles.count);
    RESERVE_MORE(arena, mesh->positions, part->positions.count);
    RESERVE_MORE(arena, mesh->normals, part->normals.count);
    RC_TRY(append_elements(arena, mesh, part, err));
    if (part->colors.count)
        RC_TRY(rc_mesh_pad_colors(arena, mesh, err));
    for (size_t i = 0; i < part->colors.count; i++)
        RC_PUSH(arena, mesh->colors, part->colors.items[i], err);
    for (size_t i = 0; i < part->positions.count; i++)
        RC_PUSH(arena, mesh->positions, part->positions.items[i], err);
    for (size_t i = 0; i < part->normals.count; i++)
        RC_PUSH(arena, mesh->normals, part->normals.items[i], err);
    for (size_t i = 0; i < part->uvs.count; i++)
        RC_PUSH(arena, mesh->uvs, part->uvs.items[i], err);
    for (size_t i = 0; i < part->material_instances.count; i++)
        RC_PUSH(arena, mesh->material_instances, part->material_instances.items[i], err);
    return mesh->colors.count ? rc_mesh_pad_colors(arena, mesh, err) : RC_OK;
}

void rc_mesh_drop_unread_textures(rc_mesh *mesh)
{
    for (size_t i = 0; i < mesh->material_instances.count; i++)
        rc_material_drop_textures(&mesh->material_instances.items[i].material, false);
}

rc_status rc_mesh_add_triangle(rc_arena *arena, rc_mesh *mesh, const rc_vec3 corners[3],
                               uint32_t material_instance, rc_error *err)
{
    const uint32_t first = (uint32_t)mesh->positions.count;
    for (int i = 0; i < 3; i++)
        RC_PUSH(arena, mesh->positions, corners[i], err);
    const rc_triangle triangle = {
        {first, first + 1, first + 2}, RC_NO_INDICES, RC_NO_INDICES, material_instance};
    RC_PUSH(arena, mesh->triangles, triangle, err);
    return RC_OK;
}

static uint64_t hash_point(rc_vec3 point)
{
    const rc_vec3 key = rc_vec_add(point, rc_vec(0, 0, 0)); /* Adding 0 turns -0 into 0. */
    return XXH3_64bits(&key, sizeof key);
}

rc_status rc_mesh_weld(rc_mesh *mesh, rc_error *err)
{
    const int bits = rc_bit_length(mesh->positions.count) + 1;
    const size_t size = (size_t)1 << bits;
    uint32_t *table = calloc(size, sizeof *table),
             kept = 0; /* a hash table of index + 1, with linear probing */
    if (!table)
        return rc_out_of_memory(err);
    rc_vec3 *points = mesh->positions.items;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        size_t slot = hash_point(points[i]) >> (64 - bits);
        while (table[slot] && !rc_vec_equal(points[table[slot] - 1], points[i]))
            slot = (slot + 1) & (size - 1);
        if (!table[slot]) {
            points[kept++] = points[i];
            table[slot] = kept;
        }
        mesh->triangles.items[i / 3].positions[i % 3] = table[slot] - 1;
    }
    mesh->positions.count = kept;
    free(table);
    return RC_OK;
}

void rc_mesh_flatten(rc_mesh *mesh)
{
    for (size_t i = 0; mesh->normals.count && i < mesh->triangles.count; i++)
        for (int corner = 0; corner < 3; corner++)
            mesh->triangles.items[i].normals[corner] = RC_NO_INDEX;
    mesh->normals.count = 0;
}

rc_status rc_mesh_smooth(rc_arena *arena, rc_mesh *mesh, rc_error *err)
{
    enum { PREFETCH_DISTANCE = 12 };
    RC_RESERVE(arena, mesh->normals, mesh->positions.count, err);
    mesh->normals.count = mesh->positions.count;
    const rc_vec3 *points = mesh->positions.items;
    rc_vec3 *sums = mesh->normals.items;
    for (size_t i = 0; mesh->positions.count && i < mesh->triangles.count; i++) {
        rc_triangle *triangle = &mesh->triangles.items[i];
        /* Files list triangles in any order, so these accesses miss the cache. */
        for (int corner = 0; i + PREFETCH_DISTANCE < mesh->triangles.count && corner < 3; corner++) {
            __builtin_prefetch(&points[triangle[PREFETCH_DISTANCE].positions[corner]]);
            __builtin_prefetch(&sums[triangle[PREFETCH_DISTANCE].positions[corner]], 1);
        }
        const uint32_t *at = triangle->positions;
        const rc_vec3 area = rc_triangle_cross(mesh, triangle);
        for (int corner = 0; corner < 3; corner++) {
            sums[at[corner]] = rc_vec_add(sums[at[corner]], area);
            triangle->normals[corner] = at[corner];
        }
    }
    for (size_t i = 0; i < mesh->normals.count; i++)
        sums[i] = rc_vec_unit(sums[i]);
    return RC_OK;
}

static bool has_flat_normals(const rc_mesh *mesh, const rc_triangle *triangle)
{
    const double rounding = 1e-3; /* files hold as few as three decimals */
    const rc_vec3 *normals = mesh->normals.items;
    /* This rejects most smooth triangles early, with no square root. */
    const rc_vec3 difference = rc_vec_sub(normals[triangle->normals[0]], normals[triangle->normals[1]]);
    if (rc_vec_dot(difference, difference) > 16 * rounding * rounding)
        return false;
    const rc_vec3 area = rc_triangle_cross(mesh, triangle);
    /* A triangle with no area has no face normal, so its vertex normals need only agree with each other. */
    const rc_vec3 face_normal =
        rc_vec_equal(area, rc_vec(0, 0, 0)) ? normals[triangle->normals[0]] : rc_vec_unit(area);
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(normals[triangle->normals[corner]].axis[axis] - face_normal.axis[axis]) > rounding)
                return false;
    return true;
}

void rc_mesh_drop_flat_normals(rc_mesh *mesh)
{
    for (size_t i = 0; mesh->normals.count && i < mesh->triangles.count; i++) {
        rc_triangle *triangle = &mesh->triangles.items[i];
        if (triangle->normals[0] != RC_NO_INDEX && has_flat_normals(mesh, triangle))
            for (int corner = 0; corner < 3; corner++)
                triangle->normals[corner] = RC_NO_INDEX;
    }
}
