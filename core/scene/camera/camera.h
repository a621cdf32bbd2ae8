/* A camera script: a pose for every frame. */
#ifndef RC_SCENE_CAMERA_CAMERA_H
#define RC_SCENE_CAMERA_CAMERA_H

#include "core/scene/camera/player.h"
#include "core/scene/camera/tour.h"
#include "core/scene/point_type.h"

enum { RC_MAX_FRAMES = 1000000 };

typedef enum rc_motion { RC_STILL, RC_KEYFRAMES, RC_ORBIT, RC_INPUTS, RC_TOUR } rc_motion;
typedef enum rc_interpolation { RC_LINEAR, RC_SMOOTH, RC_STEP } rc_interpolation;

typedef struct rc_keyframe {
    int frame;
    bool aimed; /* the angles follow from `target` and `up` */
    rc_pose pose;
    rc_vec3 target, up;
} rc_keyframe;

typedef struct rc_hold {
    unsigned keys; /* bits by rc_key */
    int last_frame;
} rc_hold;

typedef struct rc_camera {
    const char *place; /* "file" or "file: camera", for messages */
    rc_motion motion;
    int frames;
    rc_keyframe start;
    RC_LIST(rc_keyframe) keyframes;
    rc_interpolation interpolation;
    struct {
        rc_vec3 center;
        double radius, height, turns;
    } orbit;
    rc_tour tour;
    RC_LIST(rc_hold) holds;
    double speed, turn_speed;
    const rc_level *level; /* whose walls block the keys; may be NULL */
    const rc_trig *trig;
    rc_gait gait;
    bool has_no_scene; /* it is only being checked, so a tour is not planned */
} rc_camera;

extern const rc_type rc_camera_type;

/* Reads a checked script. `camera` comes with its level, its table, and in `start` the pose that fits the
 * scene, which fills in what the script leaves out. */
rc_status rc_camera_read(rc_arena *arena, const rc_json *file, const cJSON *item, rc_camera *camera,
                         rc_error *err);

/* A place in a script. A walk has to be replayed, so seeking is quick only forwards. Starts as {.camera}. */
typedef struct rc_playhead {
    const rc_camera *camera;
    int frame;
    size_t hold;
    unsigned keys; /* held on the way into `frame` */
    rc_player player;
    rc_pose pose;
} rc_playhead;

rc_pose rc_playhead_seek(rc_playhead *playhead, int frame);

#endif
