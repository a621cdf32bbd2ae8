#include "core/scene/model/ply.h"

#include "core/base/path.h"
#include "core/scene/model/faces.h"
#include "core/scene/model/non_finite.h"
#include "core/scene/model/ply_colors.h"
#include "core/scene/model/ply_fast.h"
#include "core/scene/model/ply_record.h"

/* The first material instances. Those of the textures follow, and then those of the faces' own colours. */
enum { PLAIN, FIRST_TEXTURE };

typedef struct reader {
    rc_faces faces;
    rc_loader *loader;
    rc_ply_header header;
    rc_ply_record record;
    const rc_ply_element *vertices;
    size_t textures;
    bool any_textured;
    size_t untextured; /* faces whose texcoord or texnumber is faulty */
    rc_ply_colors colors;
    rc_color *colors_of_255; /* the vertices' other reading, as only the whole file tells which is right */
    rc_error *err;
} reader;

static void add_vertex(reader *r, const rc_ply_element *element, size_t index)
{
    rc_mesh *mesh = &r->faces.mesh;
    const double *position = r->record.values + RC_PLY_POSITION, *normal = r->record.values + RC_PLY_NORMAL,
                 *uv = r->record.values + RC_PLY_UV;
    mesh->positions.items[index] = rc_vec(position[0], position[1], position[2]);
    if (mesh->normals.count)
        mesh->normals.items[index] = rc_vec(normal[0], normal[1], normal[2]);
    if (rc_ply_has(element, RC_PLY_UV, 2))
        mesh->uvs.items[index] = (rc_uv){uv[0], uv[1]};
    if (mesh->colors.count) {
        const rc_ply_color color = rc_ply_color_of(&r->colors, element, r->record.values);
        mesh->colors.items[index] = color.of_1;
        r->colors_of_255[index] = color.of_255;
    }
}

static rc_status instance_of_color(reader *r, const rc_ply_element *element, uint32_t *out)
{
    const rc_ply_color color = rc_ply_color_of(&r->colors, element, r->record.values);
    return rc_faces_color(&r->faces, r->colors.to_255 ? color.of_255 : color.of_1, out);
}

RC_INLINE rc_status to_vertex(reader *r, const rc_ply_element *element, uint64_t index, double value,
                              uint32_t *out)
{
    if (!(value >= 0 && value < (double)(int64_t)r->vertices->count) || value != (uint32_t)value)
        return rc_bad_window(&r->faces.window,
                             "%.40s %" PRIu64
                             " names the vertex %.15g; they count from 0, and there are %" PRIu64,
                             element->name, index, value, r->vertices->count);
    *out = (uint32_t)value;
    return RC_OK;
}

/* A texture comes before the vertices' colours, and those before the face's. A texnumber of -1 is none. */
static rc_status instance_of_face(reader *r, const rc_ply_element *element, bool has_uvs, uint32_t *out)
{
    const double texture =
        rc_ply_has(element, RC_PLY_TEXTURE_NUMBER, 1) ? r->record.values[RC_PLY_TEXTURE_NUMBER] : 0;
    const bool textured =
        (has_uvs || rc_ply_has(r->vertices, RC_PLY_UV, 2)) && texture >= 0 && texture < (double)r->textures;
    r->any_textured |= textured;
    r->untextured +=
        !textured && texture >= 0 && (r->record.corner_uvs.count || texture >= (double)r->textures);
    *out = PLAIN;
    if (textured)
        *out = FIRST_TEXTURE + (uint32_t)texture;
    else if (rc_ply_has(element, RC_PLY_COLOR, 3) && !rc_ply_has_colors(r->vertices))
        return instance_of_color(r, element, out);
    return RC_OK;
}

