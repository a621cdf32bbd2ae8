#include "core/export/writer.h"

#include "core/base/path.h"

void rc_core_set_parameter(rc_core_writer *writer, const char *name, int64_t value)
{
    cJSON_AddNumberToObject(writer->parameters, name, (double)value);
}

cJSON *rc_core_inputs_at(rc_core_writer *writer, int frame)
{
    if (frame == 0)
        return rc_json_get(writer->bench, "inputs");
    cJSON *changes = rc_json_get(writer->bench, "changes");
    cJSON *change = changes->child ? changes->child->prev : NULL; /* the last */
    if (change && rc_json_int(change, "frame") == frame)
        return rc_json_get(change, "inputs");
    change = rc_json_add_object(changes);
    cJSON_AddNumberToObject(change, "frame", frame);
    return cJSON_AddObjectToObject(change, "inputs");
}

rc_status rc_core_write_file(const rc_core_writer *writer, const char *name, rc_file_filler *fill,
                             const void *content, rc_error *err)
{
    const char *path;
    RC_TRY(rc_path_join(writer->arena, writer->folder, name, &path, err));
    RC_TRY(rc_input_files_guard(writer->scene->files, path, err));
    return rc_file_create(path, fill, content, err);
}
