#include "core/scene/model/obj_fast.h"

#include "core/scene/model/decimal.h"
#include "core/scene/model/triangulate.h"

#include <string.h>

/* No line that is read here exceeds LONGEST_LINE, even with the bytes that read_digits() looks ahead. */
enum { LONGEST_LINE = 256, LONGEST_NUMBER = 40, MAX_CORNERS = 4 };

/* Parses up to eight digits at once in a 64-bit word (SWAR), as a loop would mispredict its last branch.
 * Returns how many there are. */
RC_INLINE unsigned read_digits(const char *at, uint32_t *out)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    word ^= 0x3030303030303030;
    const uint64_t others = (word | (word + 0x7676767676767676)) & 0x8080808080808080;
    const unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    word <<= (64 - 8 * count) & 63;
    word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
    word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
    *out = (uint32_t)(word * (1 + (10000ull << 32)) >> 32); /* meaningless if there are none */
    return count;
}

/* Each of the readers below returns where it stopped, or NULL for text that it leaves to the full reader. */

static const char *read_long_real(const char *at, double *out)
{
    const char *end = at;
    return rc_scan_real(&end, out) && end - at <= LONGEST_NUMBER && fabs(*out) <= 1e30 ? end : NULL;
}

RC_INLINE const char *read_real(const char *start, double *out)
{
    static const uint32_t TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    static const double DIVISORS[2][9] = {{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8},
                                          {-1e0, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7, -1e8}};
    const bool negative = *start == '-';
    const char *at = start + negative;
    uint32_t integer = (uint32_t)(*at - '0'), fraction;
    if (integer < 10 && at[1] == '.') {
        at++;
    } else {
        const unsigned digits = read_digits(at, &integer);
        if (digits == 0 || digits == 8 || at[digits] != '.')
            return read_long_real(start, out);
        at += digits;
    }
    const unsigned places = read_digits(++at, &fraction);
    at += places;
    if (places == 0 || (unsigned char)*at > ' ')
        return read_long_real(start, out);
    /* Both operands are exact, so the division rounds as rc_scan_real() does. */
    *out = (double)((int64_t)integer * TENS[places] + fraction) / DIVISORS[negative][places];
    return at;
}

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
        if (*at != ' ' || !(at = read_real(at + 1, &out[i])))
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
    unsigned digits = read_digits(at, &number);
    *out = number - 1;
    if (__builtin_expect(digits == 0, 0)) {
        if (*at != '-' || !(digits = read_digits(++at, &number)))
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
