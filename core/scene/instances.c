#include "core/scene/instances.h"

#include "core/base/numbers.h"

#include <string.h>

/* The most frames at which one object's box is placed, and all objects' together, beside their keyframes. */
enum { OBJECT_SAMPLES = 1 << 12, SCENE_SAMPLES = 1 << 16 };

/* Adds the corners of a box that holds the model for all values between those of `from` and `to`. */
static rc_status add_swept_box(rc_arena *arena, rc_points *hull, rc_box model, rc_transform from,
                               rc_transform to, rc_error *err)
{
    rc_vec3 reach, growth;
    double turn = 0;
    for (int i = 0; i < 3; i++) {
        const double extent = fmax(fabs(model.low.axis[i]), fabs(model.high.axis[i]));
        reach.axis[i] = extent * fmax(fabs(from.scale.axis[i]), fabs(to.scale.axis[i]));
        growth.axis[i] = extent * (to.scale.axis[i] - from.scale.axis[i]);
        turn += fabs(to.rotate.axis[i] - from.rotate.axis[i]) * (M_PI / 180);
    }
    /* Past a radian, the sphere that it turns in is the tighter bound. */
    const bool spins = turn > 1;
    const double margin =
        rc_vec_length(rc_vec_sub(to.translate, from.translate)) +
        (spins ? rc_vec_length(reach) : rc_vec_length(growth) + turn * rc_vec_length(reach));
    for (int corner = 0; corner < 8; corner++) {
        rc_vec3 point;
        for (int i = 0; i < 3; i++) {
            const double scale = spins ? 0 : from.scale.axis[i];
            const double a = model.low.axis[i] * scale, b = model.high.axis[i] * scale;
            point.axis[i] = corner >> i & 1 ? fmax(a, b) + margin : fmin(a, b) - margin;
        }
        RC_PUSH(arena, *hull, point, err);
    }
    from.scale = rc_vec(1, 1, 1);
    rc_transform_points(&from, hull->items + hull->count - 8, 8);
    return RC_OK;
}

/* Values are monotone between two keyframes, so those of a run of frames lie between its first and last. */
static rc_status sweep(rc_arena *arena, rc_points *hull, rc_box model, const rc_track *track, int samples,
                       rc_error *err)
{
    const rc_transform *key = track->keyframes, *last = key + track->count - 1;
    const int runs = track->interpolation == RC_STEP ? 1 : RC_MAX(samples / (int)track->count, 1);
    for (; key < last; key++) {
        const int end = key[1].frame, length = (int)rc_ceil_div(end - key->frame, runs);
        for (int frame = key->frame; frame < end; frame += length)
            RC_TRY(add_swept_box(arena, hull, model, rc_transform_at(track, frame),
                                 rc_transform_at(track, RC_MIN(frame + length, end) - 1), err));
    }
    return add_swept_box(arena, hull, model, *last, *last, err);
}

static rc_status copy_points(rc_arena *arena, const rc_vec3 *points, size_t count, rc_points *out,
                             rc_error *err)
{
    RC_RESERVE(arena, *out, count, err);
    for (; out->count < count; out->count++)
        out->items[out->count] = points[out->count];
    return RC_OK;
}

rc_status rc_instances_add(rc_arena *arena, rc_instances *instances, rc_object_instance instance,
                           const rc_mesh *model, const rc_mesh *mesh, int objects, rc_error *err)
{
    RC_TRY(copy_points(arena, model->positions.items, model->positions.count, &instance.positions, err));
    RC_TRY(copy_points(arena, model->normals.items, model->normals.count, &instance.normals, err));
    instance.first_position = mesh->positions.count;
    instance.first_normal = mesh->normals.count;
    instance.first_triangle = mesh->triangles.count;
    instance.triangle_count = model->triangles.count;
    RC_PUSH(arena, instances->list, instance, err);
    rc_box box;
    RC_TRY(rc_mesh_bounds(model, &box, err));
    return sweep(arena, &instances->hull, box, &instance.track,
                 RC_MIN(SCENE_SAMPLES / objects, OBJECT_SAMPLES), err);
}

/* The sums of rc_mesh_smooth(), in the same order. */
static void smooth_again(const rc_object_instance *instance, rc_mesh *mesh)
{
    rc_vec3 *sums = mesh->normals.items + instance->first_normal;
    memset(sums, 0, instance->positions.count * sizeof *sums);
    for (size_t i = 0; i < instance->triangle_count; i++) {
        const rc_triangle *triangle = &mesh->triangles.items[instance->first_triangle + i];
        const rc_vec3 area = rc_triangle_cross(mesh, triangle);
        for (int corner = 0; corner < 3; corner++) {
            rc_vec3 *sum = &mesh->normals.items[triangle->normals[corner]];
            *sum = rc_vec_add(*sum, area);
        }
    }
    for (size_t i = 0; i < instance->positions.count; i++)
        sums[i] = rc_vec_unit(sums[i]);
}

void rc_instance_move(const rc_object_instance *instance, const rc_transform *from, const rc_transform *to,
                      rc_mesh *mesh)
{
    const rc_points positions = instance->positions, normals = instance->normals;
    if (positions.count == 0)
        return;
    rc_vec3 *moved = mesh->positions.items + instance->first_position;
    rc_transform_points(to, memcpy(moved, positions.items, positions.count * sizeof *moved), positions.count);
    if (instance->triangle_count > 0 && rc_transform_mirrors(from) != rc_transform_mirrors(to))
        rc_reverse_winding(mesh->triangles.items + instance->first_triangle, instance->triangle_count);
    if (instance->smooth) {
        smooth_again(instance, mesh);
    } else if (normals.count > 0) {
        moved = mesh->normals.items + instance->first_normal;
        rc_transform_normals(to, memcpy(moved, normals.items, normals.count * sizeof *moved), normals.count);
    }
}
