#include "core/scene/model/gltf/primitive.h"

static size_t count_shapes(rc_gltf_mode mode, size_t corners)
{
    switch (mode) {
    case RC_GLTF_POINTS:
        return corners;
    case RC_GLTF_LINES:
        return corners / 2;
    case RC_GLTF_LINE_LOOP:
        return corners > 1 ? corners : 0;
    case RC_GLTF_LINE_STRIP:
        return RC_MAX(corners, 1) - 1;
    case RC_GLTF_TRIANGLES:
        return corners / 3;
    default:
        return RC_MAX(corners, 2) - 2;
    }
}

static const cJSON *attribute(const rc_gltf_primitive *primitive, const char *name, int set)
{
    char key[32];
    snprintf(key, sizeof key, set < 0 ? "%s" : "%s_%d", name, set);
    return rc_json_get(rc_json_get(primitive->item, "attributes"), key);
}

/* The model is still drawn if the attribute is short. */
static rc_status open_attribute(rc_gltf *gltf, const rc_gltf_primitive *primitive, const cJSON *index,
                                int least, int most, const rc_accessor **out)
{
    RC_TRY(rc_accessor_open(gltf, index, least, most, out));
    if (!*out || (*out)->count >= primitive->positions->count)
        return RC_OK;
    *out = NULL;
    return rc_gltf_leave_out(gltf, "attributes that have fewer elements than POSITION");
}

static rc_status open_joints(rc_gltf *gltf, rc_gltf_primitive *out)
{
    for (int set = 0; set < RC_GLTF_JOINT_SETS && attribute(out, "JOINTS", set); set++) {
        RC_TRY(open_attribute(gltf, out, attribute(out, "JOINTS", set), 4, 4, &out->joints[set]));
        RC_TRY(open_attribute(gltf, out, attribute(out, "WEIGHTS", set), 4, 4, &out->weights[set]));
        if (!out->weights[set])
            out->joints[set] = NULL;
    }
    return attribute(out, "JOINTS", RC_GLTF_JOINT_SETS)
               ? rc_gltf_leave_out(gltf, "a vertex's joints after its 16th")
               : RC_OK;
}

static rc_status open_attributes(rc_gltf *gltf, bool painted, rc_gltf_primitive *out)
{
    const rc_gltf_material *material = out->material;
    if (out->mode >= RC_GLTF_TRIANGLES) {
        RC_TRY(open_attribute(gltf, out, attribute(out, "NORMAL", -1), 3, 3, &out->normals));
        RC_TRY(open_attribute(gltf, out, attribute(out, "TEXCOORD", material->mapping.set), 2, 4, &out->uvs));
    }
    if (!out->uvs && rc_material_has_textures(&material->instance.material))
        RC_TRY(rc_gltf_leave_out(gltf, out->mode >= RC_GLTF_TRIANGLES ? "textures whose TEXCOORD is missing"
                                                                      : "textures on points and lines"));
    if (painted)
        RC_TRY(open_attribute(gltf, out, attribute(out, "COLOR", 0), 3, 4, &out->colors));
    if (out->colors && out->colors->components == 4 && material->uses_alpha)
        RC_TRY(rc_gltf_leave_out(gltf, "the alpha of vertex colours"));
    return open_joints(gltf, out);
}

rc_status rc_gltf_primitive_open(rc_gltf_materials *materials, const cJSON *item, bool painted,
                                 rc_gltf_primitive *out)
{
    rc_gltf *gltf = materials->gltf;
    const cJSON *indices = rc_json_get(item, "indices");
    *out = (rc_gltf_primitive){item, rc_json_get(item, "targets"),
                               .mode = (rc_gltf_mode)rc_json_int(item, "mode")};
    RC_TRY(rc_accessor_open(gltf, attribute(out, "POSITION", -1), 3, 3, &out->positions));
    if (!out->positions)
        return rc_gltf_leave_out(gltf, "primitives that have no POSITION");
    RC_TRY(rc_accessor_open(gltf, indices, 1, 1, &out->indices));
    if (indices)
        RC_TRY(rc_accessor_check_integers(gltf, indices, out->indices->type));
    out->corners = indices ? out->indices->count : out->positions->count;
    out->vertices = RC_MIN(out->corners, out->positions->count);
    out->shapes = count_shapes(out->mode, out->corners);
    if (out->corners > 0 && count_shapes(out->mode, out->corners - 1) == out->shapes)
        RC_TRY(rc_gltf_leave_out(gltf, "vertices that complete no triangle or line"));
    RC_TRY(rc_gltf_material_of(materials, painted ? rc_json_get(item, "material") : NULL, &out->material));
    return open_attributes(gltf, painted, out);
}
