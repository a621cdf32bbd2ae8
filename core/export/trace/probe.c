#include "core/export/trace/probe.h"

#include "core/engine/triangles/pipeline.h"
#include "core/engine/triangles/shading/flat/lambert.h"
#include "core/engine/triangles/triangle_setup.h"

typedef struct nearest_hit {
    int triangle; /* -1 for none */
    uint32_t depth;
    rc_ivec corners[3];
    rc_triangle_setup setup;
} nearest_hit;

static nearest_hit find_nearest_hit(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                    rc_ivec ray)
{
    nearest_hit best = {.triangle = -1, .depth = frame->camera.far};
    for (size_t i = 0; i < prepared->geometry.mesh.triangles.count; i++) {
        nearest_hit tried = {.triangle = (int)i};
        rc_tiles_corners(&frame->tiles, &prepared->geometry.mesh.triangles.items[i], tried.corners);
        tried.depth = rc_set_up_triangle(&frame->camera, tried.corners, &tried.setup)
                          ? rc_triangle_intersect(&tried.setup, ray)
                          : 0;
        if (tried.depth > frame->camera.near && tried.depth < best.depth)
            best = tried;
    }
    return best;
}

/* `signal` holds three signed numbers of `bits`, x lowest. */
static void add_vector(rc_pixel_probe *probe, const char *name, const char *signal, int bits,
                       rc_ivec expected)
{
    for (int i = 0; i < 3; i++) {
        char label[48], value[64];
        snprintf(label, sizeof label, "%.44s %c", name, "xyz"[i]);
        snprintf(value, sizeof value, "$signed(dut.core.%.16s[%d+:%d])", signal, i * bits, bits);
        rc_probe_add(probe, label, value, expected.axis[i]);
    }
}

static void add_corners(rc_pixel_probe *probe, const nearest_hit *best)
{
    rc_probe_when(probe, best->triangle, "dut.core.volume_valid");
    for (int i = 0; i < 9; i++) {
        const int corner = i / 3, axis = i % 3;
        char name[48], value[64];
        snprintf(name, sizeof name, "triangle %d, corner %d, %c", best->triangle, corner, "xyz"[axis]);
        snprintf(value, sizeof value, "$signed(dut.core.setup.corners[%d])", i);
        rc_probe_add(probe, name, value, best->corners[corner].axis[axis]);
    }
}

rc_status rc_trace_probe(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out, rc_error *err)
{
    const rc_prepared_scene *prepared = request->world->data;
    const rc_scene *scene = prepared->scene;
    rc_prepared_frame frame = {0};
    RC_TRY(rc_pipeline_setup(arena, request->world, &(rc_frame_state){.pose = request->state.pose}, &frame,
                             err));
    const rc_ivec ray = rc_primary_ray(&frame.camera, request->x, request->y);
    const nearest_hit best = find_nearest_hit(prepared, &frame, ray);

    rc_probe_when(out, 0, "dut.core.set_up");
    add_vector(out, "eye", "eye", frame.camera.word_bits + RC_EYE_EXTRA_BITS, frame.camera.eye);
    if (best.triangle >= 0)
        add_corners(out, &best);
    rc_probe_when(out, 0, "dut.core.pixel_valid");
    add_vector(out, "ray", "ray",
               RC_MAX(rc_bit_length((uint64_t)RC_MAX(scene->width, scene->height) - 1) + 19, 26), ray);
    rc_probe_add(out, "meets a triangle", "dut.core.pixel_hit", best.triangle >= 0);
    if (best.triangle >= 0) {
        const rc_direction normal = rc_direction_of(rc_triangle_normal(&best.setup));
        rc_probe_add(out, "depth", "dut.core.pixel_depth", best.depth);
        rc_probe_when(out, 0, "dut.core.shade.found_q");
        add_vector(out, "normal", "shade.normal", 16, rc_ivec_of(normal.x, normal.y, normal.z));
        const rc_ivec to_light =
            rc_ivec_sub(frame.camera_space_lights[0], rc_point_on_ray(&frame.camera, ray, best.depth));
        rc_probe_when(out, 0, "dut.core.shade.base_valid");
        if (scene->shading && scene->light_count > 0)
            rc_probe_add(out, "cosine, Q0.12", "dut.core.shade.cosine",
                         rc_lambert(normal, rc_direction_of(to_light)));
    }
    rc_probe_when(out, 0, "dut.core.shaded");
    for (int channel = 0; channel < 3; channel++) {
        char value[64];
        snprintf(value, sizeof value, "dut.core.shaded_color[%d+:%d]", (2 - channel) * scene->color_bits,
                 scene->color_bits);
        rc_probe_add(out, (const char *[]){"red", "green", "blue"}[channel], value,
                     rc_color_channel(request->color, channel) >> (8 - scene->color_bits));
    }
    return RC_OK;
}
