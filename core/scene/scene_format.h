/* The keys of a scene file, with their types, ranges and defaults. The tables of a level, an object, a light,
 * a material and a camera are beside the code that reads them. */
#ifndef RC_SCENE_SCENE_FORMAT_H
#define RC_SCENE_SCENE_FORMAT_H

#include "core/json/json.h"

enum { RC_MAX_BOUNCES = 16, RC_MAX_SAMPLES = 8 };

/* Each enum is in the order of the names after it, which end with NULL. */
typedef enum rc_engine_id { RC_RAYCAST, RC_TRACE, RC_PORTAL, RC_RASTER, RC_ENGINE_COUNT } rc_engine_id;
extern const char *const rc_engine_names[];

typedef enum rc_raster_mode { RC_FILL, RC_WIRE, RC_FILL_AND_WIRE, RC_POINTS } rc_raster_mode;
extern const char *const rc_raster_mode_names[];

typedef enum rc_projection { RC_PLANAR_PROJECTION, RC_ANGULAR_PROJECTION } rc_projection;
extern const char *const rc_projection_names[];

/* What `background` may be beside a colour. */
extern const char *const rc_background_names[];

extern const rc_type rc_scene_type;

/* Whether a document that has not been checked yet is a camera script and not a scene. */
bool rc_json_is_camera(const rc_json *file);

#endif
