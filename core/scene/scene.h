/* A scene file, read and checked: what is drawn. */
#ifndef RC_SCENE_SCENE_H
#define RC_SCENE_SCENE_H

#include "core/scene/camera.h"

/* In the order of rc_engine_names. */
typedef enum rc_engine_id { RC_RAYCAST, RC_ENGINE_COUNT } rc_engine_id;
extern const char *const rc_engine_names[];

typedef struct rc_overlay {
    double scale[2]; /* pixels a world unit */
    int offset[2], player_size;
} rc_overlay;

typedef struct rc_scene {
    const char *path;
    rc_engine_id engine;
    int width, height, color_bits;
    rc_color background;
    const rc_level *level;
    const rc_overlay *overlay; /* may be NULL */
    rc_trig trig;
    struct {
        bool angular;
    } raycast;
    rc_camera camera;
    const rc_input *inputs; /* every file that was read */
    size_t input_count;
} rc_scene;

/* What the command line replaces. All may be left at zero. */
typedef struct rc_scene_overrides {
    const char *camera, *engine;
    int width, height;
    const rc_warnings *warnings;
} rc_scene_overrides;

extern const rc_type rc_scene_type;

/* Reads a JSON file; a bare level file gives the scene that shows it. */
rc_status rc_scene_document(rc_arena *arena, const char *path, rc_json *out, rc_error *err);
rc_status rc_scene_from_json(rc_arena *arena, const rc_json *file, const rc_scene_overrides *overrides,
                             rc_scene *out, rc_error *err);
/* The two above. */
rc_status rc_scene_load(rc_arena *arena, const char *path, const rc_scene_overrides *overrides, rc_scene *out,
                        rc_error *err);
/* Whether a document is a camera script and not a scene. */
bool rc_json_is_camera(const rc_json *file);
/* Fails if writing to `path` would destroy one of the scene's files. */
rc_status rc_scene_guard_inputs(const rc_scene *scene, const char *path, rc_error *err);

#endif
