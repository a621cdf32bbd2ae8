/* Changes of bytes seldom leave a file valid. These follow the format's own table, and favour the ends of
 * each range. */
#include "core/base/numbers.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
static const char *const PATHS[] = {
    "cube.obj", "floor.obj", "strokes.obj", "model.mif", "maze.csv", "classic.hex", "rgb.png", "palette.png",
    "wall1.png", "orbit.json", "cube.json", "level.json", "plain.json", "plain.v", "."};
static const char *const TEXTS[] = {
    "1", "2", "a", "ff", "1..1", "1111", "....", "#c04020", "#fff", "clk", "rgb[5:4]", "{a, ~b[0]}", "0-3x2",
    "", "match", "mismatch", "missing", "error", "frame_0001.png"};
// clang-format on

static unsigned state;

static size_t below(size_t count)
{
    return (size_t)rand_r(&state) % count;
}

static double any_number(const rc_type *type)
{
    const double sign = type->min < 0 && below(3) == 0 ? -1 : 1;
    const double choices[] = {type->min,
                              type->max,
                              sign * (double)below(5),
                              sign * (double)below(64) / 8,
                              sign * (double)below(9) * 45,
                              sign * ldexp(1, (int)below(80) - 40),
                              sign * (ldexp(1, (int)below(33)) - ldexp(1, -(int)below(20))),
                              sign * pow(10, -(double)below(324)),
                              nextafter(type->max, 0),
                              type->min + (type->max - type->min) * (double)below(1000) / 1000};
    const double value = fmax(type->min, fmin(choices[below(RC_COUNT(choices))], type->max));
    return type->kind == RC_KIND_INTEGER ? floor(value) : value;
}

static cJSON *any_value(const rc_type *type);

static void set(cJSON *object, const char *key, const rc_type *type)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, any_value(type));
}

static void add_to(cJSON *item, const rc_type *type)
{
    size_t fields = 0;
    while (type->kind == RC_KIND_RECORD && rc_type_field(type, (int)fields))
        fields++;
    const rc_field *field = fields ? rc_type_field(type, (int)below(fields)) : NULL;
    if (field)
        set(item, field->key, field->type);
    else if (type->kind == RC_KIND_MAP)
        set(item, TEXTS[below(RC_COUNT(TEXTS))], type->item);
    else if (type->kind == RC_KIND_LIST)
        cJSON_AddItemToArray(item, any_value(type->item));
}

static cJSON *any_container(const rc_type *type)
{
    cJSON *item = type->kind == RC_KIND_LIST ? cJSON_CreateArray() : cJSON_CreateObject();
    for (int i = 0; type->kind == RC_KIND_RECORD && rc_type_field(type, i); i++)
        if (rc_field_is_required(rc_type_field(type, i)))
            set(item, rc_type_field(type, i)->key, rc_type_field(type, i)->type);
    for (int left = (int)type->min + (type->min == type->max && type->max ? 0 : (int)below(3)); left > 0;
         left--)
        add_to(item, type);
    return item;
}

static cJSON *any_value(const rc_type *type)
{
    size_t words = 1;
    char color[8];
    switch (type->kind) {
    case RC_KIND_NUMBER:
    case RC_KIND_INTEGER:
        return cJSON_CreateNumber(any_number(type));
    case RC_KIND_FLAG:
        return cJSON_CreateBool(below(2) == 0);
    case RC_KIND_TEXT:
        return cJSON_CreateString(TEXTS[below(RC_COUNT(TEXTS))]);
    case RC_KIND_PATH:
        return cJSON_CreateString(PATHS[below(RC_COUNT(PATHS))]);
    case RC_KIND_COLOR:
        snprintf(color, sizeof color, "#%03zx", below(0x1000));
        return cJSON_CreateString(color);
    case RC_KIND_WORD:
        while (type->words[words])
            words++;
        return cJSON_CreateString(type->words[below(words)]);
    case RC_KIND_EITHER:
        return any_value(below(2) ? type->item : type->other);
    default:
        return any_container(type);
    }
}

static const rc_type *const ANYTHING =
    RC_EITHER(RC_EITHER(RC_NUMBER(-1e300, 1e300), RC_TEXT("")),
              RC_EITHER(RC_INTEGER(-1, 4), RC_EITHER(RC_LIST_OF(RC_TEXT(""), 0, 2), RC_MAP_OF(RC_FLAG))));

/* The type of a list or object that the table foresees, or NULL. */
static const rc_type *container_type(const rc_type *type, const cJSON *item)
{
    if (type->kind == RC_KIND_EITHER) {
        const rc_type *first = container_type(type->item, item);
        return first ? first : container_type(type->other, item);
    }
    const bool keyed = type->kind == RC_KIND_MAP || type->kind == RC_KIND_RECORD;
    return (keyed ? cJSON_IsObject(item) : type->kind == RC_KIND_LIST && cJSON_IsArray(item)) ? type : NULL;
}

static const rc_type *child_type(const rc_type *type, const cJSON *child)
{
    for (int i = 0; type && type->kind == RC_KIND_RECORD && rc_type_field(type, i); i++)
        if (strcmp(rc_type_field(type, i)->key, child->string) == 0)
            return rc_type_field(type, i)->type;
    return type && type->item ? type->item : ANYTHING;
}

static void change(cJSON *item, const rc_type *wanted)
{
    const rc_type *type = container_type(wanted, item);
    const size_t count = (size_t)cJSON_GetArraySize(item);
    const bool fixed = type && type->kind == RC_KIND_LIST && type->min == type->max;
    if (type && (!count || (!fixed && below(4) == 0))) {
        add_to(item, type);
        return;
    }
    cJSON *child = cJSON_GetArrayItem(item, (int)below(count + !count));
    if (!child)
        return;
    if (child->child && below(8)) {
        change(child, child_type(type, child));
    } else if (!fixed && below(6) == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(item, child));
    } else {
        cJSON *value = any_value(child_type(type, child));
        value->string = child->string;
        child->string = NULL;
        cJSON_ReplaceItemViaPointer(item, child, value);
    }
}

size_t mutate_json(const rc_type *type, uint8_t *data, size_t size, size_t room, unsigned seed)
{
    state = seed;
    cJSON *root = cJSON_ParseWithLength((const char *)data, size);
    if (!root)
        return 0;
    change(root, type ? type : ANYTHING);
    char *text = cJSON_PrintUnformatted(root);
    const size_t length = text && strlen(text) < room ? strlen(text) : 0;
    if (length)
        memcpy(data, text, length + 1);
    free(text);
    cJSON_Delete(root);
    return length;
}
