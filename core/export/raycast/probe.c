#include "core/export/raycast/probe.h"

#include "core/engine/raycast/ray.h"

enum { REACH_LATENCY = 2 }; /* from the counters: read the column, multiply */

rc_status rc_raycast_probe(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out,
                           rc_error *err)
{
    const rc_scene *scene = request->world->scene;
    rc_surfaces *surfaces;
    RC_NEW(arena, surfaces, 1, err);
    RC_TRY(rc_surfaces_build(arena, scene, surfaces, err));
    const rc_caster caster = rc_caster_from(scene);
    const rc_view view = rc_view_from(scene, &request->pose);
    const rc_camera_plane plane = rc_camera_plane_from(&caster, &request->pose, view.eye.yaw);
    const rc_ray_steps ray = rc_cast_steps(&caster, surfaces, &view, &plane, request->x);

    rc_probe_when(out, request->x, "dut.rays.write_o");
    rc_probe_add(out, "eye x, Q8.24 cells", "dut.eye_x", view.eye.x);
    rc_probe_add(out, "eye z", "dut.eye_z", view.eye.z);
    rc_probe_add(out, "yaw, 2^-32 turns", "dut.eye_yaw", view.eye.yaw);
    rc_probe_add(out, "ray runs towards -x", "dut.rays.negative_x", ray.direction[0].negative);
    rc_probe_add(out, "ray runs towards -z", "dut.rays.negative_z", ray.direction[1].negative);
    rc_probe_add(out, "direction x, Q8.24", "dut.rays.direction_x", ray.direction[0].magnitude);
    rc_probe_add(out, "direction z", "dut.rays.direction_z", ray.direction[1].magnitude);
    rc_probe_add(out, "spacing of x lines, Q16.16", "dut.rays.spacing_x_q", ray.spacing[0]);
    rc_probe_add(out, "spacing of z lines", "dut.rays.spacing_z_q", ray.spacing[1]);
    rc_probe_add(out, "length to the hit, Q16.16", "dut.rays.length", ray.length);
    rc_probe_add(out, "meets a wall", "dut.rays.type_o != 0", ray.column.type != 0);
    rc_probe_add(out, "on a face of constant x", "dut.rays.x_face_o", ray.column.x_face);
    rc_probe_add(out, "texel column", "dut.rays.u_o", ray.column.u);
    rc_probe_add(out, "wall heights a row, Q8.24", "dut.rays.step_o", ray.column.step);

    const int64_t row = view.first_row + request->y * RC_ROW_ONE;
    rc_probe_when(out, 0, "dut.y == %d && dut.x == %d", request->y, request->x + REACH_LATENCY);
    rc_probe_add(out, "rows below the horizon, Q16.8", "$signed(dut.row_q)", row);
    rc_probe_add(out, "wall heights from the eye, Q24.32", "dut.pixels.reach_q",
                 (row < 0 ? -row : row) * ray.column.step);
    rc_probe_when(out, request->y * scene->width + request->x, "dut.enable_o");
    rc_probe_add(out, "red", "dut.red_o", rc_color_channel(request->color, 0));
    rc_probe_add(out, "green", "dut.green_o", rc_color_channel(request->color, 1));
    rc_probe_add(out, "blue", "dut.blue_o", rc_color_channel(request->color, 2));
    return RC_OK;
}
