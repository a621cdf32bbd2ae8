#include "core/scene/overrides.h"

#include "core/scene/camera/camera.h"
#include "core/scene/scene_format.h"

/* --size goes into the document, so that a setting can change one side. */
static rc_status move_size(rc_json *file, rc_scene_overrides *overrides, rc_error *err)
{
    cJSON_DeleteItemFromObjectCaseSensitive(file->root, "size");
    if (!cJSON_AddItemToObject(file->root, "size",
                               cJSON_CreateIntArray((int[]){overrides->width, overrides->height}, 2)))
        return rc_out_of_memory(err);
    overrides->width = overrides->height = 0;
    return RC_OK;
}

rc_status rc_apply_scene_settings(rc_arena *arena, rc_json *file, rc_scene_overrides *overrides,
                                  rc_error *err)
{
    const rc_strings settings = overrides->settings;
    overrides->settings = (rc_strings){0};
    for (size_t i = 0; i < settings.count; i++) {
        const char *text = settings.items[i];
        const int camera_depth = rc_setting_depth_under(text, "camera");
        if (camera_depth > 1 && (overrides->camera || rc_json_text(file->root, "camera"))) {
            RC_PUSH(arena, overrides->settings, text, err);
            continue;
        }
        if (camera_depth == 1) {
            overrides->camera = NULL;
            overrides->settings.count = 0;
        }
        if (rc_setting_depth_under(text, "engine"))
            overrides->engine = NULL;
        if (rc_setting_depth_under(text, "size") && overrides->width)
            RC_TRY(move_size(file, overrides, err));
        RC_TRY(rc_json_set(arena, file, &rc_scene_type, text, 0, err));
    }
    return RC_OK;
}

rc_status rc_apply_camera_settings(rc_arena *arena, rc_json *script, const rc_scene_overrides *overrides,
                                   rc_error *err)
{
    for (size_t i = 0; i < overrides->settings.count; i++)
        RC_TRY(rc_json_set(arena, script, &rc_camera_type, overrides->settings.items[i], 1, err));
    return RC_OK;
}
