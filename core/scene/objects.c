#include "core/scene/objects.h"

#include "core/scene/keyframes.h"
#include "core/scene/model/format.h"
#include "core/scene/model/gltf/gltf.h"
#include "core/scene/model/obj.h"
#include "core/scene/model/ply.h"
#include "core/scene/model/soup.h"
#include "core/scene/model/stl.h"
#include "core/scene/object_totals.h"
#include "core/scene/point_type.h"

#include <string.h>

#define FACTOR RC_NUMBER(-1e12, 1e12)

enum { FROM_FILE, FLAT, SMOOTH };
static const char *const NORMALS[] = {"file", "flat", "smooth", NULL};
static const char *const MTL_READINGS[] = {"basic", "full", NULL};

static const rc_field MOVING_FIELDS[] = {
    {"scale", RC_EITHER(RC_LIST_OF(FACTOR, 3, 3), FACTOR), "1", "Applied first. A negative factor mirrors."},
    {"rotate", RC_LIST_OF(RC_NUMBER(-1e9, 1e9), 3, 3), "[0, 0, 0]", "Right-handed, about x, then y, then z."},
    {"translate", &rc_point_type, "[0, 0, 0]", "Applied last."},
    {0},
};

static const rc_field FIELDS[] = {
    {"file", RC_PATH, NULL, "A glTF, GLB, OBJ, STL or PLY model, or a scene ROM ending in `.mif`."},
    {"triangles", RC_LIST_OF(RC_LIST_OF(&rc_point_type, 3, 3), 1, RC_MAX_TRIANGLES), NULL,
     "In place of `file`: three corners each, counter-clockwise from the front."},
    {"material", &rc_material_type, NULL, "Replaces the file's materials and vertex colours."},
    {"mtl", RC_WORD(MTL_READINGS), "\"basic\"",
     "How much of an OBJ file's materials is read. `full` adds tints, `illum`, emission, `-clamp` and "
     "holes."},
    {"filter", RC_WORD(rc_filter_names), NULL, "For all of its textures, in place of each material's own."},
    {"normals", RC_WORD(NORMALS), "\"file\"",
     "`file` is flat where the file has none. `smooth` is the area-weighted mean of the faces at a vertex."},
    {"cull", RC_FLAG, "false",
     "Triangles are not drawn from behind. Without it, a glTF material goes by its `doubleSided`."},
    RC_TRACK_FIELDS("object_keyframe", MOVING_FIELDS),
    {0},
};

const rc_type rc_object_type = {RC_KIND_RECORD, .name = "object", .fields = FIELDS, .shared = MOVING_FIELDS};

static const rc_channel CHANNELS[] = {
    {"scale", offsetof(rc_transform, scale), 3, false},
    {"rotate", offsetof(rc_transform, rotate), 3, false},
    {"translate", offsetof(rc_transform, translate), 3, false},
    {0},
};

typedef struct reader {
    rc_loader *loader;
    const rc_json *file;
    rc_mif_format format;
    const rc_mesh *mesh; /* the objects before this one */
    rc_instances *instances;
    int objects;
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

static rc_status read_format(reader *r, const char *path)
{
    const bool materials = !rc_json_get(r->item, "material");
    const rc_mtl_reading reading =
        rc_json_word(r->item, "mtl", MTL_READINGS) == 1 ? RC_FULL_MTL : RC_BASIC_MTL;
    switch (rc_model_format_of(path)) {
    case RC_MIF:
        return rc_mif_read(r->arena, path, r->format, &r->part, r->err);
    case RC_GLTF:
        return rc_gltf_read(r->loader, r->arena, path, materials, &r->part, r->err);
    case RC_STL:
        return rc_stl_read(r->loader, r->arena, path, &r->part, r->err);
    case RC_PLY:
        return rc_ply_read(r->loader, r->arena, path, materials, &r->part, r->err);
    default:
        return rc_obj_read(r->loader, r->arena, path, materials ? reading : RC_NO_MTL, &r->part, r->err);
    }
}

static rc_status read_file(reader *r, const char *path)
{
    return rc_explain_foreign_format(read_format(r, path), path, r->err);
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
                "%s: %s: has a texture but no texture coordinates; use a model that has them, such as an OBJ "
                "file with vt lines",
                r->file->path, r->place);
    return RC_OK;
}

