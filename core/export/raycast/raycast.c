/* Exports a scene for the raycast core: its parameters, its video timing, and the keys or poses of each
 * frame. */
#include "core/export/raycast/raycast.h"

#include "core/base/numbers.h"
#include "core/engine/columns/map.h"
#include "core/engine/raycast/ray.h"
#include "core/export/raycast/probe.h"
#include "core/export/raycast/roms.h"
#include "core/export/timing.h"
#include "core/fixed/degrees.h"

enum { MAX_PICTURE_SIDE = 4096, CORE_KEYS = 4, POSE_FIELDS = 10 };

/* The most clocks that the core takes, not counting one for each grid line that a ray crosses. */
enum { PLANAR_COLUMN_CLOCKS = 76, ANGULAR_COLUMN_CLOCKS = 242, FRAME_CLOCKS = 90 };
/* Past these, blanking is not stretched further and the overrun flag decides. */
enum { MAX_BLANKING_CLOCKS = 2000000, MAX_BLANKING_LINES = 60000 };

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    const rc_level *level = scene->level;
    if (level->floor.texture || level->ceiling.texture)
        return rc_bad_input(err,
                            "level.%s: the HDL core draws no textured floor or ceiling, only flat colours",
                            level->floor.texture ? "floor" : "ceiling");
    for (int type = 1; type < RC_CELL_TYPES; type++)
        if (level->used[type] && rc_material_is_filtered(&level->walls[type]))
            return rc_bad_input(err,
                                "level.walls: the HDL core has no bilinear filter, only the nearest texel");
    if (scene->width > MAX_PICTURE_SIDE || scene->height > MAX_PICTURE_SIDE)
        return rc_bad_input(err, "size: the limit of the HDL core is %dx%d", MAX_PICTURE_SIDE,
                            MAX_PICTURE_SIDE);
    if (scene->window[2] != scene->width || scene->window[3] != scene->height)
        return rc_bad_input(
            err, "--window: the raycast core draws only whole pictures; a smaller --size is quicker");
    return rc_raycast_roms_fit(scene, err);
}

/* A bound on the grid lines that one ray crosses, from the level's size and the camera alone. */
static int64_t most_crossings(const rc_scene *scene)
{
    const rc_level *level = scene->level;
    if (!level->wrap)
        return level->grid.width + level->grid.depth;
    double longest = 0;
    rc_playback playback = {.camera = &scene->camera};
    for (int frame = 0; frame < scene->camera.frames; frame++) {
        const rc_pose pose = rc_playback_seek(&playback, frame);
        longest = fmax(longest, ldexp(rc_view_from(scene, &pose).far, -16) / rc_cos_degrees(pose.fov / 2));
    }
    return (int64_t)(longest * sqrt(2)) + 4;
}

/* A standard mode keeps its timing. Any other size gets as much blanking as its rays can need. Returns the
 * number of column buffers: 2 is double buffering. */
static int choose_timing(const rc_scene *scene, rc_core_timing *timing)
{
    const bool standard = rc_core_timing_for(scene->width, scene->height, timing);
    const int line = timing->width + timing->h_front + timing->h_sync + timing->h_back;
    const int blanking = timing->v_front + timing->v_sync + timing->v_back;
    const int64_t column =
        (scene->raycast.angular ? ANGULAR_COLUMN_CLOCKS : PLANAR_COLUMN_CLOCKS) + most_crossings(scene);
    const int64_t needed = rc_ceil_div(FRAME_CLOCKS + column * scene->width, line) + 1;
    /* Where the rays take much longer than the picture, a second buffer would save little. */
    const int stores = needed <= blanking || (!standard && needed > 2 * (int64_t)scene->height) ? 1 : 2;
    const int64_t lacking = needed - blanking - (stores == 2 ? scene->height : 0);
    if (!standard)
        timing->v_back += (int)RC_CLAMP(lacking, 0, RC_MIN(MAX_BLANKING_LINES, MAX_BLANKING_CLOCKS / line));
    return stores;
}

