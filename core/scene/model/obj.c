#include "core/scene/model/obj.h"

#include "core/base/numbers.h"
#include "core/scene/model/non_finite.h"
#include "core/scene/model/obj_fast.h"
#include "core/scene/model/obj_materials.h"
#include "core/scene/model/obj_prescan.h"
#include "core/scene/model/triangulate.h"

#include <string.h>

/* A file of this size can still be read and refused within a gigabyte of memory. */
enum { MAX_FILE_SIZE = 768 << 20 };
enum { MAX_LINE_CORNERS = 1 << 20 };

typedef struct corner_triple {
    uint32_t corners[3];
} corner_triple;

typedef struct reader {
    rc_obj_lexer lexer;
    rc_arena *arena, *scratch;
    rc_mesh mesh; /* until rc_obj_assign_materials(), `material_instance` indexes materials.entries */
    rc_obj_colors colors;
    rc_mtl_set materials;
    rc_string_view material_name;
    uint32_t material; /* RC_NO_INDEX until a face, line or point uses it */
    RC_LIST(rc_obj_corner) corners;
    RC_LIST(rc_vec3) polygon;
    RC_LIST(corner_triple) triangulation;
    bool warned_short, warned_unknown;
    bool warned_nan[3], warned_missing[3]; /* by RC_OBJ_POSITION, which stands for its colour, and so on */
    rc_error *err;
} reader;

static void warn_once(reader *r, bool *warned, rc_string_view keyword, const char *what)
{
    if (*warned)
        return;
    *warned = true;
    const rc_text location = rc_source_location(r->lexer.path, r->lexer.text, keyword.start);
    rc_warn(r->materials.loader->warnings, "%s\"%.*s\" %s; such lines are left out", location.text,
            RC_MIN(keyword.length, 40), keyword.start, what);
}

/* Says whether the numbers, which this line has given, are finite. */
static bool check_finite(reader *r, int kind, rc_vec3 numbers)
{
    static const char *const NAMES[] = {"vertex colour", "texture coordinate", "normal"};
    if (rc_vec_is_finite(numbers))
        return true;
    if (!r->warned_nan[kind])
        rc_warn(r->materials.loader->warnings,
                "%sthis %s is NaN, infinite or past %g; faces are drawn without such ones",
                rc_source_location(r->lexer.path, r->lexer.text, r->lexer.at).text, NAMES[kind],
                RC_MAX_MODEL_NUMBER);
    r->warned_nan[kind] = true;
    return false;
}

static rc_status check_limit(reader *r, size_t count, int limit, const char *what)
{
    if (count > (size_t)limit)
        return rc_bad_obj(&r->lexer, r->lexer.at, "the file is past the limit of %d %s", limit, what);
    return RC_OK;
}

/* x y z, then a weight that only curves use, or a colour, or a colour and its alpha. */
static rc_status read_position(reader *r)
{
    double v[7];
    int count;
    RC_TRY(rc_obj_numbers_or_nan(&r->lexer, 3, 7, 3, v, &count));
    if (count == 5)
        return rc_bad_obj(&r->lexer, r->lexer.at,
                          "a vertex is x y z, or x y z red green blue, but this has 5 numbers");
    RC_TRY(check_limit(r, r->mesh.positions.count + 1, RC_MAX_VERTICES, "vertices"));
    if (count >= 6 && check_finite(r, RC_OBJ_POSITION, rc_vec(v[3], v[4], v[5])))
        RC_TRY(rc_obj_colors_set(r->scratch, &r->colors, r->mesh.positions.count, v + 3, r->err));
    RC_PUSH(r->arena, r->mesh.positions, rc_vec(v[0], v[1], v[2]), r->err);
    return RC_OK;
}

static rc_status read_normal(reader *r)
{
    rc_vec3 normal;
    int count;
    RC_TRY(rc_obj_numbers_or_nan(&r->lexer, 3, 3, 0, normal.axis, &count));
    check_finite(r, RC_OBJ_NORMAL, normal);
    RC_TRY(check_limit(r, r->mesh.normals.count + 1, RC_MAX_CORNERS, "normals"));
    RC_PUSH(r->arena, r->mesh.normals, normal, r->err);
    return RC_OK;
}

static rc_status read_uv(reader *r)
{
    double v[3] = {0};
    int count;
    RC_TRY(rc_obj_numbers_or_nan(&r->lexer, 1, 3, 0, v, &count));
    check_finite(r, RC_OBJ_UV, rc_vec(v[0], v[1], 0));
    RC_TRY(check_limit(r, r->mesh.uvs.count + 1, RC_MAX_CORNERS, "texture coordinates"));
    RC_PUSH(r->arena, r->mesh.uvs, ((rc_uv){v[0], v[1]}), r->err);
    return RC_OK;
}

