/* Exports a scene for the raycast core: what it refuses, its parameters and its video timing. */
#include "core/export/raycast/raycast.h"

#include "core/base/numbers.h"
#include "core/engine/columns/fog.h"
#include "core/engine/columns/map.h"
#include "core/engine/raycast/ray.h"
#include "core/export/raycast/inputs.h"
#include "core/export/raycast/probe.h"
#include "core/export/raycast/roms.h"
#include "core/export/timing.h"
#include "core/fixed/degrees.h"

enum { MAX_PICTURE_SIDE = 4096 };

/* The most clocks that the core takes, not counting one for each grid line that a ray crosses. */
enum { PLANAR_COLUMN_CLOCKS = 76, ANGULAR_COLUMN_CLOCKS = 242, FRAME_CLOCKS = 90 };
/* More for each door that a ray passes, and for fog. */
enum { DOOR_CLOCKS = 7, FOG_COLUMN_CLOCKS = 4, FOG_ROW_CLOCKS = 34, FOG_FRAME_CLOCKS = 25 };
/* More with sprites, and then for each. Sorting takes a clock for each pair. */
enum { PLANAR_TANGENT_CLOCKS = 5, ANGULAR_TANGENT_CLOCKS = 19, PROJECTION_CLOCKS = 23 };
enum { SPRITE_COLUMN_CLOCKS = 11, SPRITE_FRAME_CLOCKS = 52, SPRITE_ROWS_LATENCY = 4 };
/* Past these, blanking is not stretched further and the overrun flag decides. */
enum { MAX_BLANKING_CLOCKS = 2000000, MAX_BLANKING_LINES = 60000 };

static rc_status accepts_surfaces(const rc_scene *scene, rc_error *err)
{
    const rc_level *level = scene->level;
    if (scene->sky)
        return rc_bad_input(err, "sky: the HDL core draws no sky, only the background's flat colour");
    if (level->floor.texture || (level->ceiling.texture && level->roof))
        return rc_bad_input(err,
                            "level.%s: the HDL core draws no textured floor or ceiling, only flat colours",
                            level->floor.texture ? "floor" : "ceiling");
    for (int type = 1; type < RC_CELL_TYPES; type++)
        if (level->used[type] && rc_material_is_filtered(&level->walls[type]))
            return rc_bad_input(err,
                                "level.walls: the HDL core has no bilinear filter, only the nearest texel");
    for (size_t i = 0; i < level->doors.count; i++)
        if (rc_material_is_filtered(&level->doors.items[i].material))
            return rc_bad_input(err,
                                "level.doors: the HDL core has no bilinear filter, only the nearest texel");
    return RC_OK;
}

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    const size_t sprites = scene->sprites.tracks.count;
    RC_TRY(accepts_surfaces(scene, err));
    if (sprites > RC_MAX_CORE_SPRITES)
        return rc_bad_input(err, "sprites: the limit of the HDL core is %d, not %zu", RC_MAX_CORE_SPRITES,
                            sprites);
    if (sprites && scene->level->wrap)
        return rc_bad_input(err, "sprites: the HDL core draws none in a level that wraps (level.wrap)");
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

static int64_t most_casting_clocks(const rc_scene *scene)
{
    const bool angular = scene->raycast.angular;
    const int64_t crossings = most_crossings(scene), doors = (int64_t)scene->level->doors.count,
                  sprites = (int64_t)scene->sprites.tracks.count;
    int64_t frame = FRAME_CLOCKS,
            column = (angular ? ANGULAR_COLUMN_CLOCKS : PLANAR_COLUMN_CLOCKS) + crossings;
    if (doors)
        column += DOOR_CLOCKS * (scene->level->wrap ? crossings : RC_MIN(doors, crossings));
    if (scene->fog) {
        frame += FOG_FRAME_CLOCKS + FOG_ROW_CLOCKS * scene->height;
        column += FOG_COLUMN_CLOCKS;
    }
    if (sprites) {
        frame += PROJECTION_CLOCKS + (SPRITE_FRAME_CLOCKS + sprites) * sprites;
        column += (angular ? ANGULAR_TANGENT_CLOCKS : PLANAR_TANGENT_CLOCKS) + SPRITE_COLUMN_CLOCKS * sprites;
    }
    return frame + column * scene->width;
}

