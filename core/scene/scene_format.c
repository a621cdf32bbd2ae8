#include "core/scene/scene_format.h"
#include "core/scene/level/level_reader.h"

#include "core/scene/atmosphere.h"
#include "core/scene/camera/camera.h"
#include "core/scene/lights.h"
#include "core/scene/objects.h"
#include "core/scene/sprites.h"

#include <limits.h>

const char *const rc_engine_names[] = {"raycast", "trace", "portal", "raster", NULL};
const char *const rc_raster_mode_names[] = {"fill", "wire", "fill+wire", "points", NULL};
const char *const rc_projection_names[] = {"planar", "angular", NULL};
const char *const rc_background_names[] = {"transparent", NULL};

static const rc_field OVERLAY_FIELDS[] = {
    {"scale", RC_EITHER(RC_LIST_OF(RC_POSITIVE(1e12), 2, 2), RC_POSITIVE(1e12)), NULL,
     "Pixels a world unit, across and down. Without it, the map takes up to a third of the picture's "
     "height."},
    {"offset", RC_EITHER(RC_LIST_OF(RC_INTEGER(-16384, 16384), 2, 2), RC_INTEGER(-16384, 16384)), "[8, 8]",
     "The map's top left corner, in pixels."},
    {"player_size", RC_INTEGER(0, 255), "5", "The width of the player's mark, in pixels."},
    {"rooms", RC_FLAG, "false",
     "For `portal`: shows portals in place of the grid, and marks the rooms visited."},
    {0},
};

static const rc_field RASTER_FIELDS[] = {
    {"mode", RC_WORD(rc_raster_mode_names), "\"fill\"",
     "How triangles are drawn. A model's own lines and points show in every mode."},
    {"wire_color", RC_COLOR, NULL,
     "Of edges and corners. Without it, black over a fill, and otherwise the material's colour."},
    {0},
};

static const rc_field PORTAL_FIELDS[] = {
    {"max_depth", RC_INTEGER(0, INT_MAX), NULL,
     "The most portals that the view passes through; the next shows as background. Without it, no limit."},
    {0},
};

static const rc_field RAYCAST_FIELDS[] = {
    {"trig_samples", RC_INTEGER(2, 32768), "256", "Entries in each quarter-wave table."},
    {"projection", RC_WORD(rc_projection_names), "\"planar\"", "`angular` puts the columns at equal angles."},
    {0},
};

static const rc_field TRACE_FIELDS[] = {
    {"word_bits", RC_INTEGER(8, 32), "24", "The width of a stored coordinate."},
    {"fraction_bits", RC_INTEGER(0, 32), "12", "How many bits of a stored coordinate follow the point."},
    {"shadows", RC_FLAG, "false", "Triangles cast hard shadows."},
    {"bounces", RC_INTEGER(0, RC_MAX_BOUNCES), "0",
     "How many mirrors a ray may pass; see a material's `reflect`."},
    {0},
};

static const rc_field FIELDS[] = {
    RC_VERSION_FIELD,
    {"engine", RC_WORD(rc_engine_names), NULL,
     "What draws the scene. Without it, `raycast` for an unlit level alone, `raster` for lines or points, "
     "and `trace` otherwise or if a key needs it."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_IMAGE_SIDE), 2, 2), "[640, 480]", "Width and height in pixels."},
    {"color_bits", RC_INTEGER(1, 8), "8", "Keeps each channel's top bits, and repeats them to fill 8."},
    {"samples", RC_INTEGER(1, RC_MAX_SAMPLES), "1",
     "Samples along each side of a pixel, averaged to smooth edges. Not for the HDL cores."},
    {"background", RC_COLOR_OR(rc_background_names), "\"#000000\"",
     "Shows where a ray meets nothing. `transparent` gives RGBA frames, from `trace` and `raster`."},
    {"sky", &rc_sky_type, NULL, "A panorama that shows in place of `background`, or its path."},
    {"fog", &rc_fog_type, NULL, "Fades surfaces and sprites to a colour with depth."},
    {"materials", RC_MAP_OF(&rc_material_type), "{}", "Materials by name."},
    {"level", &rc_level_type, NULL, "A grid of walls."},
    {"objects", RC_LIST_OF(&rc_object_type, 0, RC_MAX_OBJECTS), "[]", "Meshes of triangles."},
    {"sprites", RC_LIST_OF(&rc_sprite_type, 0, RC_MAX_SPRITES), "[]",
     "Upright pictures that face the camera."},
    {"lights", RC_LIST_OF(&rc_light_type, 0, RC_MAX_LIGHTS), NULL,
     "Point lights. Without it, one white light at the camera."},
    {"shading", RC_FLAG, NULL, "False shows base colours. Without it, true if there are objects or lights."},
    {"overlay", RC_RECORD("overlay", OVERLAY_FIELDS), NULL, "Draws a map of the level over the picture."},
    {"raycast", RC_RECORD("raycast", RAYCAST_FIELDS), "{}", "Settings of the raycaster."},
    {"trace", RC_RECORD("trace", TRACE_FIELDS), "{}", "Settings of the triangle tracer."},
    {"portal", RC_RECORD("portal", PORTAL_FIELDS), "{}", "Settings of the portal renderer."},
    {"raster", RC_RECORD("raster", RASTER_FIELDS), "{}", "Settings of the rasterizer."},
    {"camera", RC_EITHER(&rc_camera_type, RC_PATH), "{}", "A camera script, or the path of one."},
    {0},
};

const rc_type rc_scene_type = {RC_KIND_RECORD, .name = "scene", .fields = FIELDS};

static int count_known_keys(const cJSON *object, const rc_type *record)
{
    int count = 0;
    for (int i = 0; rc_type_field(record, i); i++)
        count += rc_json_get(object, rc_type_field(record, i)->key) != NULL;
    return count;
}

bool rc_json_is_camera(const rc_json *file)
{
    return !rc_json_get(file->root, "level") && !rc_json_get(file->root, "objects") &&
           !rc_json_get(file->root, "sources") &&
           count_known_keys(file->root, &rc_camera_type) > count_known_keys(file->root, &rc_scene_type);
}