static rc_status bad_corner(reader *r)
{
    const char *at = r->lexer.at;
    return rc_bad_obj(&r->lexer, at,
                      "\"%.*s\" is not a corner; write whole numbers as v, v/vt, v//vn or v/vt/vn",
                      (int)RC_MIN(strcspn(at, " \t\r\n"), 40), at);
}

/* A face can be drawn without its vt or vn, but not without its v. */
static rc_status bad_index(reader *r, int kind, const char *start, const char *end, size_t count)
{
    static const char *const KEYWORDS[] = {"v", "vt", "vn"};
    if (r->warned_missing[kind])
        return RC_OK;
    r->warned_missing[kind] = true;
    const rc_status status = rc_bad_obj(
        &r->lexer, start,
        "the index %.*s names no %s line; they count from 1, or back from -1, and %zu come before this",
        (int)RC_MIN(end - start, 40), start, KEYWORDS[kind], count);
    if (kind == RC_OBJ_POSITION)
        return status;
    rc_warn(r->materials.loader->warnings, "%s; such faces are drawn without their %s", r->err->message,
            KEYWORDS[kind]);
    return RC_OK;
}

/* Leaves index[kind] alone if there is no number at all. */
RC_INLINE rc_status read_index(reader *r, const char **cursor, int kind, size_t count, uint32_t index[3])
{
    const char *const start = *cursor, *digits = start;
    if (*start == '-' || *start == '+')
        digits++;
    const char *at = digits;
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9'; at++)
        number = number * 10 + (uint64_t)(*at - '0');
    if (at == digits)
        return at == start ? RC_OK : bad_corner(r);
    *cursor = at;
    if (number == 0 || number > count || at - digits > 19)
        return bad_index(r, kind, start, at, count);
    index[kind] = (uint32_t)(*start == '-' ? count - number : number - 1);
    return RC_OK;
}

static rc_status read_corner(reader *r, uint32_t index[3])
{
    const char *at = r->lexer.at;
    RC_TRY(read_index(r, &at, RC_OBJ_POSITION, r->mesh.positions.count, index));
    if (*at == '/') {
        at++;
        RC_TRY(read_index(r, &at, RC_OBJ_UV, r->mesh.uvs.count, index));
    }
    if (*at == '/') {
        at++;
        RC_TRY(read_index(r, &at, RC_OBJ_NORMAL, r->mesh.normals.count, index));
    }
    if (index[RC_OBJ_POSITION] == RC_NO_INDEX || !rc_obj_ends_token(at))
        return bad_corner(r);
    r->lexer.at = at;
    return RC_OK;
}

static rc_status resolve_material(reader *r)
{
    return r->material == RC_NO_INDEX
               ? rc_mtl_find_or_add(&r->materials, r->material_name, &r->material, r->err)
               : RC_OK;
}

static rc_status read_corners(reader *r)
{
    r->corners.count = 0;
    while (rc_obj_has_token(&r->lexer)) {
        RC_TRY(check_limit(r, r->corners.count + 1, MAX_LINE_CORNERS, "corners on a line"));
        RC_PUSH(r->scratch, r->corners, (rc_obj_corner){RC_NO_INDICES}, r->err);
        RC_TRY(read_corner(r, r->corners.items[r->corners.count - 1].index));
    }
    return RC_OK;
}

RC_INLINE rc_status add_triangle(reader *r, const uint32_t corners[3])
{
    RC_PUSH(r->arena, r->mesh.triangles, rc_obj_triangle(r->corners.items, corners, r->material), r->err);
    return RC_OK;
}

static rc_status read_face(reader *r, rc_string_view keyword)
{
    RC_TRY(read_corners(r));
    const size_t count = r->corners.count;
    if (count < 3) {
        warn_once(r, &r->warned_short, keyword, "has fewer than three corners");
        return RC_OK;
    }
    RC_TRY(resolve_material(r));
    RC_TRY(check_limit(r, r->mesh.triangles.count + count - 2, RC_MAX_TRIANGLES, "triangles"));
    if (count == 3)
        return add_triangle(r, (const uint32_t[]){0, 1, 2});
    r->polygon.count = r->triangulation.count = 0;
    for (size_t i = 0; i < count; i++) {
        RC_PUSH(r->scratch, r->polygon, r->mesh.positions.items[r->corners.items[i].index[RC_OBJ_POSITION]],
                r->err);
        RC_PUSH(r->scratch, r->triangulation, (corner_triple){0}, r->err);
    }
    const rc_status status = rc_polygon_triangulate(r->polygon.items, (uint32_t)count,
                                                    (uint32_t(*)[3])r->triangulation.items, r->err);
    if (status != RC_OK) {
        rc_error_locate(r->err, r->lexer.path, r->lexer.text, keyword.start);
        return status;
    }
    for (size_t i = 0; i < count - 2; i++)
        RC_TRY(add_triangle(r, r->triangulation.items[i].corners));
    return RC_OK;
}

