#include "core/scene/tiled/objects.h"

#include "core/base/text.h"
#include "core/fixed/degrees.h"
#include "core/scene/point_type.h"
#include "core/scene/tiled/format.h"

/* An object, and that of its template, which may be NULL. */
typedef struct instance {
    const cJSON *own, *inherited;
} instance;

/* In the map's pixels. */
typedef struct rectangle {
    double center[2], size[2];
} rectangle;

static const cJSON *value_of(instance object, const char *key)
{
    const cJSON *own = rc_json_get(object.own, key);
    return own ? own : rc_json_get(object.inherited, key);
}

static double number_of(instance object, const char *key)
{
    const cJSON *value = value_of(object, key);
    return value ? value->valuedouble : 0;
}

/* An object's position is that of the point which its tileset aligns, and it turns about that point. */
static rectangle rectangle_of(instance object, const rc_tile *tile)
{
    static const char *const ALIGNMENTS[] = {"topleft", "top",        "topright", "left",        "center",
                                             "right",   "bottomleft", "bottom",   "bottomright", NULL};
    const int found = rc_json_word(tile->tileset, "objectalignment", ALIGNMENTS);
    const int alignment = found >= 0 ? found : rc_word_index(ALIGNMENTS, "bottomleft");
    const int halves[2] = {1 - alignment % 3, 1 - alignment / 3};
    const int texels[2] = {tile->picture.width, tile->picture.height};
    rectangle box;
    double arm[2];
    for (int i = 0; i < 2; i++) {
        const double given = number_of(object, i ? "height" : "width");
        const double offset = rc_json_number(rc_json_get(tile->tileset, "tileoffset"), i ? "y" : "x");
        box.size[i] = given > 0 ? given : texels[i];
        arm[i] = box.size[i] * (halves[i] / 2.0 + offset / texels[i]);
    }
    const double angle = number_of(object, "rotation"), c = rc_cos_degrees(angle), s = rc_sin_degrees(angle);
    box.center[0] = number_of(object, "x") + arm[0] * c - arm[1] * s;
    box.center[1] = number_of(object, "y") + arm[0] * s + arm[1] * c;
    return box;
}

static rc_status add_sprite(rc_arena *arena, rc_sprite sprite, const rc_tile *tile, rc_sprites *sprites,
                            rc_error *err)
{
    if (fmax(fmax(fabs(sprite.position.x), fabs(sprite.position.z)), fmax(sprite.width, sprite.height)) >
        RC_MAX_COORDINATE)
        return rc_bad_input(err, "its place or size is past the limit of %g", RC_MAX_COORDINATE);
    return rc_sprites_add_still(arena, sprites, sprite, &tile->picture, err);
}

rc_status rc_tile_objects_read(rc_tilesets *sets, const rc_json *map, const rc_layer *layer,
                               const int origin[2], rc_vec3 cell_size, rc_sprites *sprites, rc_error *err)
{
    const double across = rc_json_number(map->root, "tilewidth"),
                 down = rc_json_number(map->root, "tileheight");
    int others = 0, rotated = 0;
    for (const cJSON *item = rc_json_get(layer->item, "objects")->child; item; item = item->next) {
        const cJSON *name = rc_json_get(item, "template");
        const rc_json *template = NULL;
        if (name)
            RC_TRY_AT(map, name, err,
                      rc_tilesets_file(sets, map, name, &rc_tiled_template_type, &template, err));
        const instance object = {item, template ? rc_json_get(template->root, "object") : NULL};
        if (cJSON_IsFalse(value_of(object, "visible")))
            continue;
        const uint32_t gid = (uint32_t)number_of(object, "gid");
        if (!(gid & RC_GID_TILE_MASK)) {
            others++;
            continue;
        }
        const rc_tile *tile;
        RC_TRY_AT(map, item, err,
                  rc_tilesets_tile(sets, rc_json_get(item, "gid") ? map : template, gid, &tile, err));
        rotated += fmod(number_of(object, "rotation"), 360) != 0;
        const rectangle box = rectangle_of(object, tile);
        const rc_sprite sprite = {
            .position = rc_vec(((box.center[0] + layer->offset[0]) / across - origin[0]) * cell_size.x, 0,
                               ((box.center[1] + layer->offset[1]) / down - origin[1]) * cell_size.z),
            .width = box.size[0] / across * cell_size.x,
            .height = box.size[1] / down * cell_size.y};
        RC_TRY_AT(map, item, err, add_sprite(sets->loader->arena, sprite, tile, sprites, err));
    }
    if (others)
        rc_warn(sets->loader->warnings,
                "%s: layer \"%.80s\": shapes, points and text are not drawn; it has %d", map->path,
                layer->name, others);
    if (rotated)
        rc_warn(
            sets->loader->warnings,
            "%s: layer \"%.80s\": sprites stand upright, so the rotation of %d of its objects is not drawn",
            map->path, layer->name, rotated);
    return RC_OK;
}
