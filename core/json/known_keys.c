#include "core/json/known_keys.h"

const rc_type *rc_type_of_key(const rc_type *record, const char *key)
{
    const rc_field *field = rc_type_find_field(record, key);
    return field ? field->type : NULL;
}

static void drop_other_keys(cJSON *item, const rc_type *type)
{
    if (type->kind == RC_KIND_EITHER)
        type = rc_json_has_kind(item, type->item) ? type->item : type->other;
    if (!rc_json_has_kind(item, type))
        return;
    for (cJSON *child = item->child, *next; child; child = next) {
        next = child->next;
        const rc_type *wanted =
            type->kind == RC_KIND_RECORD ? rc_type_of_key(type, child->string) : type->item;
        if (wanted)
            drop_other_keys(child, wanted);
        else
            cJSON_Delete(cJSON_DetachItemViaPointer(item, child));
    }
}

rc_status rc_json_check_known_keys(const rc_json *file, const rc_type *type, rc_error *err)
{
    drop_other_keys(file->root, type);
    return rc_json_check(file, type, err);
}
