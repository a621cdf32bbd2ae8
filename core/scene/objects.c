#include "core/scene/objects.h"

#include "core/base/path.h"
#include "core/fixed/degrees.h"
#include "core/scene/model/obj.h"
#include "core/scene/object_totals.h"
#include "core/scene/point_type.h"

#include <string.h>

#define FACTOR RC_NUMBER(-1e12, 1e12)

enum { FROM_FILE, FLAT, SMOOTH };
static const char *const NORMALS[] = {"file", "flat", "smooth", NULL};

static const rc_field FIELDS[] = {
    {"file", RC_PATH, NULL, "A Wavefront OBJ file, or a scene ROM ending in `.mif`."},
    {"triangles", RC_LIST_OF(RC_LIST_OF(&rc_point_type, 3, 3), 1, RC_MAX_TRIANGLES), NULL,
     "In place of `file`: three corners each, counter-clockwise from the front."},
    {"material", &rc_material_type, NULL, "Replaces the file's materials and vertex colours."},
    {"normals", RC_WORD(NORMALS), "\"file\"",
     "`file` is flat where the file has none. `smooth` is the area-weighted mean of the faces at a vertex."},
    {"cull", RC_FLAG, "false", "Triangles are not drawn from behind."},
    {"scale", RC_EITHER(RC_LIST_OF(FACTOR, 3, 3), FACTOR), "1", "Applied first. A negative factor mirrors."},
    {"rotate", RC_LIST_OF(RC_NUMBER(-1e9, 1e9), 3, 3), "[0, 0, 0]", "Right-handed, about x, then y, then z."},
    {"translate", &rc_point_type, "[0, 0, 0]", "Applied last."},
    {0},
};

const rc_type rc_object_type = {RC_KIND_RECORD, .name = "object", .fields = FIELDS};

typedef struct reader {
    rc_loader *loader;
    const rc_json *file;
    rc_mif_format format;
    const cJSON *item;
    const char *place;
    rc_arena *arena; /* allocates `part` */
    rc_mesh part;    /* this object's mesh */
    rc_error *err;
} reader;

static rc_status read_triangles(reader *r, const cJSON *list)
{
    RC_PUSH(r->arena, r->part.material_instances,
            (rc_material_instance){.material = rc_material_plain(RC_WHITE)}, r->err);
    for (const cJSON *triangle = list->child; triangle; triangle = triangle->next) {
        rc_vec3 corners[3];
        for (int i = 0; i < 3; i++)
            rc_json_numbers(cJSON_GetArrayItem(triangle, i), 3, corners[i].axis);
        RC_TRY(rc_mesh_add_triangle(r->arena, &r->part, corners, 0, r->err));
    }
    return rc_mesh_weld(&r->part, r->err);
}

static rc_status read_file(reader *r, const char *path)
{
    if (rc_path_ends_with(path, ".mif"))
        return rc_mif_read(r->arena, path, r->format, &r->part, r->err);
    return rc_obj_read(r->loader, r->arena, path, !rc_json_get(r->item, "material"), &r->part, r->err);
}

static rc_status read_mesh(reader *r)
{
    RC_TRY(rc_json_at_most_one(r->file, r->item, (const char *[]){"file", "triangles", NULL}, r->err));
    const cJSON *named = rc_json_get(r->item, "file"), *triangles = rc_json_get(r->item, "triangles");
    if (triangles)
        return read_triangles(r, triangles);
    if (!named)
        return rc_bad_json(r->err, r->file, r->item, "has no shape; give \"file\" or \"triangles\"");
    const char *path;
    RC_TRY(rc_loader_resolve(r->loader, r->file->path, named->valuestring, &path, r->err));
    if (strcmp(path, r->file->path) == 0)
        return read_file(r, path);
    RC_TRY_AT(r->file, named, r->err, read_file(r, path));
    return RC_OK;
}

static rc_status replace_material(reader *r, const cJSON *material)
{
    rc_mesh *part = &r->part;
    rc_material_instance instance = {0};
    RC_TRY(rc_material_read(r->loader, r->file, material, &instance.material, r->err));
    for (size_t i = 0; part->material_instances.count > 1 && i < part->triangles.count; i++)
        part->triangles.items[i].material_instance = 0;
    for (size_t i = 0; i < part->lines.count; i++)
        part->lines.items[i].material_instance = 0;
    part->colors.count = part->material_instances.count = 0;
    RC_PUSH(r->arena, part->material_instances, instance, r->err);
    if (instance.material.texture && part->uvs.count == 0)
        rc_warn(r->loader->warnings,
                "%s: %s: has a texture but no texture coordinates; use an OBJ file with vt lines",
                r->file->path, r->place);
    return RC_OK;
}