static void set_pair(rc_core_writer *writer, const char *stem, const char *axes, int64_t first,
                     int64_t second)
{
    for (int i = 0; i < 2; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s_%c", stem, axes[i]);
        rc_core_set_parameter(writer, name, i ? second : first);
    }
}

static void set_map(rc_core_writer *writer)
{
    rc_core_set_parameter(writer, "MAP", writer->scene->overlay != NULL);
    if (!writer->scene->overlay)
        return;
    const rc_map map = rc_map_from(writer->scene);
    set_pair(writer, "MAP", "XY", map.axes[0].offset, map.axes[1].offset);
    set_pair(writer, "CELLS_PER_PIXEL", "XY", map.axes[0].cells_per_pixel, map.axes[1].cells_per_pixel);
    set_pair(writer, "PIXELS_PER_CELL", "XY", map.axes[0].pixels_per_cell, map.axes[1].pixels_per_cell);
    rc_core_set_parameter(writer, "MAP_RULED", map.axes[0].ruled + 2 * map.axes[1].ruled);
    rc_core_set_parameter(writer, "PLAYER_SIZE", map.player_size);
}

static void set_parameters(rc_core_writer *writer, const rc_caster *caster)
{
    const rc_scene *scene = writer->scene;
    rc_core_set_parameter(writer, "COLOR_BITS", scene->color_bits);
    rc_core_set_parameter(writer, "WRAP", scene->level->wrap);
    set_pair(writer, "CELLS_PER_UNIT", "XZ", caster->cells_per_unit[0], caster->cells_per_unit[1]);
    set_pair(writer, "UNITS_PER_CELL", "XZ", caster->units_per_cell[0], caster->units_per_cell[1]);
    rc_core_set_parameter(writer, "ANGULAR", scene->raycast.angular);
    rc_core_set_parameter(writer, "FLOOR", rc_color_hex(scene->level->floor.color));
    rc_core_set_parameter(writer, "CEILING", rc_color_hex(scene->level->ceiling.color));
    rc_core_set_parameter(writer, "SIDE_SHADE", scene->level->side_shade);
    set_pair(writer, "STRIDE", "XZ", scene->camera.player_speed.stride_x,
             scene->camera.player_speed.stride_z);
    rc_core_set_parameter(writer, "TURN", scene->camera.player_speed.turn);
    set_map(writer);
}

typedef struct pose_port {
    struct {
        const char *name;
        int bits;
        int64_t value;
    } fields[POSE_FIELDS];
} pose_port;

static pose_port port_values(const rc_caster *caster, const rc_pose *pose)
{
    const rc_view view = rc_view_from(caster->scene, pose);
    return (pose_port){{
        {"x_i", 32, view.eye.x},
        {"z_i", 32, view.eye.z},
        {"yaw_i", 32, view.eye.yaw},
        {"eye_drop_i", 16, view.eye_drop},
        {"first_row_i", 24, view.first_row},
        {"half_view_i", 32, rc_camera_plane_from(caster, pose, view.eye.yaw).half_view},
        {"row_scale_i", 32, view.row_scale.mantissa},
        {"row_shift_i", 6, view.row_scale.shift},
        {"near_i", 32, view.near},
        {"far_i", 32, view.far},
    }};
}

static rc_status write_start(const rc_core_writer *writer, const pose_port *port, rc_error *err)
{
    rc_rom_word word = {0};
    for (int i = 0; i < POSE_FIELDS; i++)
        rc_rom_word_append(&word, port->fields[i].value, port->fields[i].bits);
    return rc_rom_write(writer,
                        &(rc_rom){"start.hex", "The pose after reset: the pose port's fields, x_i highest", 1,
                                  1, .words = &word},
                        err);
}

/* What the bench has put on the pins, so that only changes are written. */
typedef struct pins {
    int64_t load, keys[CORE_KEYS], pose[POSE_FIELDS];
} pins;

