#include "core/scene/tiled/layers.h"

#include "core/base/text.h"

#include <string.h>
#include <strings.h>

enum { MAX_LAYERS = 1024 };

typedef struct reader {
    rc_arena *arena;
    const rc_json *map;
    const cJSON *names;
    const rc_warnings *warnings;
    rc_strings all_names;
    int64_t cells;
    rc_layers *out;
    rc_error *err;
} reader;

static bool has_type(const cJSON *layer, const char *type)
{
    return strcasecmp(rc_json_text(layer, "type"), type) == 0;
}

static bool is_named(const cJSON *names, const char *name)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, names)
        if (strcmp(item->valuestring, name) == 0)
            return true;
    return false;
}

static void warn_of_effects(const reader *r, const rc_layer *layer)
{
    const cJSON *item = layer->item;
    const char *effects[6] = {0}, **next = effects;
    if (rc_json_number(item, "opacity") != 1)
        *next++ = "opacity";
    if (rc_json_get(item, "tintcolor"))
        *next++ = "tint colour";
    if (strcmp(rc_json_text(item, "mode"), "normal") != 0)
        *next++ = "blend mode";
    if (rc_json_number(item, "parallaxx") != 1 || rc_json_number(item, "parallaxy") != 1)
        *next++ = "parallax";
    if (has_type(item, "tilelayer") && (layer->offset[0] != 0 || layer->offset[1] != 0))
        *next++ = "offset";
    rc_text list = {""};
    if (next == effects)
        return;
    rc_text_append_words(&list, effects);
    rc_warn(r->warnings, "%s: layer \"%.80s\" is drawn without its %s", r->map->path, layer->name, list.text);
}

static rc_status read_chunks(reader *r, rc_layer *layer)
{
    const cJSON *list = rc_json_get(layer->item, "chunks");
    for (const cJSON *item = list ? list->child : layer->item; item; item = list ? item->next : NULL) {
        rc_chunk chunk;
        RC_TRY(rc_chunk_read(r->arena, r->map, layer->item, item, &r->cells, &chunk, r->err));
        RC_PUSH(r->arena, layer->chunks, chunk, r->err);
    }
    return RC_OK;
}

/* `shown` says whether its visible layers are wanted. A layer that the scene names is, even if hidden. */
static rc_status read_group(reader *r, const rc_layer *group, bool shown)
{
    for (const cJSON *item = rc_json_get(group->item, "layers")->child; item; item = item->next) {
        if (r->all_names.count == MAX_LAYERS)
            return rc_bad_json(r->err, r->map, item, "takes the map past the limit of %d layers", MAX_LAYERS);
        rc_layer layer = {item, rc_json_text(item, "name"),
                          .offset = {group->offset[0] + rc_json_number(item, "offsetx"),
                                     group->offset[1] + rc_json_number(item, "offsety")}};
        RC_PUSH(r->arena, r->all_names, layer.name, r->err);
        const bool wanted = is_named(r->names, layer.name) || (shown && rc_json_flag(item, "visible"));
        if (wanted && has_type(item, "imagelayer")) {
            rc_warn(r->warnings, "%s: layer \"%.80s\" is an image layer, which is not drawn", r->map->path,
                    layer.name);
            continue;
        }
        if (wanted)
            warn_of_effects(r, &layer);
        if (wanted && has_type(item, "tilelayer"))
            RC_TRY(read_chunks(r, &layer));
        if (has_type(item, "group"))
            RC_TRY(read_group(r, &layer, wanted));
        else if (wanted)
            RC_PUSH(r->arena, *r->out, layer, r->err);
    }
    return RC_OK;
}

static rc_status check_name(const reader *r, const rc_json *scene, const cJSON *name)
{
    for (size_t i = 0; i < r->all_names.count; i++)
        if (strcmp(r->all_names.items[i], name->valuestring) == 0)
            return RC_OK;
    rc_text known = {""};
    for (size_t i = 0; i < r->all_names.count; i++)
        rc_text_append(&known, "%s\"%.80s\"", i ? ", " : "", r->all_names.items[i]);
    return rc_bad_json(r->err, scene, name, "%s has no layer \"%.80s\"; it has %.1000s", r->map->path,
                       name->valuestring, r->all_names.count ? known.text : "none");
}

rc_status rc_layers_read(rc_arena *arena, const rc_json *map, const rc_json *scene, const cJSON *names,
                         const rc_warnings *warnings, rc_layers *out, rc_error *err)
{
    reader r = {arena, map, names, warnings, .out = out, .err = err};
    *out = (rc_layers){0};
    RC_TRY(read_group(&r, &(rc_layer){.item = map->root}, !names));
    const cJSON *name;
    cJSON_ArrayForEach (name, names)
        RC_TRY(check_name(&r, scene, name));
    return RC_OK;
}
