/* A camera script gives a pose for every frame. camera.c reads it, and playback.c evaluates it.
 *
 * The camera stands still or moves in one of four ways. Keyframes are a track (core/scene/track.h). An orbit
 * circles a point. Held keys move a player that slides along walls (player.h). A tour finds its way through a
 * level with Dijkstra's algorithm and follows a Catmull-Rom spline (tour.h). framing.h gives the default
 * pose. */
#ifndef RC_SCENE_CAMERA_CAMERA_H
#define RC_SCENE_CAMERA_CAMERA_H

#include "core/scene/camera/player.h"
#include "core/scene/camera/tour.h"
#include "core/scene/point_type.h"

typedef enum rc_motion { RC_STILL, RC_KEYFRAMES, RC_ORBIT, RC_INPUTS, RC_TOUR } rc_motion;

typedef struct rc_keyframe {
    int frame;
    bool has_target; /* the angles follow from `target` and `up` */
    rc_pose pose;
    rc_vec3 target, up;
} rc_keyframe;

typedef struct rc_held_keys {
    unsigned keys; /* bits by rc_key */
    int last_frame;
} rc_held_keys;

typedef struct rc_camera {
    const char *place; /* "file" or "file: camera", for messages */
    rc_motion motion;
    int frames;
    bool has_ortho; /* some frame is a parallel view */
    rc_keyframe start;
    RC_LIST(rc_keyframe) keyframes;
    rc_interpolation interpolation;
    struct {
        rc_vec3 center;
        double radius, height, turns;
        double phase; /* degrees from +x to where it starts */
    } orbit;
    rc_tour tour;
    RC_LIST(rc_held_keys) inputs;
    double speed, turn_speed;
    const rc_level *level;     /* whose walls block the player; may be NULL */
    const rc_sprites *sprites; /* which a tour goes round */
    const rc_trig *trig;
    rc_player_speed player_speed;
    bool has_no_scene; /* it is only being checked, so a tour is not planned */
} rc_camera;

extern const rc_type rc_camera_type;

/* Reads a checked script. The caller has set `level`, `sprites`, `trig`, and `start` to the default pose,
 * which fills in what the script leaves out. */
rc_status rc_camera_read(rc_arena *arena, const rc_json *file, const cJSON *item, rc_camera *camera,
                         rc_error *err);

/* The state of playing a script. Held keys have to be replayed from frame 0, so seeking is quick only
 * forwards. Starts as {.camera = camera}. */
typedef struct rc_playback {
    const rc_camera *camera;
    int frame;
    size_t input;  /* an index into the camera's inputs */
    unsigned keys; /* held between the frame before and `frame` */
    rc_player player;
    rc_pose pose;
} rc_playback;

/* All that a frame depends on beside the scene. The tracks of what moves are read at its number. */
typedef struct rc_frame_state {
    int frame;
    rc_pose pose;
} rc_frame_state;

rc_pose rc_playback_seek(rc_playback *playback, int frame);
/* The camera holds its last pose while other things still move. */
rc_frame_state rc_playback_state(rc_playback *playback, int frame);

#endif