typedef struct rotation {
    double cosine[3], sine[3];
} rotation;

static rc_vec3 rotated(const rotation *by, rc_vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        double *first = &point.axis[(axis + 1) % 3], *second = &point.axis[(axis + 2) % 3];
        const double old_first = *first;
        *first = old_first * by->cosine[axis] - *second * by->sine[axis];
        *second = old_first * by->sine[axis] + *second * by->cosine[axis];
    }
    return point;
}

static void swap_last_two(uint32_t corners[3])
{
    const uint32_t second = corners[1];
    corners[1] = corners[2];
    corners[2] = second;
}

static void reverse_winding(rc_mesh *mesh)
{
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        swap_last_two(mesh->triangles.items[i].positions);
        swap_last_two(mesh->triangles.items[i].normals);
        swap_last_two(mesh->triangles.items[i].uvs);
    }
}

static rc_status transform(reader *r)
{
    rc_vec3 scale, angles, translate;
    rc_json_numbers(rc_json_get(r->item, "scale"), 3, scale.axis);
    rc_json_numbers(rc_json_get(r->item, "rotate"), 3, angles.axis);
    rc_json_numbers(rc_json_get(r->item, "translate"), 3, translate.axis);
    rotation rotate;
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(scale.axis[axis]) < 1e-30)
            return rc_bad_json(r->err, r->file, rc_json_get(r->item, "scale"),
                               "a factor of %g leaves the object no size; 1 keeps it as it is",
                               scale.axis[axis]);
        rotate.cosine[axis] = rc_cos_degrees(angles.axis[axis]);
        rotate.sine[axis] = rc_sin_degrees(angles.axis[axis]);
    }
    for (size_t i = 0; i < r->part.positions.count; i++) {
        rc_vec3 *p = &r->part.positions.items[i];
        *p = rc_vec_add(rotated(&rotate, rc_vec(p->x * scale.x, p->y * scale.y, p->z * scale.z)), translate);
        for (int axis = 0; axis < 3; axis++)
            if (fabs(p->axis[axis]) > RC_MAX_COORDINATE)
                return rc_bad_json(r->err, r->file, r->item,
                                   "reaches %g, past the limit of %g; give it a smaller \"scale\"",
                                   p->axis[axis], RC_MAX_COORDINATE);
    }
    for (size_t i = 0; i < r->part.normals.count; i++) {
        rc_vec3 *n = &r->part.normals.items[i];
        *n = rc_vec_unit(rotated(&rotate, rc_vec(n->x / scale.x, n->y / scale.y, n->z / scale.z)));
    }
    if (scale.x * scale.y * scale.z < 0)
        reverse_winding(&r->part);
    return RC_OK;
}

static rc_status read_object(reader *r, rc_object_totals *totals, int index)
{
    RC_TRY(read_mesh(r));
    rc_mesh *part = &r->part;
    RC_TRY_AT(r->file, r->item, r->err, rc_object_totals_add(totals, index, part, r->err));
    const cJSON *material = rc_json_get(r->item, "material");
    if (material)
        RC_TRY(replace_material(r, material));
    for (size_t i = 0; i < part->material_instances.count; i++) {
        part->material_instances.items[i].place = r->place;
        part->material_instances.items[i].cull = rc_json_flag(r->item, "cull");
    }
    const int normals = rc_json_word(r->item, "normals", NORMALS);
    if (normals == FROM_FILE)
        rc_mesh_drop_flat_normals(part);
    else
        rc_mesh_flatten(part);
    RC_TRY(transform(r));
    return normals == SMOOTH ? rc_mesh_smooth(r->arena, part, r->err) : RC_OK;
}

rc_status rc_objects_read(rc_loader *loader, const rc_json *file, const cJSON *list, rc_mif_format format,
                          rc_mesh *out, rc_error *err)
{
    *out = (rc_mesh){0};
    rc_object_totals totals;
    RC_TRY(rc_object_totals_init(loader->arena, file, list, &totals, err));
    int index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++) {
        /* The first object becomes the mesh, with no copy. */
        rc_arena scratch = {0};
        reader r = {loader, file, format, item, .arena = index ? &scratch : loader->arena, .err = err};
        RC_TRY(rc_arena_printf(loader->arena, &r.place, err, "objects[%d]", index));
        rc_status status = read_object(&r, &totals, index);
        if (index == 0)
            *out = r.part;
        else if (status == RC_OK)
            status = rc_mesh_append(loader->arena, out, &r.part, err);
        rc_arena_free(&scratch);
        RC_TRY(status);
    }
    return RC_OK;
}
