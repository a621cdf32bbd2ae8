/* A scene: everything that is drawn, read from its files and checked. The engines take nothing else.
 *
 * scene_document.h gives the JSON document, scene_format.h describes its keys, and scene_reader.h reads them.
 * A scene has a grid level (level/level.h), a triangle mesh made of its objects (objects.h, model/format.h),
 * sprites, materials for Blinn-Phong or Phong shading, lights, and a camera script (camera/camera.h).
 * What moves has a track (track.h). Transforms are applied at load, so all geometry is in world coordinates,
 * in double precision. */
#ifndef RC_SCENE_SCENE_H
#define RC_SCENE_SCENE_H

#include "core/base/cpu.h"
#include "core/scene/atmosphere.h"
#include "core/scene/camera/camera.h"
#include "core/scene/instances.h"
#include "core/scene/lights.h"
#include "core/scene/mesh.h"
#include "core/scene/overrides.h"
#include "core/scene/scene_document.h"
#include "core/scene/scene_format.h"
#include "core/scene/sprites.h"

/* The minimap that is drawn over a level. */
typedef struct rc_overlay {
    double scale[2]; /* pixels per world unit */
    int offset[2], player_size;
    bool rooms;
} rc_overlay;

typedef struct rc_scene {
    const char *path;
    const cJSON *document; /* checked, and with the defaults */
    int frames;            /* up to the last of the camera script and of all keyframes */
    rc_engine_id engine;
    int width, height, color_bits;
    int samples;     /* along each side of a pixel */
    int window[4];   /* the part that an HDL core draws: x, y, width, height */
    const char *rtl; /* a folder whose sources replace that core's; may be NULL */
    rc_cpu cpu;      /* the instruction set, never "auto"; it changes no pixel */
    rc_color background;
    bool transparent;    /* frames have alpha, and `background` is black */
    const rc_image *sky; /* these three may be NULL */
    const rc_fog *fog;
    const rc_level *level;
    rc_sprites sprites;
    rc_mesh objects; /* as in frame 0 */
    rc_instances instances;
    rc_box bounds; /* of the objects and the level, in all frames */
    bool shading;
    rc_light lights[RC_MAX_LIGHTS];
    int light_count;
    const rc_overlay *overlay; /* may be NULL */
    rc_trig trig;
    struct {
        bool angular;
    } raycast;
    struct {
        int word_bits, fraction_bits, bounces; /* word_bits is 8 to 32 */
        bool shadows;
    } trace;
    struct {
        int max_depth; /* INT_MAX for no limit */
    } portal;
    struct {
        rc_raster_mode mode;
        bool has_wire_color; /* otherwise each material's own */
        rc_color wire_color;
    } raster;
    rc_camera camera;
    rc_tracks tracks; /* of all that has `keyframes`, but the camera */
    rc_texture_uses texture_uses;
    rc_input_files *files; /* every file that was read */
    const rc_input *inputs;
    size_t input_count;
} rc_scene;

/* Of the objects as `mesh` has them, and the level. The mesh may go on with the level's triangles. */
rc_status rc_scene_bounds(const rc_scene *scene, const rc_mesh *mesh, rc_box *out, rc_error *err);
/* One mesh of the objects and the level's triangles. With no level, it shares the objects' memory. */
rc_status rc_scene_mesh(rc_arena *arena, const rc_scene *scene, rc_mesh *out, rc_error *err);

#endif