static rc_status add_line(reader *r, uint32_t from, uint32_t to)
{
    RC_TRY(resolve_material(r));
    RC_TRY(check_limit(r, r->mesh.lines.count + 1, RC_MAX_VERTICES, "lines and points"));
    RC_PUSH(r->arena, r->mesh.lines, ((rc_mesh_line){{from, to}, r->material}), r->err);
    return RC_OK;
}

static rc_status read_lines_or_points(reader *r, bool polyline)
{
    RC_TRY(read_corners(r));
    const size_t step = polyline && r->corners.count > 1;
    for (size_t i = step; i < r->corners.count; i++)
        RC_TRY(add_line(r, r->corners.items[i - step].index[RC_OBJ_POSITION],
                        r->corners.items[i].index[RC_OBJ_POSITION]));
    return RC_OK;
}

static rc_status read_other_statement(reader *r, rc_string_view keyword)
{
    static const char *const IGNORED[] = {"g",      "o",          "s",        "mg",       "vp",
                                          "lod",    "bevel",      "c_interp", "d_interp", "maplib",
                                          "usemap", "shadow_obj", "trace_obj"};
    if (rc_obj_token_is(keyword, "usemtl")) {
        r->material_name = rc_obj_rest_of_line(&r->lexer);
        r->material = RC_NO_INDEX;
        return RC_OK;
    }
    if (rc_obj_token_is(keyword, "mtllib"))
        return rc_mtl_add_library(&r->materials, rc_obj_rest_of_line(&r->lexer), r->err);
    if (rc_obj_token_is(keyword, "fo"))
        return read_face(r, keyword);
    for (size_t i = 0; i < RC_COUNT(IGNORED); i++)
        if (rc_obj_token_is(keyword, IGNORED[i]))
            return RC_OK;
    warn_once(r, &r->warned_unknown, keyword, "is not a polygon, line or point statement");
    return RC_OK;
}

static rc_status read_statement(reader *r, rc_string_view keyword)
{
    /* Setting this bit makes a letter lower case. */
    const int first = keyword.start[0] | ' ', second = keyword.start[1] | ' ';
    if (keyword.length == 1 && first == 'v')
        return read_position(r);
    if (keyword.length == 1 && first == 'f')
        return read_face(r, keyword);
    if (keyword.length == 1 && (first == 'l' || first == 'p'))
        return read_lines_or_points(r, first == 'l');
    if (keyword.length == 2 && first == 'v' && (second == 'n' || second == 't'))
        return second == 'n' ? read_normal(r) : read_uv(r);
    return read_other_statement(r, keyword);
}

static rc_status read_file(reader *r, const char *path)
{
    RC_TRY(rc_obj_lexer_open(r->scratch, path, MAX_FILE_SIZE, &r->lexer, r->err));
    const char *end = r->lexer.text + strlen(r->lexer.text);
    RC_TRY(rc_obj_reserve(r->arena, path, r->lexer.text, end, &r->mesh, r->err));
    for (rc_string_view keyword; rc_obj_next_statement(&r->lexer, &keyword);) {
        RC_TRY(read_statement(r, keyword));
        r->lexer.at = rc_obj_read_fast(r->lexer.at, end, r->material, &r->mesh);
    }
    if (r->mesh.positions.count == 0)
        return rc_bad_input(r->err, "%s: has no vertices (v lines), so it is empty or not an OBJ file", path);
    /* 3D scanners write a point cloud as nothing but vertices. */
    if (r->mesh.triangles.count + r->mesh.lines.count == 0)
        for (uint32_t i = 0; i < r->mesh.positions.count; i++)
            RC_TRY(add_line(r, i, i));
    if (r->warned_nan[RC_OBJ_UV] || r->warned_nan[RC_OBJ_NORMAL])
        RC_TRY(rc_mesh_drop_non_finite(&r->mesh, path, NULL, r->err));
    if (r->materials.reading != RC_NO_MTL)
        RC_TRY(rc_mtl_load(&r->materials, r->err));
    return rc_obj_assign_materials(r->arena, &r->materials, &r->colors, &r->mesh, r->err);
}

rc_status rc_obj_read(rc_loader *loader, rc_arena *arena, const char *path, rc_mtl_reading materials,
                      rc_mesh *out, rc_error *err)
{
    rc_arena scratch = {0};
    reader r = {.arena = arena,
                .scratch = &scratch,
                .materials = {.loader = loader, .scratch = &scratch, .path = path, .reading = materials},
                .material = RC_NO_INDEX,
                .err = err};
    const rc_status status = read_file(&r, path);
    *out = r.mesh;
    rc_arena_free(&scratch);
    return status;
}