static rc_status check_reach(reader *r, const rc_vec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(points[i].axis[axis]) > RC_MAX_COORDINATE)
                return rc_bad_json(r->err, r->file, r->item,
                                   "reaches %g, past the limit of %g; give it a smaller \"scale\"",
                                   points[i].axis[axis], RC_MAX_COORDINATE);
    return RC_OK;
}

static rc_status add_instance(reader *r, rc_track track, bool smooth)
{
    const rc_points *hull = &r->instances->hull;
    const size_t earlier = hull->count;
    RC_TRY(rc_instances_add(r->loader->arena, r->instances,
                            (rc_object_instance){.track = track, .smooth = smooth}, &r->part, r->mesh,
                            r->objects, r->err));
    return check_reach(r, hull->items + earlier, hull->count - earlier);
}

/* Only an object with keyframes may shrink to nothing. */
static rc_status check_scale(reader *r, rc_vec3 scale)
{
    for (int axis = 0; axis < 3; axis++)
        if (fabs(scale.axis[axis]) < RC_MIN_SCALE)
            return rc_bad_json(r->err, r->file, rc_json_get(r->item, "scale"),
                               "a factor of %g leaves the object no size; 1 keeps it as it is",
                               scale.axis[axis]);
    return RC_OK;
}

static rc_status place(reader *r, bool smooth)
{
    rc_track track;
    RC_TRY(rc_track_read(r->loader, r->file, r->item, CHANNELS, sizeof(rc_transform), &track, r->err));
    const rc_transform first = rc_transform_at(&track, 0);
    RC_TRY(rc_json_get(r->item, "keyframes") ? add_instance(r, track, smooth) : check_scale(r, first.scale));
    rc_mesh *part = &r->part;
    rc_transform_points(&first, part->positions.items, part->positions.count);
    RC_TRY(check_reach(r, part->positions.items, part->positions.count));
    rc_transform_normals(&first, part->normals.items, part->normals.count);
    if (rc_transform_mirrors(&first))
        rc_reverse_winding(part->triangles.items, part->triangles.count);
    return smooth ? rc_mesh_smooth(r->arena, part, r->err) : RC_OK;
}

static rc_status read_object(reader *r, rc_object_totals *totals, int index)
{
    RC_TRY(read_mesh(r));
    rc_mesh *part = &r->part;
    RC_TRY_AT(r->file, r->item, r->err, rc_object_totals_add(totals, index, part, r->err));
    const cJSON *material = rc_json_get(r->item, "material");
    if (material)
        RC_TRY(replace_material(r, material));
    const cJSON *cull = rc_json_get(r->item, "cull");
    for (size_t i = 0; i < part->material_instances.count; i++) {
        part->material_instances.items[i].place = r->place;
        if (rc_json_get(r->item, "filter"))
            part->material_instances.items[i].material.filter =
                (rc_filter)rc_json_word(r->item, "filter", rc_filter_names);
        if (!rc_json_is_default(cull))
            part->material_instances.items[i].cull = cJSON_IsTrue(cull);
    }
    const int normals = rc_json_word(r->item, "normals", NORMALS);
    if (normals == FROM_FILE)
        rc_mesh_drop_flat_normals(part);
    else
        rc_mesh_flatten(part);
    if (normals != SMOOTH)
        RC_TRY(rc_mesh_weld_soup(r->arena, part, r->err));
    return place(r, normals == SMOOTH);
}

rc_status rc_objects_read(rc_loader *loader, const rc_json *file, const cJSON *list, rc_mif_format format,
                          rc_mesh *out, rc_instances *instances, rc_error *err)
{
    *out = (rc_mesh){0};
    rc_object_totals totals;
    RC_TRY(rc_object_totals_init(loader->arena, file, list, &totals, err));
    const int count = cJSON_GetArraySize(list);
    int index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++) {
        /* The first object becomes the mesh, with no copy. */
        rc_arena scratch = {0};
        reader r = {loader,    file,  format, out,
                    instances, count, item,   .arena = index ? &scratch : loader->arena,
                    .err = err};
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
