#include "core/scene/model/obj.h"

#include "core/base/numbers.h"
#include "core/scene/model/obj_materials.h"
#include "core/scene/model/obj_plain.h"
#include "core/scene/model/polygon.h"

#include <string.h>

/* The text and what it is checked with fit in a gigabyte. */
enum { MAX_FILE_SIZE = 768 << 20 };
enum { MAX_LINE_CORNERS = 1 << 20 };

typedef struct cut {
    uint32_t corners[3];
} cut;

typedef struct reader {
    rc_statements s;
    rc_arena *arena, *scratch;
    rc_mesh mesh; /* until the end, a `finish` is an entry of `materials` */
    rc_obj_colors colors;
    rc_mtl_set materials;
    rc_span material_name;
    uint32_t material; /* RC_NO_INDEX until something wears it */
    RC_LIST(rc_obj_corner) corners;
    RC_LIST(rc_vec3) outline;
    RC_LIST(cut) cuts;
    bool warned_short, warned_unknown;
    rc_error *err;
} reader;

static void warn_once(reader *r, bool *warned, rc_span keyword, const char *what)
{
    if (*warned)
        return;
    *warned = true;
    const rc_text location = rc_source_location(r->s.path, r->s.text, keyword.start);
    rc_warn(r->materials.loader->warnings, "%s\"%.*s\" %s; such lines are left out", location.text,
            RC_MIN(keyword.length, 40), keyword.start, what);
}

static rc_status check_room(reader *r, size_t count, int limit, const char *what)
{
    if (count > (size_t)limit)
        return rc_bad_statement(&r->s, r->s.at, "the file is past the limit of %d %s", limit, what);
    return RC_OK;
}

/* x y z, then a weight that only curves use, or a colour, or a colour and its alpha. */
static rc_status read_position(reader *r)
{
    double v[7];
    int count;
    RC_TRY(rc_statement_numbers(&r->s, 3, 7, v, &count));
    if (count == 5)
        return rc_bad_statement(&r->s, r->s.at,
                                "a vertex is x y z, or x y z red green blue, but this has 5 numbers");
    RC_TRY(check_room(r, r->mesh.positions.count + 1, RC_MAX_VERTICES, "vertices"));
    if (count >= 6)
        RC_TRY(rc_obj_colors_set(r->scratch, &r->colors, r->mesh.positions.count, v + 3, r->err));
    RC_PUSH(r->arena, r->mesh.positions, rc_vec(v[0], v[1], v[2]), r->err);
    return RC_OK;
}

static rc_status read_normal(reader *r)
{
    rc_vec3 normal;
    int count;
    RC_TRY(rc_statement_numbers(&r->s, 3, 3, normal.axis, &count));
    RC_TRY(check_room(r, r->mesh.normals.count + 1, RC_MAX_CORNERS, "normals"));
    RC_PUSH(r->arena, r->mesh.normals, normal, r->err);
    return RC_OK;
}

static rc_status read_uv(reader *r)
{
    double v[3] = {0};
    int count;
    RC_TRY(rc_statement_numbers(&r->s, 1, 3, v, &count));
    RC_TRY(check_room(r, r->mesh.uvs.count + 1, RC_MAX_CORNERS, "texture coordinates"));
    RC_PUSH(r->arena, r->mesh.uvs, ((rc_uv){v[0], v[1]}), r->err);
    return RC_OK;
}

static rc_status bad_corner(reader *r)
{
    const char *at = r->s.at;
    return rc_bad_statement(&r->s, at,
                            "\"%.*s\" is not a corner; write whole numbers as v, v/vt, v//vn or v/vt/vn",
                            (int)RC_MIN(strcspn(at, " \t\r\n"), 40), at);
}

/* Leaves *out alone if there is no number at all. */
RC_INLINE rc_status read_index(reader *r, const char **cursor, const char *keyword, size_t count,
                               uint32_t *out)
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
    if (number == 0 || number > count || at - digits > 19)
        return rc_bad_statement(
            &r->s, start,
            "the index %.*s names no %s line; they count from 1, or back from -1, and %zu come before this",
            (int)RC_MIN(at - start, 40), start, keyword, count);
    *out = (uint32_t)(*start == '-' ? count - number : number - 1);
    *cursor = at;
    return RC_OK;
}

static rc_status read_corner(reader *r, uint32_t index[3])
{
    const char *at = r->s.at;
    RC_TRY(read_index(r, &at, "v", r->mesh.positions.count, &index[RC_OBJ_POSITION]));
    if (*at == '/') {
        at++;
        RC_TRY(read_index(r, &at, "vt", r->mesh.uvs.count, &index[RC_OBJ_UV]));
    }
    if (*at == '/') {
        at++;
        RC_TRY(read_index(r, &at, "vn", r->mesh.normals.count, &index[RC_OBJ_NORMAL]));
    }
    if (index[RC_OBJ_POSITION] == RC_NO_INDEX || !rc_ends_word(at))
        return bad_corner(r);
    r->s.at = at;
    return RC_OK;
}

static rc_status wear_material(reader *r)
{
    return r->material == RC_NO_INDEX ? rc_mtl_use(&r->materials, r->material_name, &r->material, r->err)
                                      : RC_OK;
}

static rc_status read_corners(reader *r)
{
    r->corners.count = 0;
    while (rc_statement_has_more(&r->s)) {
        RC_TRY(check_room(r, r->corners.count + 1, MAX_LINE_CORNERS, "corners on a line"));
        RC_PUSH(r->scratch, r->corners, (rc_obj_corner){RC_NO_INDICES}, r->err);
        RC_TRY(read_corner(r, r->corners.items[r->corners.count - 1].index));
    }
    return RC_OK;
}

