/* Exports a scene for the trace core: its video timing, its light, and the switches or pose of each frame. */
#include "core/export/trace/trace.h"

#include "core/engine/triangles/pinhole.h"
#include "core/export/timing.h"
#include "core/export/trace/limits.h"
#include "core/export/trace/probe.h"
#include "core/export/trace/roms.h"

#include <string.h>

enum { MAX_PINS = 40, VGA_BITS = 10 };

/* What the bench has put on the pins, so that only changes are written. */
typedef struct pins {
    rc_core_writer *writer;
    int frame, count;
    char names[MAX_PINS][24];
    int64_t values[MAX_PINS];
} pins;

static void drive(pins *driven, const char *stem, const char *part, int64_t value)
{
    char *name = driven->names[driven->count];
    snprintf(name, sizeof driven->names[0], "%s%s_i", stem, part);
    int pin = 0;
    while (strcmp(driven->names[pin], name) != 0)
        pin++;
    driven->count += pin == driven->count;
    if (driven->values[pin] != value)
        cJSON_AddNumberToObject(rc_core_inputs_at(driven->writer, driven->frame), name, (double)value);
    driven->values[pin] = value;
}

static void drive_vector(pins *driven, const char *stem, rc_ivec vector)
{
    drive(driven, stem, "_x", vector.x);
    drive(driven, stem, "_y", vector.y);
    drive(driven, stem, "_z", vector.z);
}

static void drive_light(pins *driven, const rc_geometry *geometry)
{
    const rc_scene *scene = driven->writer->scene;
    const rc_mesh *mesh = &geometry->mesh;
    drive(driven, "background", "", rc_trace_color(scene->background, scene->color_bits));
    if (!scene->shading || mesh->triangles.count == 0)
        return;
    const rc_trace_lighting lighting = rc_trace_lighting_of(
        scene, &mesh->material_instances.items[mesh->triangles.items[0].material_instance].material);
    drive(driven, "shading", "", 1);
    drive(driven, "ambient", "", lighting.ambient);
    drive(driven, "gain", "_red", lighting.gains[0]);
    drive(driven, "gain", "_green", lighting.gains[1]);
    drive(driven, "gain", "_blue", lighting.gains[2]);
    rc_ivec light;
    if (scene->light_count == 0 || scene->lights[0].at_eye)
        drive(driven, "light_at_eye", "", 1);
    else if (rc_geometry_quantize(geometry, scene->lights[0].position, &light))
        drive_vector(driven, "light", light);
}

static void drive_camera(pins *driven, const rc_pinhole_camera *camera)
{
    drive_vector(driven, "right", camera->basis[0]);
    drive_vector(driven, "up", camera->basis[1]);
    drive_vector(driven, "forward", camera->basis[2]);
    drive(driven, "spread", "", camera->spread);
    drive(driven, "focal", "", camera->focal);
    drive(driven, "point_shift", "", camera->point_shift);
    drive(driven, "near", "", camera->near);
    drive(driven, "far", "", camera->far);
}

/* Whether the core's switches, set as the axis keys are, take its eye from `before` to `after`. */
static bool switches_lead(const rc_geometry *geometry, unsigned keys, int64_t stride, rc_ivec before,
                          rc_ivec after)
{
    bool leads = stride > 0 && stride >> (geometry->word_bits + RC_EYE_EXTRA_BITS) == 0;
    for (int i = 0; i < 3; i++)
        leads &= before.axis[i] + rc_key_axis(keys, RC_KEY_PLUS_X + 2 * i) * stride == after.axis[i];
    return leads;
}

static void drive_frames(rc_core_writer *writer, const rc_geometry *geometry)
{
    const rc_scene *scene = writer->scene;
    rc_playback playback = {.camera = &scene->camera};
    pins driven = {.writer = writer};
    rc_ivec eye = {0};
    drive_light(&driven, geometry);
    for (int i = 0; i < writer->frame_count; i++) {
        const rc_pose pose = rc_playback_seek(&playback, writer->frames[i]);
        const rc_pinhole_camera camera = rc_pinhole_from(geometry, &pose, scene->width, scene->height);
        const int64_t stride = rc_pinhole_stride(geometry, pose.axis_steps.length);
        const bool by_switches = i > 0 && switches_lead(geometry, playback.keys, stride, eye, camera.eye);
        driven.frame = i;
        drive(&driven, "load", "", i > 0 && !by_switches);
        if (by_switches) {
            drive(&driven, "switches", "", playback.keys >> RC_KEY_PLUS_X);
            drive(&driven, "stride", "", stride);
        } else {
            drive_vector(&driven, "eye", camera.eye);
        }
        drive_camera(&driven, &camera);
        eye = camera.eye;
    }
    /* The core starts one more picture, and a further stride could take the eye past what the basis allows.
     */
    driven.frame = writer->frame_count;
    if (driven.frame < RC_MAX_FRAMES)
        drive(&driven, "switches", "", 0);
}