static rc_status add_face(reader *r, const rc_ply_element *element, uint64_t index)
{
    rc_faces *faces = &r->faces;
    const rc_ply_list *corners = &r->record.corners, *uvs = &r->record.corner_uvs;
    RC_TRY(rc_faces_check_limit(faces, corners->count, RC_MAX_FACE_CORNERS, "corners of a face"));
    faces->corners.count = 0;
    for (size_t i = 0; i < corners->count; i++) {
        uint32_t vertex;
        RC_TRY(to_vertex(r, element, index, corners->items[i], &vertex));
        RC_PUSH(faces->scratch, faces->corners, vertex, r->err);
    }
    const bool has_uvs = corners->count >= 3 && uvs->count == 2 * corners->count;
    const uint32_t first_uv = has_uvs ? (uint32_t)faces->mesh.uvs.count : RC_NO_INDEX;
    for (size_t i = 0; has_uvs && i < uvs->count; i += 2)
        RC_PUSH(faces->arena, faces->mesh.uvs, ((rc_uv){uvs->items[i], uvs->items[i + 1]}), r->err);
    uint32_t instance;
    RC_TRY(instance_of_face(r, element, has_uvs, &instance));
    return rc_faces_add(faces, first_uv, instance);
}

/* Returns how many of the `left` faces the fast path took. */
static size_t add_plain_triangles(reader *r, const rc_ply_element *element, uint64_t left)
{
    rc_mesh *mesh = &r->faces.mesh;
    const size_t room = RC_MIN(mesh->triangles.capacity, RC_MAX_TRIANGLES) - mesh->triangles.count;
    if (r->textures)
        return 0;
    const size_t count =
        rc_ply_read_fast(&r->faces.window, r->record.format, element, r->vertices->count, PLAIN,
                         &mesh->triangles.items[mesh->triangles.count], RC_MIN(left, room));
    mesh->triangles.count += count;
    return count;
}

/* -1 ends a strip. */
static rc_status add_strips(reader *r, const rc_ply_element *element, uint64_t index)
{
    rc_faces *faces = &r->faces;
    uint32_t instance, last[3] = {0};
    RC_TRY(instance_of_face(r, element, false, &instance));
    for (size_t i = 0, length = 0; i < r->record.corners.count; i++) {
        if (r->record.corners.items[i] == -1) {
            length = 0;
            continue;
        }
        last[length++ % 2] = last[2]; /* Every other triangle is turned over. */
        RC_TRY(to_vertex(r, element, index, r->record.corners.items[i], &last[2]));
        faces->corners.count = 0;
        for (int corner = 0; length >= 3 && corner < 3; corner++)
            RC_PUSH(faces->scratch, faces->corners, last[corner < 2 ? 1 - corner : 2], r->err);
        if (length >= 3)
            RC_TRY(rc_faces_add(faces, RC_NO_INDEX, instance));
    }
    return RC_OK;
}

static rc_status add_edge(reader *r, const rc_ply_element *element, uint64_t index)
{
    rc_mesh_line line = {.material_instance = PLAIN};
    for (int end = 0; end < 2; end++)
        RC_TRY(to_vertex(r, element, index, r->record.values[RC_PLY_ENDS + end], &line.positions[end]));
    if (rc_ply_has(element, RC_PLY_COLOR, 3))
        RC_TRY(instance_of_color(r, element, &line.material_instance));
    RC_TRY(
        rc_faces_check_limit(&r->faces, r->faces.mesh.lines.count + 1, RC_MAX_VERTICES, "lines and points"));
    RC_PUSH(r->faces.arena, r->faces.mesh.lines, line, r->err);
    return RC_OK;
}

static rc_status read_element(reader *r, const rc_ply_element *element)
{
    for (uint64_t i = 0; i < element->count; i++) {
        RC_TRY(rc_ply_record_read(&r->record, element, i));
        if (element->kind == RC_PLY_FACE) {
            RC_TRY(add_face(r, element, i));
            i += add_plain_triangles(r, element, element->count - i - 1);
        } else if (element->kind == RC_PLY_VERTEX) {
            add_vertex(r, element, i);
        } else if (element->kind == RC_PLY_STRIPS) {
            RC_TRY(add_strips(r, element, i));
        } else if (element->kind == RC_PLY_EDGE) {
            RC_TRY(add_edge(r, element, i));
        }
    }
    return RC_OK;
}

