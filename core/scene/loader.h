/* What reading one scene shares among its files. */
#ifndef RC_SCENE_LOADER_H
#define RC_SCENE_LOADER_H

#include "core/base/input_files.h"
#include "core/json/json.h"

typedef struct rc_input {
    const char *path;
    const rc_image *texture; /* if it is one */
} rc_input;

/* Where a texture is named: by `item` of a JSON file, or at `at` in an MTL file's `text`. */
typedef struct rc_naming {
    const char *path;
    const rc_json *file;
    const cJSON *item;
    const char *text, *at;
} rc_naming;

typedef struct rc_loader {
    rc_arena *arena;
    const rc_warnings *warnings;
    rc_input_files *files;
    RC_LIST(rc_input) inputs;
    RC_LIST(struct rc_wanted_texture) textures;
    int64_t texels;
} rc_loader;

/* Records that the scene depends on a file. */
rc_status rc_loader_note(rc_loader *loader, const char *path, rc_error *err);
/* Resolves a path as written in the file `naming`, and records it. */
rc_status rc_loader_resolve(rc_loader *loader, const char *naming, const char *named, const char **out,
                            rc_error *err);
/* Promises a texture, once however many materials name it. Its pixels wait for rc_loader_finish(), so that a
 * scene with too many is refused before any takes memory. One that an MTL file names may be unreadable, which
 * is a warning: *out is then NULL, or stays without pixels. */
rc_status rc_loader_texture(rc_loader *loader, const char *path, rc_naming naming, const rc_image **out,
                            rc_error *err);
rc_status rc_loader_finish(rc_loader *loader, rc_error *err);

#endif
