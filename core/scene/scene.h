/* A scene file, read and checked: what is drawn. */
#ifndef RC_SCENE_SCENE_H
#define RC_SCENE_SCENE_H

#include "core/base/cpu.h"
#include "core/scene/camera/camera.h"
#include "core/scene/mesh.h"

/* In the order of rc_engine_names. */
typedef enum rc_engine_id { RC_RAYCAST, RC_TRACE, RC_PORTAL, RC_RASTER, RC_ENGINE_COUNT } rc_engine_id;
extern const char *const rc_engine_names[];

typedef struct rc_overlay {
    double scale[2]; /* pixels a world unit */
    int offset[2], player_size;
    bool rooms;
} rc_overlay;

enum { RC_MAX_LIGHTS = 16, RC_MAX_BOUNCES = 16, RC_MAX_SAMPLES = 8 };

typedef struct rc_light {
    rc_vec3 position;
    bool at_eye; /* it follows the camera instead */
    rc_color color;
    double intensity;
    bool inverse_square; /* the light is then intensity / distance^2 */
} rc_light;

typedef enum rc_raster_mode { RC_FILL, RC_WIRE, RC_FILL_AND_WIRE, RC_POINTS } rc_raster_mode;

/* What decides pixels, here or in its parts, is listed again in core/render/fingerprint.c. */
typedef struct rc_scene {
    const char *path;
    rc_engine_id engine;
    int width, height, color_bits;
    int samples;     /* along each side of a pixel */
    int window[4];   /* the part that an HDL core draws: x, y, width, height */
    const char *rtl; /* a folder whose sources replace that core's; may be NULL */
    rc_cpu cpu;      /* resolved; it never changes a pixel */
    rc_color background;
    const rc_level *level; /* may be NULL */
    rc_mesh objects;
    rc_box bounds; /* of the objects and the level */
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
    rc_input_files *files; /* has every file that was read */
    const rc_input *inputs;
    size_t input_count;
} rc_scene;

/* What the command line replaces. All may be left at zero. */
typedef struct rc_scene_overrides {
    const char *camera, *engine, *rtl;
    int width, height, window[4];
    rc_cpu cpu;
    const rc_warnings *warnings;
    rc_input_files *files; /* the list to add to; otherwise the scene has its own */
} rc_scene_overrides;

extern const rc_type rc_scene_type;

/* Reads a JSON file; a bare level, OBJ or MIF file gives the scene that shows it. */
rc_status rc_scene_document(rc_arena *arena, const char *path, rc_json *out, rc_error *err);
rc_status rc_scene_from_json(rc_arena *arena, const rc_json *file, const rc_scene_overrides *overrides,
                             rc_scene *out, rc_error *err);
/* The two above. */
rc_status rc_scene_load(rc_arena *arena, const char *path, const rc_scene_overrides *overrides, rc_scene *out,
                        rc_error *err);
/* The objects, then the level as triangles. With no level, it shares the objects' memory. */
rc_status rc_scene_mesh(rc_arena *arena, const rc_scene *scene, rc_mesh *out, rc_error *err);
/* Whether a document is a camera script and not a scene. */
bool rc_json_is_camera(const rc_json *file);

#endif