/* Finds the vertices, and counts the faces. */
static rc_status check_elements(reader *r, uint64_t *faces)
{
    static const struct {
        rc_ply_role first;
        int count;
        const char *names;
    } NEEDED[RC_PLY_OTHER] = {{RC_PLY_POSITION, 3, "x, y and z"},
                              {RC_PLY_CORNERS, 1, "the list vertex_indices"},
                              {RC_PLY_ENDS, 2, "vertex1 and vertex2"},
                              {RC_PLY_CORNERS, 1, "the list vertex_indices"}};
    const char *path = r->faces.window.path;
    for (size_t i = 0; i < r->header.elements.count; i++) {
        const rc_ply_element *element = &r->header.elements.items[i];
        const rc_ply_kind kind = element->kind;
        if (element->count == 0 || kind == RC_PLY_OTHER)
            continue;
        if (!rc_ply_has(element, NEEDED[kind].first, NEEDED[kind].count))
            return rc_bad_input(r->err, "%s: line %" PRId64 ": the properties of \"%s\" must include %s",
                                path, element->line, element->name, NEEDED[kind].names);
        if (kind == RC_PLY_VERTEX && r->vertices)
            return rc_bad_input(r->err, "%s: line %" PRId64 ": a second \"vertex\" element; keep one", path,
                                element->line);
        r->vertices = kind == RC_PLY_VERTEX ? element : r->vertices;
        *faces += kind == RC_PLY_FACE ? element->count : 0;
    }
    if (!r->vertices)
        return rc_bad_input(r->err, "%s: has no vertices, so there is nothing to draw", path);
    RC_TRY(rc_faces_check_limit(&r->faces, r->vertices->count, RC_MAX_VERTICES, "vertices"));
    return rc_faces_check_limit(&r->faces, *faces, RC_MAX_TRIANGLES, "triangles");
}

#define FILL(list, wanted)                                              \
    do {                                                                \
        RC_RESERVE(r->faces.arena, list, (wanted) ? count : 0, r->err); \
        (list).count = (list).capacity;                                 \
    } while (0)

static rc_status reserve(reader *r, uint64_t faces)
{
    rc_mesh *mesh = &r->faces.mesh;
    const size_t count = r->vertices->count;
    RC_RESERVE(r->faces.arena, mesh->triangles, faces, r->err);
    FILL(mesh->positions, true);
    FILL(mesh->normals, rc_ply_has(r->vertices, RC_PLY_NORMAL, 3));
    FILL(mesh->uvs, rc_ply_has(r->vertices, RC_PLY_UV, 2));
    FILL(mesh->colors, rc_ply_has_colors(r->vertices));
    RC_NEW(r->faces.scratch, r->colors_of_255, mesh->colors.count, r->err);
    return RC_OK;
}

static rc_status add_instances(reader *r, bool materials)
{
    const char *path = r->faces.window.path;
    const rc_material_instance plain = {.material = rc_material_plain(RC_WHITE),
                                        .vertex_colors = rc_ply_has_colors(r->vertices)};
    RC_PUSH(r->faces.arena, r->faces.mesh.material_instances, plain, r->err);
    r->textures = materials ? r->header.textures.count : 0;
    for (size_t i = 0; i < r->textures; i++) {
        rc_material_instance instance = plain;
        const char *texture;
        RC_TRY(rc_path_resolve(r->loader->arena, path, r->header.textures.items[i], &texture, r->err));
        rc_text place = {""};
        rc_text_append(&place, "%s: TextureFile: ", path);
        RC_TRY(rc_loader_texture(r->loader, texture, (rc_texture_reference){.path = place.text},
                                 &instance.material.texture, r->err));
        instance.vertex_colors &= !instance.material.texture;
        RC_PUSH(r->faces.arena, r->faces.mesh.material_instances, instance, r->err);
    }
    return RC_OK;
}

