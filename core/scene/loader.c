#include "core/scene/loader.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/imageio/read.h"

#include <string.h>

enum { MAX_TEXTURES = 4096, MAX_TEXELS = 1 << 29 };

typedef struct rc_wanted_texture {
    const char *path;
    rc_image *image;
    size_t input;     /* its index there */
    rc_naming naming; /* with no `file`, its `path` has the line and column too */
    bool failed;
} wanted_texture;

rc_status rc_loader_note(rc_loader *loader, const char *path, rc_error *err)
{
    RC_PUSH(loader->arena, loader->inputs, (rc_input){.path = path}, err);
    return rc_input_files_add(loader->files, path, err);
}

rc_status rc_loader_resolve(rc_loader *loader, const char *naming, const char *named, const char **out,
                            rc_error *err)
{
    RC_TRY(rc_path_resolve(loader->arena, naming, named, out, err));
    return rc_loader_note(loader, *out, err);
}

static rc_status blame(const rc_naming *naming, rc_status status, rc_error *err)
{
    if (naming->file)
        rc_json_locate(err, naming->file, naming->item);
    else
        rc_error_prepend(err, "%s", naming->path);
    return status;
}

static rc_status read_pixels(rc_loader *loader, wanted_texture *wanted, rc_error *err)
{
    rc_image image;
    const rc_status status = rc_texture_read(loader->arena, wanted->path, &image, err);
    if (status == RC_OK) {
        *wanted->image = image;
        loader->inputs.items[wanted->input].texture = wanted->image;
        return RC_OK;
    }
    wanted->failed = true;
    if (blame(&wanted->naming, status, err) != RC_BAD_INPUT || wanted->naming.file)
        return status;
    rc_warn(loader->warnings, "%s; the material's Kd is used instead", err->message);
    return RC_OK;
}

static rc_status add_texture(rc_loader *loader, const char *path, rc_naming naming, rc_error *err)
{
    if (!naming.file) { /* The MTL file's text does not last. */
        const rc_text location = rc_source_location(naming.path, naming.text, naming.at);
        RC_TRY(rc_arena_printf(loader->arena, &naming.path, err, "%s", location.text));
    }
    if (loader->textures.count == MAX_TEXTURES)
        return blame(&naming,
                     rc_bad_input(err, "takes the scene past the limit of %d textures", MAX_TEXTURES), err);
    wanted_texture wanted = {path, .input = loader->inputs.count, .naming = naming};
    RC_NEW(loader->arena, wanted.image, 1, err);
    RC_TRY(rc_loader_note(loader, path, err));
    const int64_t claimed = rc_texture_peek(path);
    if (!claimed)
        RC_TRY(read_pixels(loader, &wanted, err));
    loader->texels += claimed + (int64_t)wanted.image->width * wanted.image->height;
    if (loader->texels > MAX_TEXELS)
        return blame(&naming,
                     rc_bad_input(err,
                                  "takes the scene's textures past the limit of %d pixels; scale them down",
                                  MAX_TEXELS),
                     err);
    RC_PUSH(loader->arena, loader->textures, wanted, err);
    return RC_OK;
}

rc_status rc_loader_texture(rc_loader *loader, const char *path, rc_naming naming, const rc_image **out,
                            rc_error *err)
{
    size_t index = 0;
    while (index < loader->textures.count && strcmp(loader->textures.items[index].path, path) != 0)
        index++;
    if (index == loader->textures.count)
        RC_TRY(add_texture(loader, path, naming, err));
    wanted_texture *wanted = &loader->textures.items[index];
    if (naming.file && !wanted->naming.file) { /* Now the scene cannot do without it. */
        wanted->naming = naming;
        wanted->failed = false;
    }
    *out = wanted->failed ? NULL : wanted->image;
    return RC_OK;
}

rc_status rc_loader_finish(rc_loader *loader, rc_error *err)
{
    for (size_t i = 0; i < loader->textures.count; i++)
        if (!loader->textures.items[i].failed && !loader->textures.items[i].image->pixels)
            RC_TRY(read_pixels(loader, &loader->textures.items[i], err));
    return RC_OK;
}
