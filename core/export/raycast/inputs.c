#include "core/export/raycast/inputs.h"

#include "core/engine/columns/sprite_projection.h"
#include "core/engine/raycast/ray.h"
#include "core/export/raycast/atlas.h"
#include "core/export/raycast/roms.h"
#include "core/scene/level/doors.h"

enum { CORE_KEYS = 4, POSE_FIELDS = 10, SPRITE_WORDS = 7, WORD_BITS = 32 };

bool rc_raycast_is_animated(const rc_scene *scene)
{
    for (size_t i = 0; i < scene->level->doors.count; i++)
        if (rc_door_moves(&scene->level->doors.items[i]))
            return true;
    for (size_t i = 0; i < scene->sprites.tracks.count; i++)
        if (scene->sprites.tracks.items[i].count > 1)
            return true;
    return false;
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

/* One sprite's part of sprites_i, lowest first. */
typedef struct sprite_port {
    uint32_t words[SPRITE_WORDS];
} sprite_port;

static sprite_port sprite_values(const rc_scene *scene, size_t index, int frame)
{
    const rc_sprite sprite = rc_sprite_at(&scene->sprites, index, frame);
    const rc_fixed_sprite s = rc_fixed_sprite_from(scene->level, &sprite);
    return (sprite_port){
        {(uint32_t)s.position[0], (uint32_t)s.position[1], (uint32_t)s.top, s.width, s.per_width.mantissa,
         s.per_height.mantissa,
         (uint32_t)s.picture << 16 | (uint32_t)(s.per_height.shift << 8 | s.per_width.shift)}};
}

static rc_status write_sprites(rc_core_writer *writer, rc_error *err)
{
    const size_t count = writer->scene->sprites.tracks.count;
    rc_rom_word *words;
    RC_NEW(writer->arena, words, count, err);
    for (size_t i = 0; i < count; i++) {
        const sprite_port port = sprite_values(writer->scene, i, writer->frames[0]);
        for (int word = SPRITE_WORDS - 1; word >= 0; word--)
            rc_rom_word_append(&words[i], port.words[word], WORD_BITS);
    }
    return rc_rom_write(
        writer,
        &(rc_rom){"sprites.hex", "The sprites after reset, each as in sprites_i", count, 1, .words = words},
        err);
}

/* What the bench has put on the pins, so that only changes are written. */
typedef struct pins {
    rc_core_writer *writer;
    int frame; /* of the bench */
    int64_t load, keys[CORE_KEYS], pose[POSE_FIELDS];
    int64_t animate, openings[RC_MAX_CORE_DOORS], sprites[RC_MAX_CORE_SPRITES * SPRITE_WORDS];
} pins;

static void drive(const pins *driven, const char *name, int64_t *pin, int64_t value)
{
    if (*pin != value)
        cJSON_AddNumberToObject(rc_core_inputs_at(driven->writer, driven->frame), name, (double)value);
    *pin = value;
}

static void drive_slice(const pins *driven, const char *port, int bits, size_t index, int64_t *slices,
                        int64_t value)
{
    char name[48];
    snprintf(name, sizeof name, "%s[%d:%d]", port, (int)index * bits + bits - 1, (int)index * bits);
    drive(driven, name, &slices[index], value);
}

static void drive_animation(pins *driven, const rc_frame_state *state)
{
    const rc_scene *scene = driven->writer->scene;
    const rc_level *level = scene->level;
    drive(driven, "animate_i", &driven->animate, 1);
    for (size_t i = 0; i < level->doors.count; i++)
        drive_slice(driven, "openings_i", RC_OPENING_BITS, i, driven->openings,
                    rc_fixed_opening(level, &level->doors.items[i], state));
    for (size_t i = 0; i < scene->sprites.tracks.count; i++) {
        const sprite_port port = sprite_values(scene, i, state->frame);
        for (size_t word = 0; word < SPRITE_WORDS; word++)
            drive_slice(driven, "sprites_i", WORD_BITS, i * SPRITE_WORDS + word, driven->sprites,
                        port.words[word]);
    }
}

/* Whether one step of the core's four keys leads from one player to the other. The core has a frame's
 * openings only, where the C model asks a door with `auto_open` about each place that a move tries. */
static bool keys_lead(const rc_camera *camera, unsigned keys, const rc_frame_state *state, rc_player from,
                      rc_player to)
{
    if (keys >> CORE_KEYS || camera->player_speed.strides_per_frame > 1)
        return false;
    rc_level level = *camera->level;
    rc_door doors[RC_MAX_CORE_DOORS];
    rc_door_keyframe now[RC_MAX_CORE_DOORS];
    for (size_t i = 0; i < level.doors.count; i++) {
        now[i] = (rc_door_keyframe){
            .open = rc_door_opening(&level, &level.doors.items[i], state->frame, state->pose.position)};
        doors[i] = (rc_door){.track = {.keyframes = &now[i], .count = 1, .size = sizeof now[i]}};
    }
    level.doors.items = doors;
    rc_player_step(&level, camera->trig, &camera->player_speed, keys, state->frame, &from);
    return from.x == to.x && from.z == to.z;
}

static void drive_player(pins *driven, bool by_keys, unsigned keys, const pose_port *port)
{
    static const char *const KEY_PINS[CORE_KEYS] = {"forward_i", "back_i", "left_i", "right_i"};
    drive(driven, "load_i", &driven->load, !by_keys);
    for (int key = 0; by_keys && key < CORE_KEYS; key++)
        drive(driven, KEY_PINS[key], &driven->keys[key], keys >> key & 1);
    for (int field = 0; !by_keys && field < POSE_FIELDS; field++)
        drive(driven, port->fields[field].name, &driven->pose[field], port->fields[field].value);
}

rc_status rc_raycast_inputs_write(rc_core_writer *writer, int stores, rc_error *err)
{
    const rc_scene *scene = writer->scene;
    const rc_camera *camera = &scene->camera;
    const rc_caster caster = rc_caster_from(scene);
    const bool is_animated = rc_raycast_is_animated(scene);
    rc_playback playback = {.camera = camera};
    pins driven = {.writer = writer};
    for (int i = 0; i < writer->frame_count; i++) {
        const rc_player before = playback.player;
        const rc_frame_state state = rc_playback_state(&playback, writer->frames[i]);
        const pose_port port = port_values(&caster, &state.pose);
        if (i == 0) {
            RC_TRY(write_start(writer, &port, err));
            continue;
        }
        /* The core moves the player itself wherever it can. Any other pose is loaded through the pose port.
         */
        const unsigned keys = state.frame < camera->frames ? playback.keys : 0;
        const bool by_keys = camera->motion == RC_INPUTS && state.frame == writer->frames[i - 1] + 1 &&
                             keys_lead(camera, keys, &state, before, playback.player);
        driven.frame = i - (stores - 1);
        drive_player(&driven, by_keys, keys, &port);
        if (is_animated)
            drive_animation(&driven, &state);
    }
    return scene->sprites.tracks.count ? write_sprites(writer, err) : RC_OK;
}
