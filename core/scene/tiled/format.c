#include "core/scene/tiled/format.h"

#define MAX_COORDINATE 1e9
#define MAX_LIST (1 << 22)
#define REAL RC_NUMBER(-MAX_COORDINATE, MAX_COORDINATE)
#define WHOLE RC_INTEGER(-MAX_COORDINATE, MAX_COORDINATE)
#define COUNT RC_INTEGER(0, MAX_COORDINATE)
#define TEXELS RC_INTEGER(0, RC_MAX_IMAGE_SIDE)
#define GID RC_INTEGER(0, UINT32_MAX)
#define TEXT RC_TEXT("a string")
#define DATA RC_EITHER(RC_LIST_OF(GID, 0, MAX_LIST), TEXT)
#define KEY(key, type, default_json) \
    {                                \
        key, type, default_json, ""  \
    }

enum { MAX_TILESETS = 1024, MAX_LISTED_TILES = 1 << 16 };

static const rc_field FRAME_FIELDS[] = {KEY("tileid", COUNT, NULL), {0}};

static const rc_field TILE_FIELDS[] = {
    KEY("id", RC_INTEGER(0, RC_GID_TILE_MASK), NULL),
    KEY("image", RC_PATH, NULL),
    KEY("x", TEXELS, "0"),
    KEY("y", TEXELS, "0"),
    KEY("width", TEXELS, "0"),
    KEY("height", TEXELS, "0"),
    KEY("animation", RC_LIST_OF(RC_RECORD("frame", FRAME_FIELDS), 0, MAX_LIST), NULL),
    {0},
};

static const rc_type TILE = {RC_KIND_RECORD, .name = "tile", .fields = TILE_FIELDS};
static const rc_field OFFSET_FIELDS[] = {KEY("x", REAL, "0"), KEY("y", REAL, "0"), {0}};

static const rc_field TILESET_FIELDS[] = {
    KEY("firstgid", RC_INTEGER(1, RC_GID_TILE_MASK), "1"),
    KEY("source", RC_PATH, NULL),
    KEY("image", RC_PATH, NULL),
    KEY("tilewidth", TEXELS, "0"),
    KEY("tileheight", TEXELS, "0"),
    KEY("margin", TEXELS, "0"),
    KEY("spacing", TEXELS, "0"),
    KEY("columns", COUNT, "0"),
    KEY("transparentcolor", RC_COLOR, NULL),
    KEY("tileoffset", RC_RECORD("tileoffset", OFFSET_FIELDS), "{}"),
    KEY("objectalignment", TEXT, "\"unspecified\""),
    /* Before Tiled 1.2, an object whose keys are the IDs. */
    KEY("tiles", RC_EITHER(RC_LIST_OF(&TILE, 0, MAX_LISTED_TILES), RC_MAP_OF(&TILE)), "[]"),
    {0},
};

const rc_type rc_tiled_tileset_type = {RC_KIND_RECORD, .name = "tileset", .fields = TILESET_FIELDS};

/* No defaults, as an object takes what it lacks from its template. */
static const rc_field OBJECT_FIELDS[] = {
    KEY("template", RC_PATH, NULL),
    KEY("gid", GID, NULL),
    KEY("x", REAL, NULL),
    KEY("y", REAL, NULL),
    KEY("width", RC_NUMBER(0, MAX_COORDINATE), NULL),
    KEY("height", RC_NUMBER(0, MAX_COORDINATE), NULL),
    KEY("rotation", REAL, NULL),
    KEY("visible", RC_FLAG, NULL),
    {0},
};

static const rc_type OBJECT = {RC_KIND_RECORD, .name = "object", .fields = OBJECT_FIELDS};

static const rc_field TEMPLATE_FIELDS[] = {
    KEY("object", &OBJECT, RC_REQUIRED),
    KEY("tileset", &rc_tiled_tileset_type, NULL),
    {0},
};

const rc_type rc_tiled_template_type = {RC_KIND_RECORD, .name = "template", .fields = TEMPLATE_FIELDS};

/* A layer of a finite map is its own only chunk. */
static const rc_field CHUNK_FIELDS[] = {
    KEY("x", WHOLE, "0"),      KEY("y", WHOLE, "0"),    KEY("width", COUNT, "0"),
    KEY("height", COUNT, "0"), KEY("data", DATA, NULL), {0},
};

static const rc_type LAYER;
static const char *const LAYER_TYPES[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};

static const rc_field LAYER_FIELDS[] = {
    KEY("type", RC_WORD(LAYER_TYPES), RC_REQUIRED),
    KEY("name", TEXT, "\"\""),
    KEY("visible", RC_FLAG, "true"),
    KEY("opacity", REAL, "1"),
    KEY("tintcolor", TEXT, NULL),
    KEY("mode", TEXT, "\"normal\""),
    KEY("offsetx", REAL, "0"),
    KEY("offsety", REAL, "0"),
    KEY("parallaxx", REAL, "1"),
    KEY("parallaxy", REAL, "1"),
    KEY("compression", TEXT, "\"\""),
    KEY("chunks", RC_LIST_OF(RC_RECORD("chunk", CHUNK_FIELDS), 0, MAX_LIST), NULL),
    KEY("objects", RC_LIST_OF(&OBJECT, 0, MAX_LIST), "[]"),
    KEY("layers", RC_LIST_OF(&LAYER, 0, MAX_LIST), "[]"),
    {0},
};

static const rc_type LAYER = {RC_KIND_RECORD, .name = "layer", .fields = LAYER_FIELDS,
                              .shared = CHUNK_FIELDS};

static const rc_field MAP_FIELDS[] = {
    KEY("orientation", TEXT, "\"orthogonal\""),
    KEY("infinite", RC_FLAG, "false"),
    KEY("width", COUNT, RC_REQUIRED),
    KEY("height", COUNT, RC_REQUIRED),
    KEY("tilewidth", RC_INTEGER(1, MAX_COORDINATE), RC_REQUIRED),
    KEY("tileheight", RC_INTEGER(1, MAX_COORDINATE), RC_REQUIRED),
    KEY("tilesets", RC_LIST_OF(&rc_tiled_tileset_type, 0, MAX_TILESETS), "[]"),
    KEY("layers", RC_LIST_OF(&LAYER, 0, MAX_LIST), RC_REQUIRED),
    {0},
};

const rc_type rc_tiled_map_type = {RC_KIND_RECORD, .name = "map", .fields = MAP_FIELDS};

bool rc_json_is_tiled_map(const rc_json *file)
{
    return rc_json_get(file->root, "layers") && rc_json_get(file->root, "tilewidth");
}
