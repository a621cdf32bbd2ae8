/* Instances: the objects that have keyframes. The scene's mesh has each as it is in frame 0. An instance
 * keeps the model's own vertices, and rewrites its part of a copy of that mesh for any other frame. */
#ifndef RC_SCENE_INSTANCES_H
#define RC_SCENE_INSTANCES_H

#include "core/scene/transform.h"

typedef RC_LIST(rc_vec3) rc_points;

typedef struct rc_object_instance {
    rc_track track;               /* of rc_transform */
    rc_points positions, normals; /* in the model's coordinates */
    bool smooth;                  /* it has a normal for each position, which is found after the transform */
    size_t first_position, first_normal, first_triangle, triangle_count; /* in the scene's mesh */
} rc_object_instance;

typedef struct rc_instances {
    RC_LIST(rc_object_instance) list;
    rc_points hull; /* their convex hull holds every instance in every frame */
} rc_instances;

/* Adds an instance of `model`, which is not yet transformed and will be appended to `mesh`. The scene has
 * `objects` objects, which share the time that finding the hull takes. */
rc_status rc_instances_add(rc_arena *arena, rc_instances *instances, rc_object_instance instance,
                           const rc_mesh *model, const rc_mesh *mesh, int objects, rc_error *err);
/* `mesh` has the instance at `from`. Its vertices become exactly those of a still object at `to`. */
void rc_instance_move(const rc_object_instance *instance, const rc_transform *from, const rc_transform *to,
                      rc_mesh *mesh);

static inline rc_transform rc_transform_at(const rc_track *track, int frame)
{
    rc_transform transform;
    rc_track_at(track, frame, &transform);
    return transform;
}

#endif
