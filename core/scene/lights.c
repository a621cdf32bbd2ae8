#include "core/scene/lights.h"

#include "core/scene/material.h"
#include "core/scene/point_type.h"

static const char *const FALLOFFS[] = {"none", "inverse-square", NULL};

static const rc_field FIELDS[] = {
    {"position", &rc_point_type, NULL, "Where it is. Without it, the light follows the camera."},
    {"color", RC_COLOR, "\"#ffffff\"", "The light's colour."},
    {"intensity", RC_NUMBER(0, 1e12), "1", "Multiplies the colour."},
    {"falloff", RC_WORD(FALLOFFS), "\"none\"",
     "`inverse-square` divides the intensity by the squared distance."},
    {0},
};

const rc_type rc_light_type = {RC_KIND_RECORD, .name = "light", .fields = FIELDS};

int rc_lights_read(const cJSON *list, rc_light lights[RC_MAX_LIGHTS])
{
    if (!list) {
        lights[0] = (rc_light){.at_eye = true, .color = RC_WHITE, .intensity = 1};
        return 1;
    }
    int count = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        rc_light *light = &lights[count++];
        *light = (rc_light){
            .at_eye = !rc_json_get(item, "position"),
            .color = rc_json_color(item, "color"),
            .intensity = rc_json_number(item, "intensity"),
            .inverse_square = rc_json_word(item, "falloff", FALLOFFS) == 1,
        };
        rc_json_numbers(rc_json_get(item, "position"), 3, light->position.axis);
    }
    return count;
}