static void drive(rc_core_writer *writer, int frame, const char *name, int64_t *pin, int64_t value)
{
    if (*pin != value)
        cJSON_AddNumberToObject(rc_core_inputs_at(writer, frame), name, (double)value);
    *pin = value;
}

static rc_status drive_frames(rc_core_writer *writer, const rc_caster *caster, int stores, rc_error *err)
{
    static const char *const KEY_PINS[CORE_KEYS] = {"forward_i", "back_i", "left_i", "right_i"};
    const rc_camera *camera = &writer->scene->camera;
    rc_playback playback = {.camera = camera};
    pins driven = {0};
    for (int i = 0; i < writer->frame_count; i++) {
        const rc_pose pose = rc_playback_seek(&playback, writer->frames[i]);
        const pose_port port = port_values(caster, &pose);
        if (i == 0) {
            RC_TRY(write_start(writer, &port, err));
            continue;
        }
        /* The core moves the player itself wherever one step of its four keys leads on from the frame before.
         * Any other pose is loaded through the pose port. */
        const bool by_keys = camera->motion == RC_INPUTS && writer->frames[i] == writer->frames[i - 1] + 1 &&
                             playback.keys >> CORE_KEYS == 0 && camera->player_speed.strides_per_frame == 1;
        const int frame = i - (stores - 1);
        drive(writer, frame, "load_i", &driven.load, !by_keys);
        for (int key = 0; by_keys && key < CORE_KEYS; key++)
            drive(writer, frame, KEY_PINS[key], &driven.keys[key], playback.keys >> key & 1);
        for (int field = 0; !by_keys && field < POSE_FIELDS; field++)
            drive(writer, frame, port.fields[field].name, &driven.pose[field], port.fields[field].value);
    }
    return RC_OK;
}

static rc_status write_scene(rc_core_writer *writer, rc_error *err)
{
    const rc_caster caster = rc_caster_from(writer->scene);
    rc_core_timing timing;
    const int stores = choose_timing(writer->scene, &timing);
    rc_core_set_timing(writer, &timing);
    rc_core_set_parameter(writer, "STORES", stores);
    set_parameters(writer, &caster);
    cJSON_AddStringToObject(writer->video, "red", "red_o");
    cJSON_AddStringToObject(writer->video, "green", "green_o");
    cJSON_AddStringToObject(writer->video, "blue", "blue_o");
    cJSON_AddStringToObject(writer->video, "error", "overrun_o");
    RC_TRY(rc_raycast_roms_write(writer, err));
    return drive_frames(writer, &caster, stores, err);
}

static double icarus_seconds(const rc_scene *scene)
{
    enum { CLOCKS_A_SECOND = 120000, CLOCKS_A_RAY = 150 };
    return scene->width * (1.35 * scene->height + CLOCKS_A_RAY) / CLOCKS_A_SECOND;
}

static const char *const SOURCES[] = {
    "lib/rc_op.sv",
    "lib/rc_rom.sv",
    "lib/rc_vga_timing.sv",
    "lib/rc_scale.sv",
    "lib/rc_newton.sv",
    "lib/rc_trig.sv",
    "lib/rc_math.sv",
    "raycast/rc_raycast_pkg.sv",
    "raycast/rc_raycast_level.sv",
    "raycast/rc_raycast_player.sv",
    "raycast/rc_raycast_dda.sv",
    "raycast/rc_raycast_unit.sv",
    "raycast/rc_raycast_map.sv",
    "raycast/rc_raycast_pixels.sv",
    "raycast/rc_raycast.sv",
    NULL,
};

const rc_hdl_core rc_raycast_core = {
    .top = "rc_raycast",
    .readme = "raycast/README.md",
    .sources = SOURCES,
    .accepts = accepts,
    .write = write_scene,
    .icarus_seconds = icarus_seconds,
    .probe = rc_raycast_probe,
};
