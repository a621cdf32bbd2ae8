#include "core/scene/tiled/tilesets.h"

#include "core/base/path.h"
#include "core/scene/tiled/format.h"
#include "core/scene/tiled/xml.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 1024, MAX_TILES = 4096 };

typedef struct known_file {
    rc_json json;
    const rc_type *type;
} known_file;

/* Has no padding, as its bytes are a name. */
typedef struct tile_key {
    const rc_json *file;
    uint64_t gid;
} tile_key;

typedef struct known_tile {
    tile_key key;
    rc_tile tile;
} known_tile;

rc_status rc_tilesets_file(rc_tilesets *sets, const rc_json *file, const cJSON *name, const rc_type *type,
                           const rc_json **out, rc_error *err)
{
    rc_arena *arena = sets->loader->arena;
    const char *path;
    RC_TRY(rc_path_resolve(arena, file->path, name->valuestring, &path, err));
    known_file *known = rc_name_table_find(&sets->files, path, strlen(path));
    if (!known) {
        if (sets->file_count++ == MAX_FILES)
            return rc_bad_input(err, "takes the map past the limit of %d tileset and template files",
                                MAX_FILES);
        RC_NEW(arena, known, 1, err);
        known->type = type;
        RC_TRY(rc_loader_add_input(sets->loader, path, err));
        RC_TRY(rc_tiled_read_xml_or_json(arena, path, type, &known->json, err));
        RC_TRY(rc_name_table_add(arena, &sets->files, path, strlen(path), known, err));
    }
    *out = &known->json;
    return known->type == type ? RC_OK : rc_bad_input(err, "%s: is not a Tiled %s", path, type->name);
}

/* The one with the highest `firstgid` that is not above the tile, or NULL. */
static const cJSON *find_tileset(const rc_json *file, int tile)
{
    const cJSON *list = rc_json_get(file->root, "tilesets"), *found = NULL;
    for (const cJSON *set = list ? list->child : rc_json_get(file->root, "tileset"); set;
         set = list ? set->next : NULL) {
        const int first = rc_json_int(set, "firstgid");
        if (first <= tile && (!found || first > rc_json_int(found, "firstgid")))
            found = set;
    }
    return found;
}

static const cJSON *find_listed_tile(const cJSON *tileset, int id)
{
    for (const cJSON *tile = rc_json_get(tileset, "tiles")->child; tile; tile = tile->next)
        if (tile->string ? strtol(tile->string, NULL, 10) == id : rc_json_number(tile, "id") == id)
            return tile;
    return NULL;
}

static rc_status find_in_atlas(const cJSON *tileset, const rc_image *atlas, int id, rc_texture_region *out,
                               rc_error *err)
{
    const int width = rc_json_int(tileset, "tilewidth"), height = rc_json_int(tileset, "tileheight");
    const int margin = rc_json_int(tileset, "margin"), spacing = rc_json_int(tileset, "spacing");
    if (width == 0 || height == 0)
        return rc_bad_input(err, "the tileset needs a \"tilewidth\" and a \"tileheight\"");
    const int fitting = (atlas->width - margin + spacing) / (width + spacing);
    const int rows = (atlas->height - margin + spacing) / (height + spacing);
    const int columns = rc_json_int(tileset, "columns") ? rc_json_int(tileset, "columns") : fitting;
    if (fitting <= 0 || id % columns >= fitting || id / columns >= rows)
        return rc_bad_input(err, "the tile with ID %d is outside %s, which is %dx%d with tiles of %dx%d", id,
                            rc_json_text(tileset, "image"), atlas->width, atlas->height, width, height);
    *out = (rc_texture_region){margin + id % columns * (width + spacing),
                               margin + id / columns * (height + spacing), width, height, 0};
    return RC_OK;
}

static rc_status add_alpha(rc_arena *arena, const rc_image *cut, rc_tile *tile, rc_error *err)
{
    const bool keyed = rc_json_get(tile->tileset, "transparentcolor");
    const rc_color key = keyed ? rc_json_color(tile->tileset, "transparentcolor") : 0;
    RC_TRY(rc_image_create(arena, cut->width, cut->height, 4, &tile->picture, err));
    tile->opaque = tile->blank = true;
    for (int y = 0; y < cut->height; y++)
        for (int x = 0; x < cut->width; x++) {
            const rc_color color = rc_image_color(cut, x, y);
            uint8_t *texel = rc_image_at(&tile->picture, x, y);
            rc_pixel_store(texel, color, 3);
            texel[3] = keyed && color == key ? 0 : cut->channels == 4 ? rc_image_at(cut, x, y)[3] : 255;
            tile->opaque &= texel[3] == 255;
            tile->blank &= texel[3] == 0;
        }
    return RC_OK;
}

