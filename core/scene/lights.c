#include "core/scene/lights.h"

#include "core/scene/keyframes.h"
#include "core/scene/material.h"
#include "core/scene/point_type.h"

static const char *const FALLOFFS[] = {"none", "inverse-square", NULL};

static const rc_field MOVING_FIELDS[] = {
    {"position", &rc_point_type, NULL,
     "Where it is. Without it or `direction`, the light follows the camera."},
    {"direction", &rc_point_type, NULL, "In place of `position`: the way that its parallel rays travel."},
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
    {"direction", offsetof(rc_light_keyframe, direction), 3, false},
    {"color", offsetof(rc_light_keyframe, color), 3, false},
    {"intensity", offsetof(rc_light_keyframe, intensity), 1, false},
    {0},
};

/* Between two keyframes that point opposite ways, a direction shrinks to nothing. */
static rc_status check_directions(const rc_json *file, const cJSON *item, const rc_track *track,
                                  rc_error *err)
{
    const rc_light_keyframe *keyframes = track->keyframes;
    for (int frame = keyframes[0].frame; frame <= keyframes[track->count - 1].frame; frame++) {
        rc_light_keyframe now;
        const rc_light_keyframe *before = rc_track_at(track, frame, &now);
        if (rc_vec_length(now.direction) > 1e-9 * rc_vec_length(before->direction))
            continue;
        const cJSON *list = rc_json_get(item, "keyframes"),
                    *keyframe = cJSON_GetArrayItem(list, (int)(before - keyframes));
        if (frame > before->frame)
            return rc_bad_json(err, file, keyframe,
                               "the direction shrinks to nothing at frame %d, on its way to the "
                               "opposite one; add a keyframe between them that points aside",
                               frame);
        const cJSON *own = rc_json_get(keyframe, "direction");
        return rc_bad_json(err, file, own ? own : rc_first_value(item, "direction"),
                           "points nowhere; [0, -1, 0] shines straight down");
    }
    return RC_OK;
}

static rc_status read_light(rc_loader *loader, const rc_json *file, const cJSON *item, rc_light *out,
                            rc_error *err)
{
    const cJSON *position = rc_first_value(item, "position"), *direction = rc_first_value(item, "direction");
    rc_light light = {.at_eye = !position && !direction,
                      .directional = direction != NULL,
                      .inverse_square = rc_json_word(item, "falloff", FALLOFFS) == 1};
    if (position && direction)
        return rc_bad_json(err, file, direction, "a light has a \"position\" or a \"direction\", not both");
    if (direction && light.inverse_square)
        return rc_bad_json(
            err, file, rc_json_get(item, "falloff"),
            "a light with a \"direction\" is at no distance to fade with; give it a \"position\" instead");
    RC_TRY(rc_track_read(loader, file, item, CHANNELS, sizeof(rc_light_keyframe), &light.track, err));
    *out = rc_light_at(&light, 0);
    return direction ? check_directions(file, item, &light.track, err) : RC_OK;
}

rc_status rc_lights_read(rc_loader *loader, const rc_json *file, const cJSON *list,
                         rc_light lights[RC_MAX_LIGHTS], int *count, rc_error *err)
{
    *count = 0;
    if (!list) {
        lights[(*count)++] = (rc_light){.at_eye = true, .color = RC_WHITE, .intensity = 1};
        return RC_OK;
    }
    for (const cJSON *item = list->child; item; item = item->next)
        RC_TRY(read_light(loader, file, item, &lights[(*count)++], err));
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
    now.direction = values.direction;
    now.color = rc_color_from_reals(values.color.axis, 1);
    now.intensity = fmax(values.intensity, 0); /* a spline's rounding may pass 0 */
    return now;
}