/* Gives the triangles what their vertices have. With no triangles or edges, each vertex is a point. */
static rc_status use_vertices(reader *r)
{
    rc_mesh *mesh = &r->faces.mesh;
    const bool has_normals = mesh->normals.count, has_uvs = rc_ply_has(r->vertices, RC_PLY_UV, 2);
    for (size_t i = 0; (has_normals || has_uvs) && i < mesh->triangles.count; i++) {
        rc_triangle *triangle = &mesh->triangles.items[i];
        if (has_normals)
            memcpy(triangle->normals, triangle->positions, sizeof triangle->normals);
        if (has_uvs && triangle->uvs[0] == RC_NO_INDEX)
            memcpy(triangle->uvs, triangle->positions, sizeof triangle->uvs);
    }
    if (r->colors.to_255 && mesh->colors.count)
        memcpy(mesh->colors.items, r->colors_of_255, mesh->colors.count * sizeof *r->colors_of_255);
    if (mesh->triangles.count + mesh->lines.count > 0)
        return RC_OK;
    mesh->normals.count = 0;
    RC_RESERVE(r->faces.arena, mesh->lines, mesh->positions.count, r->err);
    for (uint32_t i = 0; i < mesh->positions.count; i++)
        mesh->lines.items[mesh->lines.count++] = (rc_mesh_line){{i, i}, PLAIN};
    return RC_OK;
}

static void warn_of_rest(reader *r)
{
    const rc_warnings *warnings = r->faces.warnings;
    rc_window *window = &r->faces.window;
    const char *path = window->path;
    for (size_t i = 0; i < r->header.elements.count; i++) {
        const rc_ply_element *element = &r->header.elements.items[i];
        if (element->kind == RC_PLY_OTHER && element->count) {
            rc_warn(warnings,
                    "%s: line %" PRId64
                    ": \"%s\" is not vertex, face, edge or tristrips; such elements are left out",
                    path, element->line, element->name);
            break;
        }
    }
    if (r->record.uneven_line)
        rc_warn(warnings, "%s: line %" PRId64 ": has more or fewer values than the header's properties", path,
                r->record.uneven_line);
    const uint64_t left = rc_window_left(window);
    if (rc_window_find_word(window) || (r->header.format != RC_PLY_TEXT && left > 2))
        rc_warn(warnings, "%s: %" PRIu64 " bytes after what the header counts are left out", path, left);
    if (rc_ply_has(r->vertices, RC_PLY_SPLAT_COLOR, 3))
        rc_warn(warnings, "%s: Gaussian splats are drawn as points", path);
    if (r->textures && r->untextured)
        rc_warn(warnings,
                "%s: %zu of the faces are drawn with no texture: a texcoord needs two numbers a corner, and "
                "a texnumber must be below %zu",
                path, r->untextured, r->textures);
    else if (r->textures && !r->any_textured)
        rc_warn(warnings, "%s: TextureFile is not drawn, as no face has texture coordinates for it", path);
    if (r->colors.translucent)
        rc_warn(warnings, "%s: the colours' alpha is not drawn", path);
    rc_warn_non_finite(warnings, path, r->colors.non_finite, "colours", "they are white");
}

static rc_status read_elements(reader *r, bool materials)
{
    rc_faces *faces = &r->faces;
    uint64_t count = 0;
    RC_TRY(rc_ply_header_read(faces->scratch, &faces->window, faces->warnings, &r->header));
    RC_TRY(check_elements(r, &count));
    RC_TRY(reserve(r, count));
    RC_TRY(add_instances(r, materials));
    r->record =
        (rc_ply_record){.arena = faces->scratch, .window = &faces->window, .format = r->header.format};
    for (size_t i = 0; i < r->header.elements.count; i++)
        RC_TRY(read_element(r, &r->header.elements.items[i]));
    warn_of_rest(r);
    return use_vertices(r);
}

static rc_status read_file(reader *r, const char *path, bool materials)
{
    RC_TRY(rc_window_open(r->faces.scratch, path, &r->faces.window, r->err));
    RC_TRY(rc_window_finish(&r->faces.window, read_elements(r, materials)));
    return rc_faces_finish(&r->faces);
}

rc_status rc_ply_read(rc_loader *loader, rc_arena *arena, const char *path, bool materials, rc_mesh *out,
                      rc_error *err)
{
    rc_arena scratch = {0};
    reader r = {{.arena = arena, .scratch = &scratch, .warnings = loader->warnings}, loader, .err = err};
    const rc_status status = read_file(&r, path, materials);
    *out = r.faces.mesh;
    rc_arena_free(&scratch);
    return status;
}