/* A standard mode keeps its timing. Any other size gets as much blanking as its rays can need. Returns the
 * number of column buffers: 2 is double buffering. */
static int choose_timing(const rc_scene *scene, rc_core_timing *timing)
{
    const bool standard = rc_core_timing_for(scene->width, scene->height, timing);
    timing->h_back = RC_MAX(timing->h_back, (int)scene->sprites.tracks.count + SPRITE_ROWS_LATENCY -
                                                timing->h_front - timing->h_sync);
    const int line = timing->width + timing->h_front + timing->h_sync + timing->h_back;
    const int blanking = timing->v_front + timing->v_sync + timing->v_back;
    const int64_t needed = rc_ceil_div(most_casting_clocks(scene), line) + 1;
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

static void set_fog(rc_core_writer *writer)
{
    const rc_column_fog fog = rc_column_fog_from(writer->scene);
    rc_core_set_parameter(writer, "FOG_COLOR", rc_color_hex(fog.color));
    rc_core_set_parameter(writer, "FOG_START", fog.start);
    rc_core_set_parameter(writer, "FOG_SCALE", fog.per_depth.mantissa);
    rc_core_set_parameter(writer, "FOG_SHIFT", fog.per_depth.shift);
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
    rc_core_set_parameter(writer, "CEILING",
                          rc_color_hex(scene->level->roof ? scene->level->ceiling.color : scene->background));
    rc_core_set_parameter(writer, "ROOF", scene->level->roof);
    rc_core_set_parameter(writer, "SIDE_SHADE", scene->level->side_shade);
    set_pair(writer, "STRIDE", "XZ", scene->camera.player_speed.stride_x,
             scene->camera.player_speed.stride_z);
    rc_core_set_parameter(writer, "TURN", scene->camera.player_speed.turn);
    set_map(writer);
    rc_core_set_parameter(writer, "DOORS", (int64_t)scene->level->doors.count);
    rc_core_set_parameter(writer, "SPRITES", (int64_t)scene->sprites.tracks.count);
    rc_core_set_parameter(writer, "FOG", scene->fog != NULL);
    if (scene->fog)
        set_fog(writer);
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
    return rc_raycast_inputs_write(writer, stores, err);
}

static double icarus_seconds(const rc_scene *scene)
{
    enum { CLOCKS_A_SECOND = 120000, CLOCKS_A_RAY = 150 };
    const double sprites = (double)scene->sprites.tracks.count,
                 slowness = 1 + 0.5 * (scene->fog != NULL) + 0.1 * sprites;
    return scene->width * (1.35 * scene->height + CLOCKS_A_RAY + SPRITE_COLUMN_CLOCKS * sprites) * slowness /
           CLOCKS_A_SECOND;
}

static const char *top(const rc_scene *scene)
{
    return rc_raycast_is_animated(scene) ? "rc_raycast_core" : "rc_raycast";
}

static const char *const SOURCES[] = {
    "lib/rc_op.sv",
    "lib/rc_bits.sv",
    "lib/rc_rom.sv",
    "lib/rc_delay.sv",
    "lib/rc_vga_timing.sv",
    "lib/rc_scale.sv",
    "lib/rc_newton.sv",
    "lib/rc_trig.sv",
    "lib/rc_math.sv",
    "raycast/rc_raycast_pkg.sv",
    "raycast/rc_raycast_level.sv",
    "raycast/rc_raycast_store.sv",
    "raycast/rc_raycast_doors.sv",
    "raycast/rc_raycast_player.sv",
    "raycast/rc_raycast_dda.sv",
    "raycast/rc_raycast_unit.sv",
    "raycast/rc_raycast_projection.sv",
    "raycast/rc_raycast_sprite_columns.sv",
    "raycast/rc_raycast_sprite_rows.sv",
    "raycast/rc_raycast_sprites.sv",
    "raycast/rc_raycast_fog.sv",
    "raycast/rc_raycast_map.sv",
    "raycast/rc_raycast_pixels.sv",
    "raycast/rc_raycast_core.sv",
    "raycast/rc_raycast.sv",
    NULL,
};

const rc_hdl_core rc_raycast_core = {
    .top = top,
    .readme = "raycast/README.md",
    .sources = SOURCES,
    .accepts = accepts,
    .write = write_scene,
    .icarus_seconds = icarus_seconds,
    .probe = rc_raycast_probe,
};