static rc_status cut_tile(rc_loader *loader, const rc_image *image, rc_texture_region region, rc_tile *tile,
                          rc_error *err)
{
    RC_TRY(rc_texture_region_fit(image, &region, err));
    RC_TRY(rc_loader_count_texels(loader, (int64_t)region.width * region.height, err));
    rc_arena scratch = {0};
    rc_image cut;
    rc_status status = rc_texture_region_copy(&scratch, image, region, &cut, err);
    if (status == RC_OK)
        status = add_alpha(loader->arena, &cut, tile, err);
    rc_arena_free(&scratch);
    return status;
}

/* `file` holds tile->tileset. */
static rc_status read_tile(rc_loader *loader, const rc_json *file, int id, int flips, rc_tile *tile,
                           rc_error *err)
{
    const cJSON *listed = find_listed_tile(tile->tileset, id), *own = rc_json_get(listed, "image");
    const cJSON *name = own ? own : rc_json_get(tile->tileset, "image");
    if (!name)
        return rc_bad_json(err, file, tile->tileset, "the tileset has no image file for a tile with ID %d",
                           id);
    if (rc_json_get(listed, "animation") && !flips)
        rc_warn(loader->warnings, "%s: the animation of the tile with ID %d is not played", file->path, id);
    const char *path;
    const rc_image *image;
    RC_TRY(rc_path_resolve(loader->arena, file->path, name->valuestring, &path, err));
    RC_TRY(rc_loader_texture(
        loader, path, (rc_texture_reference){.file = file, .item = name, .alpha = true, .at_once = true},
        &image, err));
    rc_texture_region region = {0};
    if (!own)
        RC_TRY_AT(file, tile->tileset, err, find_in_atlas(tile->tileset, image, id, &region, err));
    else if (rc_json_int(listed, "width") && rc_json_int(listed, "height"))
        region = (rc_texture_region){rc_json_int(listed, "x"), rc_json_int(listed, "y"),
                                     rc_json_int(listed, "width"), rc_json_int(listed, "height"), 0};
    region.flips = flips;
    RC_TRY_AT(file, name, err, cut_tile(loader, image, region, tile, err));
    return RC_OK;
}

static rc_status add_tile(rc_tilesets *sets, const rc_json *file, uint32_t gid, rc_tile *out, rc_error *err)
{
    if (sets->tile_count++ == MAX_TILES)
        return rc_bad_input(err, "takes the map past the limit of %d different tiles", MAX_TILES);
    const int tile = (int)(gid & RC_GID_TILE_MASK);
    out->tileset = find_tileset(file, tile);
    if (!out->tileset)
        return rc_bad_input(err, "no tileset has the tile %d", tile);
    const int id = tile - rc_json_int(out->tileset, "firstgid");
    const cJSON *source = rc_json_get(out->tileset, "source");
    if (source) {
        RC_TRY(rc_tilesets_file(sets, file, source, &rc_tiled_tileset_type, &file, err));
        out->tileset = file->root;
    }
    return read_tile(sets->loader, file, id, (int)(gid >> RC_GID_FLIPS_SHIFT), out, err);
}

rc_status rc_tilesets_tile(rc_tilesets *sets, const rc_json *file, uint32_t gid, const rc_tile **out,
                           rc_error *err)
{
    const tile_key key = {file, gid};
    known_tile *known = rc_name_table_find(&sets->tiles, (const char *)&key, sizeof key);
    if (!known) {
        RC_NEW(sets->loader->arena, known, 1, err);
        known->key = key;
        RC_TRY(add_tile(sets, file, gid, &known->tile, err));
        RC_TRY(rc_name_table_add(sets->loader->arena, &sets->tiles, (const char *)&known->key, sizeof key,
                                 known, err));
    }
    *out = &known->tile;
    return RC_OK;
}
