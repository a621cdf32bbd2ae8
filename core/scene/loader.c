#include "core/scene/loader.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/imageio/read.h"

#include <string.h>

enum { MAX_TEXTURES = 4096, MAX_TEXELS = 1 << 29 };

typedef struct rc_texture_request {
    const char *path;
    rc_image *image;
    size_t input;                   /* its index in the loader's inputs */
    rc_texture_reference reference; /* for an MTL file, `path` includes the line and column */
    bool failed;
} texture_request;

rc_status rc_loader_add_input(rc_loader *loader, const char *path, rc_error *err)
{
    RC_PUSH(loader->arena, loader->inputs, (rc_input){.path = path}, err);
    return rc_input_files_add(loader->files, path, err);
}

rc_status rc_loader_resolve(rc_loader *loader, const char *referrer, const char *named, const char **out,
                            rc_error *err)
{
    RC_TRY(rc_path_resolve(loader->arena, referrer, named, out, err));
    return rc_loader_add_input(loader, *out, err);
}

static rc_status locate_error(const rc_texture_reference *reference, rc_status status, rc_error *err)
{
    if (reference->file)
        rc_json_locate(err, reference->file, reference->item);
    else
        rc_error_prepend(err, "%s", reference->path);
    return status;
}

static rc_status decode_texture(rc_loader *loader, texture_request *request, rc_error *err)
{
    rc_image image;
    const rc_status status = rc_texture_read(loader->arena, request->path, &image, err);
    if (status == RC_OK) {
        *request->image = image;
        loader->inputs.items[request->input].texture = request->image;
        return RC_OK;
    }
    request->failed = true;
    if (locate_error(&request->reference, status, err) != RC_BAD_INPUT || request->reference.file)
        return status;
    rc_warn(loader->warnings, "%s; the material's Kd is used instead", err->message);
    return RC_OK;
}

static rc_status add_texture(rc_loader *loader, const char *path, rc_texture_reference reference,
                             rc_error *err)
{
    if (!reference.file) { /* The MTL file's text is freed before the texture is decoded. */
        const rc_text location = rc_source_location(reference.path, reference.text, reference.at);
        RC_TRY(rc_arena_printf(loader->arena, &reference.path, err, "%s", location.text));
    }
    if (loader->textures.count == MAX_TEXTURES)
        return locate_error(&reference,
                            rc_bad_input(err, "takes the scene past the limit of %d textures", MAX_TEXTURES),
                            err);
    texture_request request = {path, .input = loader->inputs.count, .reference = reference};
    RC_NEW(loader->arena, request.image, 1, err);
    RC_TRY(rc_loader_add_input(loader, path, err));
    const int64_t texels_in_header = rc_texture_peek(path);
    if (!texels_in_header)
        RC_TRY(decode_texture(loader, &request, err));
    loader->texels += texels_in_header + (int64_t)request.image->width * request.image->height;
    if (loader->texels > MAX_TEXELS)
        return locate_error(
            &reference,
            rc_bad_input(err, "takes the scene's textures past the limit of %d pixels; scale them down",
                         MAX_TEXELS),
            err);
    RC_PUSH(loader->arena, loader->textures, request, err);
    return RC_OK;
}

rc_status rc_loader_texture(rc_loader *loader, const char *path, rc_texture_reference reference,
                            const rc_image **out, rc_error *err)
{
    size_t index = 0;
    while (index < loader->textures.count && strcmp(loader->textures.items[index].path, path) != 0)
        index++;
    if (index == loader->textures.count)
        RC_TRY(add_texture(loader, path, reference, err));
    texture_request *request = &loader->textures.items[index];
    if (reference.file &&
        !request->reference.file) { /* The scene itself names it, so a failure is now an error. */
        request->reference = reference;
        request->failed = false;
    }
    *out = request->failed ? NULL : request->image;
    return RC_OK;
}

rc_status rc_loader_decode_textures(rc_loader *loader, rc_error *err)
{
    for (size_t i = 0; i < loader->textures.count; i++)
        if (!loader->textures.items[i].failed && !loader->textures.items[i].image->pixels)
            RC_TRY(decode_texture(loader, &loader->textures.items[i], err));
    return RC_OK;
}
