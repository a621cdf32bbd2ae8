/* What reading one scene shares among its files. */
#ifndef RC_SCENE_LOADER_H
#define RC_SCENE_LOADER_H

#include "core/image/image.h"

typedef struct rc_input {
    const char *path;
    const rc_image *texture; /* if it is one */
} rc_input;

typedef struct rc_loader {
    rc_arena *arena;
    const rc_warnings *warnings;
    RC_LIST(rc_input) inputs;
} rc_loader;

/* Records that the scene depends on a file. */
rc_status rc_loader_note(rc_loader *loader, const char *path, rc_error *err);
/* Resolves a path as written in the file `naming`, and records it. */
rc_status rc_loader_resolve(rc_loader *loader, const char *naming, const char *named, const char **out,
                            rc_error *err);
/* Reads a texture, once however many materials name it. */
rc_status rc_loader_texture(rc_loader *loader, const char *path, const rc_image **out, rc_error *err);

#endif
