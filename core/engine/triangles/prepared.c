#include "core/engine/triangles/prepared.h"

static int64_t fixed_coordinate(double value)
{
    return rc_round(RC_CLAMP(value, -0x1p30, 0x1p30) * RC_Q24_ONE);
}

static rc_status convert_attributes(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    const rc_mesh *mesh = &prepared->geometry.mesh;
    RC_NEW(arena, prepared->points, mesh->positions.count, err);
    RC_NEW(arena, prepared->normals, mesh->normals.count, err);
    RC_NEW(arena, prepared->uvs, mesh->uvs.count, err);
    for (size_t i = 0; i < mesh->positions.count; i++)
        prepared->points[i] =
            rc_ivec_store(rc_in_shading_units(prepared, rc_ivec_load(prepared->geometry.vertices[i])));
    for (size_t i = 0; i < mesh->normals.count; i++) {
        const rc_vec3 normal = mesh->normals.items[i];
        prepared->normals[i] = rc_ivec_store(
            rc_ivec_of(fixed_coordinate(normal.x), fixed_coordinate(normal.y), fixed_coordinate(normal.z)));
    }
    for (size_t i = 0; i < mesh->uvs.count; i++)
        prepared->uvs[i] =
            (rc_fixed_uv){fixed_coordinate(mesh->uvs.items[i].u), fixed_coordinate(mesh->uvs.items[i].v)};
    return RC_OK;
}

static rc_status convert_unit_normals(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    const size_t count = prepared->geometry.mesh.normals.count;
    RC_NEW(arena, prepared->unit_normals, count, err);
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            prepared->unit_normals[i][axis] =
                (int16_t)((rc_ivec_load(prepared->normals[i]).axis[axis] + 512) >> 10);
    return RC_OK;
}

rc_status rc_prepare_geometry(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    RC_TRY(rc_geometry_store(arena, &prepared->geometry, err));
    RC_TRY(convert_attributes(arena, prepared, err));
    prepared->cutouts.uvs = prepared->uvs;
    if (prepared->shades_per_vertex)
        RC_TRY(convert_unit_normals(arena, prepared, err));
    if (prepared->options.shadows || prepared->options.bounces > 0)
        RC_TRY(rc_bvh_build(arena, &prepared->geometry.mesh, prepared->points, prepared->cutouts,
                            &prepared->bvh, err));
    return RC_OK;
}

rc_ivec rc_face_normal(const rc_prepared_scene *prepared, const rc_triangle *triangle)
{
    const rc_ivec first = rc_ivec_load(prepared->points[triangle->positions[0]]);
    return rc_ivec_cross(rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[1]]), first),
                         rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[2]]), first));
}

void rc_see_cutout(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, uint32_t triangle,
                   rc_seen_cutout *out)
{
    const rc_triangle *seen = &prepared->geometry.mesh.triangles.items[triangle];
    rc_ivec corners[3];
    rc_tiles_corners(&frame->tiles, seen, corners);
    rc_set_up_triangle(&frame->camera, corners, &out->setup);
    out->cutout = rc_cutout_of(&prepared->cutouts, seen);
    out->camera = &frame->camera;
}