RC_INLINE rc_status add_triangle(reader *r, const uint32_t chosen[3])
{
    RC_PUSH(r->arena, r->mesh.triangles, rc_obj_triangle(r->corners.items, chosen, r->material), r->err);
    return RC_OK;
}

static rc_status read_face(reader *r, rc_span keyword)
{
    RC_TRY(read_corners(r));
    const size_t count = r->corners.count;
    if (count < 3) {
        warn_once(r, &r->warned_short, keyword, "has fewer than three corners");
        return RC_OK;
    }
    RC_TRY(wear_material(r));
    RC_TRY(check_room(r, r->mesh.triangles.count + count - 2, RC_MAX_TRIANGLES, "triangles"));
    if (count == 3)
        return add_triangle(r, (const uint32_t[]){0, 1, 2});
    r->outline.count = r->cuts.count = 0;
    for (size_t i = 0; i < count; i++) {
        RC_PUSH(r->scratch, r->outline, r->mesh.positions.items[r->corners.items[i].index[RC_OBJ_POSITION]],
                r->err);
        RC_PUSH(r->scratch, r->cuts, (cut){0}, r->err);
    }
    const rc_status status =
        rc_polygon_triangulate(r->outline.items, (uint32_t)count, (uint32_t(*)[3])r->cuts.items, r->err);
    if (status != RC_OK) {
        rc_error_locate(r->err, r->s.path, r->s.text, keyword.start);
        return status;
    }
    for (size_t i = 0; i < count - 2; i++)
        RC_TRY(add_triangle(r, r->cuts.items[i].corners));
    return RC_OK;
}

static rc_status add_stroke(reader *r, uint32_t from, uint32_t to)
{
    RC_TRY(wear_material(r));
    RC_TRY(check_room(r, r->mesh.strokes.count + 1, RC_MAX_VERTICES, "lines and points"));
    RC_PUSH(r->arena, r->mesh.strokes, ((rc_stroke){{from, to}, r->material}), r->err);
    return RC_OK;
}

static rc_status read_strokes(reader *r, bool joined)
{
    RC_TRY(read_corners(r));
    const size_t step = joined && r->corners.count > 1;
    for (size_t i = step; i < r->corners.count; i++)
        RC_TRY(add_stroke(r, r->corners.items[i - step].index[RC_OBJ_POSITION],
                          r->corners.items[i].index[RC_OBJ_POSITION]));
    return RC_OK;
}

static rc_status read_rare(reader *r, rc_span keyword)
{
    static const char *const UNSEEN[] = {"g",      "o",          "s",        "mg",       "vp",
                                         "lod",    "bevel",      "c_interp", "d_interp", "maplib",
                                         "usemap", "shadow_obj", "trace_obj"};
    if (rc_span_is(keyword, "usemtl")) {
        r->material_name = rc_statement_rest(&r->s);
        r->material = RC_NO_INDEX;
        return RC_OK;
    }
    if (rc_span_is(keyword, "mtllib"))
        return rc_mtl_name_library(&r->materials, rc_statement_rest(&r->s), r->err);
    if (rc_span_is(keyword, "fo"))
        return read_face(r, keyword);
    for (size_t i = 0; i < RC_COUNT(UNSEEN); i++)
        if (rc_span_is(keyword, UNSEEN[i]))
            return RC_OK;
    warn_once(r, &r->warned_unknown, keyword, "is not a polygon, line or point statement");
    return RC_OK;
}

static rc_status read_statement(reader *r, rc_span keyword)
{
    /* Setting this bit makes a letter small. */
    const int first = keyword.start[0] | ' ', second = keyword.start[1] | ' ';
    if (keyword.length == 1 && first == 'v')
        return read_position(r);
    if (keyword.length == 1 && first == 'f')
        return read_face(r, keyword);
    if (keyword.length == 1 && (first == 'l' || first == 'p'))
        return read_strokes(r, first == 'l');
    if (keyword.length == 2 && first == 'v' && (second == 'n' || second == 't'))
        return second == 'n' ? read_normal(r) : read_uv(r);
    return read_rare(r, keyword);
}

static rc_status read_file(reader *r, const char *path, bool materials)
{
    RC_TRY(rc_statements_open(r->scratch, path, MAX_FILE_SIZE, &r->s, r->err));
    const char *end = r->s.text + strlen(r->s.text);
    RC_TRY(rc_obj_reserve(r->arena, path, r->s.text, end, &r->mesh, r->err));
    for (rc_span keyword; rc_statements_next(&r->s, &keyword);) {
        RC_TRY(read_statement(r, keyword));
        r->s.at = rc_obj_read_plain(r->s.at, end, r->material, &r->mesh);
    }
    if (r->mesh.positions.count == 0)
        return rc_bad_input(r->err, "%s: has no vertices (v lines), so it is empty or not an OBJ file", path);
    /* Scanners write a cloud of points as nothing but vertices. */
    if (r->mesh.triangles.count + r->mesh.strokes.count == 0)
        for (uint32_t i = 0; i < r->mesh.positions.count; i++)
            RC_TRY(add_stroke(r, i, i));
    if (materials)
        RC_TRY(rc_mtl_load(&r->materials, r->err));
    return rc_obj_finish(r->arena, &r->materials, &r->colors, &r->mesh, r->err);
}

rc_status rc_obj_read(rc_loader *loader, rc_arena *arena, const char *path, bool materials, rc_mesh *out,
                      rc_error *err)
{
    rc_arena scratch = {0};
    reader r = {.arena = arena,
                .scratch = &scratch,
                .materials = {.loader = loader, .scratch = &scratch, .path = path},
                .material = RC_NO_INDEX,
                .err = err};
    const rc_status status = read_file(&r, path, materials);
    *out = r.mesh;
    rc_arena_free(&scratch);
    return status;
}
