#include "core/export/raycast/probe.h"

#include "core/engine/columns/fog.h"
#include "core/engine/raycast/ray.h"
#include "core/export/raycast/inputs.h"

enum { REACH_LATENCY = 2 }; /* from the counters: read the column, multiply */

/* Adds a step whose value starts with a name inside `core`. */
static void add(rc_pixel_probe *probe, const char *core, const char *name, const char *value,
                int64_t expected)
{
    char whole[sizeof probe->steps[0].value];
    snprintf(whole, sizeof whole, "%s.%s", core, value);
    rc_probe_add(probe, name, whole, expected);
}

rc_status rc_raycast_probe(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out,
                           rc_error *err)
{
    const rc_scene *scene = request->world->scene;
    rc_surfaces *surfaces;
    RC_NEW(arena, surfaces, 1, err);
    RC_TRY(rc_surfaces_build(arena, scene, surfaces, err));
    const rc_caster caster = rc_caster_from(scene);
    uint32_t *openings;
    RC_NEW(arena, openings, scene->level->doors.count, err);
    for (size_t i = 0; i < scene->level->doors.count; i++)
        openings[i] = rc_fixed_opening(scene->level, &scene->level->doors.items[i], &request->state);
    rc_view view = rc_view_from(scene, &request->state.pose);
    view.openings = openings;
    const rc_camera_plane plane = rc_camera_plane_from(&caster, &request->state.pose, view.eye.yaw);
    const rc_ray_steps ray = rc_cast_steps(&caster, surfaces, &view, &plane, request->x);

    const char *core = rc_raycast_is_animated(scene) ? "dut" : "dut.core";
    rc_probe_when(out, request->x, "%s.rays.write_o", core);
    add(out, core, "eye x, Q8.24 cells", "eye_x", view.eye.x);
    add(out, core, "eye z", "eye_z", view.eye.z);
    add(out, core, "yaw, 2^-32 turns", "eye_yaw", view.eye.yaw);
    add(out, core, "ray runs towards -x", "rays.negative_x", ray.direction[0].negative);
    add(out, core, "ray runs towards -z", "rays.negative_z", ray.direction[1].negative);
    add(out, core, "direction x, Q8.24", "rays.direction_x", ray.direction[0].magnitude);
    add(out, core, "direction z", "rays.direction_z", ray.direction[1].magnitude);
    add(out, core, "spacing of x lines, Q16.16", "rays.spacing_x_q", ray.spacing[0]);
    add(out, core, "spacing of z lines", "rays.spacing_z_q", ray.spacing[1]);
    add(out, core, "length to the hit, Q16.16", "rays.length", ray.length);
    add(out, core, "meets a wall", "rays.type_o != 0", ray.column.type != 0);
    add(out, core, "on a face of constant x", "rays.x_face_o", ray.column.x_face);
    add(out, core, "texel column", "rays.u_o", ray.column.u);
    add(out, core, "wall heights a row, Q8.24", "rays.step_o", ray.column.step);
    if (scene->fog) {
        const rc_column_fog fog = rc_column_fog_from(scene);
        rc_probe_when(out, request->x, "%s.fog_column_done", core);
        add(out, core, "fog on the wall, 256ths", "with_fog.unit.walls.word_i",
            rc_wall_fog_weight(&fog, &ray.column));
    }

    const int64_t row = view.first_row + request->y * RC_ROW_ONE;
    rc_probe_when(out, 0, "%s.y == %d && %s.x == %d", core, request->y, core, request->x + REACH_LATENCY);
    add(out, core, "rows below the horizon, Q16.8", "row_q", row);
    add(out, core, "wall heights from the eye, Q24.32", "pixels.reach_q",
        (row < 0 ? -row : row) * ray.column.step);
    rc_probe_when(out, request->y * scene->width + request->x, "dut.enable_o");
    rc_probe_add(out, "red", "dut.red_o", rc_color_channel(request->color, 0));
    rc_probe_add(out, "green", "dut.green_o", rc_color_channel(request->color, 1));
    rc_probe_add(out, "blue", "dut.blue_o", rc_color_channel(request->color, 2));
    return RC_OK;
}
