#include "core/scene/model/obj_fast.h"

#include "core/scene/model/decimal_fast.h"
#include "core/scene/model/triangulate.h"

/* No line that is read here exceeds LONGEST_LINE, even with the bytes that rc_read_digits() looks ahead. */
enum { LONGEST_LINE = 256, MAX_CORNERS = 4 };

/* Each of the readers below returns where it stopped, or NULL for text that it leaves to the full reader. */

RC_INLINE bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

RC_INLINE const char *read_line_end(const char *at)
{
    if (is_line_end(*at))
        return at;
    return *at == ' ' && is_line_end(at[1]) ? at + 1 : NULL;
}

RC_INLINE const char *read_reals(const char *at, int count, double *out)
{
    if (at[0] == ' ' && at[1] == ' ')
        at++;
    for (int i = 0; i < count; i++)
        if (*at != ' ' || !(at = rc_read_real(at + 1, &out[i])))
            return NULL;
    return at;
}

RC_INLINE const char *read_vector(const char *at, rc_vec3 *items, size_t *count, size_t capacity)
{
    if (*count >= RC_MIN(capacity, RC_MAX_VERTICES) || !(at = read_reals(at, 3, items[*count].axis)) ||
        !(at = read_line_end(at)))
        return NULL;
    ++*count;
    return at;
}

static const char *read_uv(const char *at, rc_mesh *mesh)
{
    double v[3];
    if (mesh->uvs.count == mesh->uvs.capacity || !(at = read_reals(at, 2, v)))
        return NULL;
    if (!read_line_end(at) && !(at = read_reals(at, 1, v + 2)))
        return NULL;
    if ((at = read_line_end(at)))
        mesh->uvs.items[mesh->uvs.count++] = (rc_uv){v[0], v[1]};
    return at;
}

RC_INLINE const char *read_index(const char *at, size_t count, uint32_t *out)
{
    uint32_t number;
    unsigned digits = rc_read_digits(at, &number);
    *out = number - 1;
    if (__builtin_expect(digits == 0, 0)) {
        if (*at != '-' || !(digits = rc_read_digits(++at, &number)))
            return NULL;
        *out = (uint32_t)count - number;
    }
    return (size_t)number - 1 < count ? at + digits : NULL;
}

RC_INLINE const char *read_corner(const char *at, const rc_mesh *mesh, rc_obj_corner *out)
{
    *out = (rc_obj_corner){RC_NO_INDICES};
    if (*at != ' ' || !(at = read_index(at + 1, mesh->positions.count, &out->index[RC_OBJ_POSITION])))
        return NULL;
    if (*at != '/')
        return at;
    if (*++at != '/' && !(at = read_index(at, mesh->uvs.count, &out->index[RC_OBJ_UV])))
        return NULL;
    return *at == '/' ? read_index(at + 1, mesh->normals.count, &out->index[RC_OBJ_NORMAL]) : at;
}

static const char *read_quad(const char *at, rc_obj_corner corners[MAX_CORNERS], uint32_t material,
                             rc_mesh *mesh)
{
    if (!(at = read_corner(at, mesh, &corners[3])) || !(at = read_line_end(at)))
        return NULL;
    rc_vec3 polygon[MAX_CORNERS];
    uint32_t triangulation[2][3];
    rc_error unused;
    for (int i = 0; i < MAX_CORNERS; i++)
        polygon[i] = mesh->positions.items[corners[i].index[RC_OBJ_POSITION]];
    if (rc_polygon_triangulate(polygon, MAX_CORNERS, triangulation, &unused) != RC_OK)
        return NULL;
    for (int i = 0; i < 2; i++)
        mesh->triangles.items[mesh->triangles.count++] = rc_obj_triangle(corners, triangulation[i], material);
    return at;
}

RC_INLINE const char *read_face(const char *at, uint32_t material, rc_mesh *mesh)
{
    rc_obj_corner a, b, c;
    if (material == RC_NO_INDEX ||
        mesh->triangles.count + 2 > RC_MIN(mesh->triangles.capacity, RC_MAX_TRIANGLES) ||
        !(at = read_corner(at, mesh, &a)) || !(at = read_corner(at, mesh, &b)) ||
        !(at = read_corner(at, mesh, &c)))
        return NULL;
    const char *end = read_line_end(at);
    if (!end)
        return read_quad(at, (rc_obj_corner[MAX_CORNERS]){a, b, c}, material, mesh);
    mesh->triangles.items[mesh->triangles.count++] =
        rc_obj_triangle((const rc_obj_corner[]){a, b, c}, (const uint32_t[]){0, 1, 2}, material);
    return end;
}

RC_INLINE const char *read_line(const char *at, uint32_t material, rc_mesh *mesh)
{
    if (at[0] == 'f')
        return read_face(at + 1, material, mesh);
    if (at[0] != 'v')
        return NULL;
    if (at[1] == 'n')
        return read_vector(at + 2, mesh->normals.items, &mesh->normals.count, mesh->normals.capacity);
    if (at[1] == 't')
        return read_uv(at + 2, mesh);
    return read_vector(at + 1, mesh->positions.items, &mesh->positions.count, mesh->positions.capacity);
}

const char *rc_obj_read_fast(const char *at, const char *end, uint32_t material, rc_mesh *mesh)
{
    while (end - at > LONGEST_LINE) {
        const char *next;
        if (at[0] == '\n')
            next = at + 1;
        else if (at[0] == '\r' && at[1] == '\n')
            next = at + 2;
        else
            break;
        if (!(next = read_line(next, material, mesh)))
            break;
        at = next;
    }
    return at;
}
