#include "core/scene/loader.h"

#include "core/base/path.h"
#include "core/image/decode.h"

#include <string.h>

rc_status rc_loader_note(rc_loader *loader, const char *path, rc_error *err)
{
    RC_PUSH(loader->arena, loader->inputs, (rc_input){.path = path}, err);
    return RC_OK;
}

rc_status rc_loader_resolve(rc_loader *loader, const char *naming, const char *named, const char **out,
                            rc_error *err)
{
    RC_TRY(rc_path_resolve(loader->arena, naming, named, out, err));
    return rc_loader_note(loader, *out, err);
}

rc_status rc_loader_texture(rc_loader *loader, const char *path, const rc_image **out, rc_error *err)
{
    for (size_t i = 0; i < loader->inputs.count; i++) {
        const rc_input *input = &loader->inputs.items[i];
        if (input->texture && strcmp(input->path, path) == 0) {
            *out = input->texture;
            return RC_OK;
        }
    }
    rc_image *texture;
    RC_NEW(loader->arena, texture, 1, err);
    RC_TRY(rc_texture_read(loader->arena, path, texture, err));
    RC_PUSH(loader->arena, loader->inputs, ((rc_input){path, texture}), err);
    *out = texture;
    return RC_OK;
}
