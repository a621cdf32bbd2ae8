#include "core/scene/scene_document.h"

#include "core/base/path.h"
#include "core/scene/model/format.h"
#include "core/scene/tiled/format.h"

bool rc_is_level_file(const char *path)
{
    static const char *const EXTENSIONS[] = {".hex", ".mem", ".csv", ".tsv", ".txt", ".dat",
                                             ".lvl", ".map", ".tmj", ".tmx", NULL};
    return rc_path_ends_with_any(path, EXTENSIONS);
}

bool rc_is_model_file(const char *path)
{
    return rc_model_format_of(path) != RC_NO_MODEL;
}

rc_status rc_scene_document(rc_arena *arena, const char *path, rc_json *out, rc_error *err)
{
    const bool model = rc_is_model_file(path);
    if (!model && !rc_is_level_file(path)) {
        RC_TRY(rc_explain_foreign_format(rc_json_read(arena, path, out, err), path, err));
        if (!rc_path_ends_with(path, ".json") || !rc_json_is_tiled_map(out))
            return RC_OK;
    }
    *out = (rc_json){.path = path};
    RC_TRY(rc_json_create(arena, &out->root, err));
    cJSON *content = model ? rc_json_add_object(cJSON_AddArrayToObject(out->root, "objects"))
                           : cJSON_AddObjectToObject(out->root, "level");
    cJSON_AddStringToObject(content, "file", rc_path_name(path));
    if (model)
        cJSON_AddStringToObject(out->root, "background", "#4a566c");
    return RC_OK;
}