/* The top `bits` of the channel's pins, repeated to make 8. */
static void set_channel(rc_core_writer *writer, const char *channel, int bits)
{
    char signal[128];
    int length = 0;
    for (int left = 8; left > 0; left -= bits)
        length +=
            snprintf(signal + length, sizeof signal - (size_t)length, "%s%s_o[%d:%d]%s", length ? ", " : "{",
                     channel, VGA_BITS - 1, VGA_BITS - RC_MIN(bits, left), left > bits ? "" : "}");
    cJSON_AddStringToObject(writer->video, channel, signal);
}

/* A picture half the size of a standard mode is shown in that mode, with pixels and lines doubled. */
static void set_video(rc_core_writer *writer)
{
    const int width = writer->scene->window[2], height = writer->scene->window[3];
    rc_core_timing timing;
    const int zoom =
        !rc_core_timing_for(width, height, &timing) && rc_core_timing_for(2 * width, 2 * height, &timing) ? 2
                                                                                                          : 1;
    rc_core_timing_for(zoom * width, zoom * height, &timing);
    rc_core_set_timing(writer, &timing);
    rc_core_set_parameter(writer, "ZOOM", zoom);
    rc_core_set_parameter(writer, "WINDOW_X", writer->scene->window[0]);
    rc_core_set_parameter(writer, "WINDOW_Y", writer->scene->window[1]);
    set_channel(writer, "red", writer->scene->color_bits);
    set_channel(writer, "green", writer->scene->color_bits);
    set_channel(writer, "blue", writer->scene->color_bits);
    cJSON_AddStringToObject(writer->video, "ready", "ready_o");
    cJSON_AddNumberToObject(writer->video, "clocks_per_pixel", zoom);
    cJSON_AddNumberToObject(writer->video, "lines_per_pixel", zoom);
}

static rc_status write_scene(rc_core_writer *writer, rc_error *err)
{
    rc_geometry geometry;
    RC_TRY(rc_geometry_build(writer->arena, writer->scene, writer->scene->trace.word_bits, &geometry, err));
    set_video(writer);
    drive_frames(writer, &geometry);
    return rc_trace_roms_write(writer, &geometry, err);
}

static double icarus_seconds(const rc_scene *scene)
{
    enum { CLOCKS_A_SECOND = 22000, DISPLAY_CLOCKS_A_PIXEL = 11 };
    rc_arena arena = {0};
    rc_mesh mesh;
    const size_t triangles =
        rc_scene_mesh(&arena, scene, &mesh, &(rc_error){""}) == RC_OK ? mesh.triangles.count : 0;
    rc_arena_free(&arena);
    return (double)(triangles + DISPLAY_CLOCKS_A_PIXEL) * scene->window[2] * scene->window[3] /
           CLOCKS_A_SECOND;
}

static const char *top(const rc_scene *scene)
{
    (void)scene;
    return "rc_trace_system";
}

static const char *const SOURCES[] = {
    "lib/rc_bits.sv",
    "lib/rc_rom.sv",
    "lib/rc_ram.sv",
    "lib/rc_vga_timing.sv",
    "lib/rc_delay.sv",
    "lib/rc_dot.sv",
    "lib/rc_direction.sv",
    "lib/rc_divide.sv",
    "lib/rc_root.sv",
    "lib/rc_ring.sv",
    "lib/rc_sram.sv",
    "trace/rc_trace_pkg.sv",
    "trace/rc_trace_eye.sv",
    "trace/rc_trace_raster.sv",
    "trace/rc_trace_ray.sv",
    "trace/rc_trace_setup.sv",
    "trace/rc_trace_scan.sv",
    "trace/rc_trace_edges.sv",
    "trace/rc_trace_depth.sv",
    "trace/rc_trace_nearest.sv",
    "trace/rc_trace_to_light.sv",
    "trace/rc_trace_lambert.sv",
    "trace/rc_trace_channels.sv",
    "trace/rc_trace_shade.sv",
    "trace/rc_trace_sram_port.sv",
    "trace/rc_trace_vga.sv",
    "trace/rc_trace.sv",
    "trace/rc_trace_system.sv",
    NULL,
};

const rc_hdl_core rc_trace_core = {
    .top = top,
    .readme = "trace/README.md",
    .sources = SOURCES,
    .draws_windows = true,
    .accepts = rc_trace_core_accepts,
    .write = write_scene,
    .icarus_seconds = icarus_seconds,
    .probe = rc_trace_probe,
};
