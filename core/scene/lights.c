#include "core/scene/lights.h"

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

void rc_lights_read(const cJSON *root, rc_scene *scene)
{
    const cJSON *list = rc_json_get(root, "lights"), *item;
    cJSON_ArrayForEach (item, list) {
        rc_light *light = &scene->lights[scene->light_count++];
        *light = (rc_light){
            .at_eye = !rc_json_get(item, "position"),
            .color = rc_json_color(item, "color"),
            .intensity = rc_json_number(item, "intensity"),
            .inverse_square = rc_json_word(item, "falloff", FALLOFFS) == 1,
        };
        rc_json_numbers(rc_json_get(item, "position"), 3, light->position.axis);
    }
    scene->shading = rc_json_get(root, "shading")
                         ? rc_json_flag(root, "shading")
                         : scene->light_count > 0 || rc_json_get(root, "objects")->child;
    if (!list)
        scene->lights[scene->light_count++] = (rc_light){.at_eye = true, .color = RC_WHITE, .intensity = 1};
}
