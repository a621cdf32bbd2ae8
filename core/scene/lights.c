#include "core/scene/lights.h"

#include "core/scene/keyframes.h"
#include "core/scene/material.h"
#include "core/scene/point_type.h"

static const char *const FALLOFFS[] = {"none", "inverse-square", NULL};

static const rc_field MOVING_FIELDS[] = {
    {"position", &rc_point_type, NULL, "Where it is. Without it, the light follows the camera."},
    {"color", RC_COLOR, "\"#ffffff\"", "The light's colour."},
    {"intensity", RC_NUMBER(0, 1e12), "1", "Multiplies the colour."},
    {0},
};

static const rc_field FIELDS[] = {
    {"falloff", RC_WORD(FALLOFFS), "\"none\"",
     "`inverse-square` divides the intensity by the squared distance."},
    RC_TRACK_FIELDS("light_keyframe", MOVING_FIELDS),
    {0},
};

const rc_type rc_light_type = {RC_KIND_RECORD, .name = "light", .fields = FIELDS, .shared = MOVING_FIELDS};

static const rc_channel CHANNELS[] = {
    {"position", offsetof(rc_light_keyframe, position), 3, false},
    {"color", offsetof(rc_light_keyframe, color), 3, false},
    {"intensity", offsetof(rc_light_keyframe, intensity), 1, false},
    {0},
};

rc_status rc_lights_read(rc_loader *loader, const rc_json *file, const cJSON *list,
                         rc_light lights[RC_MAX_LIGHTS], int *count, rc_error *err)
{
    *count = 0;
    if (!list) {
        lights[(*count)++] = (rc_light){.at_eye = true, .color = RC_WHITE, .intensity = 1};
        return RC_OK;
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        rc_light light = {.at_eye = !rc_first_value(item, "position"),
                          .inverse_square = rc_json_word(item, "falloff", FALLOFFS) == 1};
        RC_TRY(rc_track_read(loader, file, item, CHANNELS, sizeof(rc_light_keyframe), &light.track, err));
        lights[(*count)++] = rc_light_at(&light, 0);
    }
    return RC_OK;
}

rc_light rc_light_at(const rc_light *light, int frame)
{
    rc_light now = *light;
    if (light->track.count == 0)
        return now;
    rc_light_keyframe values;
    rc_track_at(&light->track, frame, &values);
    now.position = values.position;
    now.color = rc_color_from_reals(values.color.axis, 1);
    now.intensity = fmax(values.intensity, 0); /* a spline's rounding may pass 0 */
    return now;
}
