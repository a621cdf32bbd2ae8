#include "core/scene/model/non_finite.h"

#include <string.h>

/* A list of vectors, as its numbers. */
typedef struct vectors {
    double *numbers;
    size_t count, size;
} vectors;

static bool is_finite_at(vectors list, size_t index)
{
    bool finite = true;
    for (size_t i = 0; i < list.size; i++)
        finite &= rc_is_finite(list.numbers[index * list.size + i]);
    return finite;
}

static bool has_non_finite(vectors list)
{
    /* Comparing the bits lets this be vectorized. */
    const double limit = RC_MAX_MODEL_NUMBER;
    uint64_t most, excess = 0;
    memcpy(&most, &limit, sizeof most);
    for (size_t i = 0; i < list.count * list.size; i++) {
        uint64_t bits;
        memcpy(&bits, &list.numbers[i], sizeof bits);
        excess |= most - (bits & INT64_MAX);
    }
    return excess >> 63;
}

static bool uses_non_finite(vectors list, const uint32_t *indices, int count)
{
    for (int i = 0; i < count; i++)
        if (indices[i] != RC_NO_INDEX && !is_finite_at(list, indices[i]))
            return true;
    return false;
}

/* Engines convert every item, used or not. Returns how many were set to zero. */
static size_t clear(vectors list)
{
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        if (!is_finite_at(list, i)) {
            memset(list.numbers + i * list.size, 0, list.size * sizeof *list.numbers);
            count++;
        }
    return count;
}

void rc_warn_non_finite(const rc_warnings *warnings, const char *path, size_t count, const char *what,
                        const char *outcome)
{
    if (count)
        rc_warn(warnings, "%s: %zu of the %s %s NaN or infinite, so %s", path, count, what,
                count == 1 ? "is" : "are", outcome);
}

rc_status rc_mesh_drop_non_finite(rc_mesh *mesh, const char *path, const rc_warnings *warnings, rc_error *err)
{
    const vectors positions = {(double *)mesh->positions.items, mesh->positions.count, 3},
                  normals = {(double *)mesh->normals.items, mesh->normals.count, 3},
                  uvs = {(double *)mesh->uvs.items, mesh->uvs.count, 2};
    if (!has_non_finite(positions) && !has_non_finite(normals) && !has_non_finite(uvs))
        return RC_OK;
    size_t triangles = 0, lines = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        rc_triangle triangle = mesh->triangles.items[i];
        if (uses_non_finite(normals, triangle.normals, 3))
            memcpy(triangle.normals, (const uint32_t[])RC_NO_INDICES, sizeof triangle.normals);
        if (uses_non_finite(uvs, triangle.uvs, 3))
            memcpy(triangle.uvs, (const uint32_t[])RC_NO_INDICES, sizeof triangle.uvs);
        if (!uses_non_finite(positions, triangle.positions, 3))
            mesh->triangles.items[triangles++] = triangle;
    }
    for (size_t i = 0; i < mesh->lines.count; i++)
        if (!uses_non_finite(positions, mesh->lines.items[i].positions, 2))
            mesh->lines.items[lines++] = mesh->lines.items[i];
    mesh->triangles.count = triangles;
    mesh->lines.count = lines;
    if (triangles + lines == 0)
        return rc_bad_input(err, "%s: everything in it has a position that is NaN or infinite", path);
    rc_warn_non_finite(warnings, path, clear(positions), "positions", "what uses them is left out");
    rc_warn_non_finite(warnings, path, clear(normals), "normals", "the faces that use them are flat");
    rc_warn_non_finite(warnings, path, clear(uvs), "texture coordinates",
                       "the faces that use them have none");
    return RC_OK;
}
