/* The state that the readers of one scene's files share: the list of inputs, the texture cache, and the
 * tracks of what moves. */
#ifndef RC_SCENE_LOADER_H
#define RC_SCENE_LOADER_H

#include "core/base/file.h"
#include "core/base/input_files.h"
#include "core/json/json.h"
#include "core/scene/texture_region.h"
#include "core/scene/track.h"

typedef struct rc_input {
    const char *path;
    const rc_image *texture; /* NULL unless the file is a texture */
} rc_input;

/* Where a texture is named: by `item` of a JSON file, or at `at` in an MTL file's `text`. With neither,
 * `path` is the place in a model, as a message starts with it. */
typedef struct rc_texture_reference {
    const char *path;
    const rc_json *file;
    const cJSON *item;
    const char *text, *at;
    rc_bytes embedded; /* the picture's file, if it lies within the model's */
    bool alpha;        /* is kept, if the file has it */
    bool at_once;      /* its pixels are needed to read the scene */
} rc_texture_reference;

/* One request for a texture. */
typedef struct rc_texture_use {
    int input; /* an index into the inputs */
    rc_texture_region region;
} rc_texture_use;

typedef RC_LIST(rc_texture_use) rc_texture_uses;
typedef RC_LIST(rc_track) rc_tracks;

typedef struct rc_loader {
    rc_arena *arena;
    const rc_warnings *warnings;
    rc_input_files *files;
    RC_LIST(rc_input) inputs;
    RC_LIST(struct rc_texture_request) textures;
    RC_LIST(struct rc_region_request) regions;
    RC_LIST(struct rc_hole_check) hole_checks;
    rc_texture_uses texture_uses;
    int64_t texels;
    rc_tracks tracks; /* those with `keyframes` */
    int frames;       /* up to the last of their keyframes */
} rc_loader;

/* Records that the scene depends on a file. */
rc_status rc_loader_add_input(rc_loader *loader, const char *path, rc_error *err);
/* Resolves a path as written in the file `referrer`, and records it. */
rc_status rc_loader_resolve(rc_loader *loader, const char *referrer, const char *named, const char **out,
                            rc_error *err);
/* Requests a texture, which is loaded once however many materials name it. *out has no pixels until
 * rc_loader_decode_textures(), so that a scene with too many is refused before they take memory. An
 * unreadable texture that only models name is a warning: *out is then NULL, or stays without pixels. */
rc_status rc_loader_texture(rc_loader *loader, const char *path, rc_texture_reference reference,
                            const rc_image **out, rc_error *err);
/* The same for a region, which is also copied once. A region that does not fit is reported at `place`, an
 * item of the reference's file. */
rc_status rc_loader_texture_region(rc_loader *loader, const char *path, rc_texture_reference reference,
                                   rc_texture_region region, const cJSON *place, const rc_image **out,
                                   rc_error *err);
/* One of the two, for the values of a `texture` and a `region`, which may be NULL. */
rc_status rc_loader_read_texture(rc_loader *loader, const rc_json *file, const cJSON *texture,
                                 const cJSON *region, bool alpha, const rc_image **out, rc_error *err);
/* Replaces *texture, which is NULL or one of these, by a copy with the flips of texture_region.h. */
rc_status rc_loader_flip_texture(rc_loader *loader, const rc_json *file, const cJSON *place, int flips,
                                 const rc_image **texture, rc_error *err);
/* Once the texture is decoded, gives the warning unless it has holes just if they are `expected`. */
rc_status rc_loader_expect_holes(rc_loader *loader, const rc_image *texture, bool expected,
                                 const char *warning, rc_error *err);
/* Counts the texels of a texture that is about to be made towards the scene's limit. */
rc_status rc_loader_count_texels(rc_loader *loader, int64_t count, rc_error *err);
rc_status rc_loader_decode_textures(rc_loader *loader, rc_error *err);

#endif
