#include "core/scene/loader.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/image/holes.h"
#include "core/imageio/read.h"

#include <string.h>

enum { MAX_TEXTURES = 4096, MAX_REGIONS = 4096, MAX_TEXELS = 1 << 29 };

typedef struct rc_texture_request {
    const char *path;
    rc_image *image;
    size_t input;                   /* its index in the loader's inputs */
    rc_texture_reference reference; /* for an MTL file, `path` includes the line and column */
    rc_checksum content;            /* of an embedded one */
    bool failed;
} texture_request;

typedef struct rc_region_request {
    const rc_image *texture;
    rc_texture_region region;
    rc_image *image;
    rc_json file;
    const cJSON *place;
} region_request;

typedef struct rc_hole_check {
    const rc_image *texture;
    bool expected;
    const char *warning;
} hole_check;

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
    const rc_texture_reference *reference = &request->reference;
    const rc_status status =
        reference->embedded.data
            ? rc_texture_decode(loader->arena, reference->embedded, reference->alpha, &image, err)
            : rc_texture_read(loader->arena, request->path, reference->alpha, &image, err);
    if (status == RC_OK) {
        *request->image = image;
        loader->inputs.items[request->input].texture = request->image;
        return RC_OK;
    }
    request->failed = true;
    if (locate_error(reference, status, err) != RC_BAD_INPUT || reference->file)
        return status;
    rc_warn(loader->warnings, "%s; the material's %s is used instead", err->message,
            reference->text ? "Kd" : "colour");
    return RC_OK;
}

rc_status rc_loader_count_texels(rc_loader *loader, int64_t count, rc_error *err)
{
    loader->texels += count;
    if (loader->texels > MAX_TEXELS)
        return rc_bad_input(err, "takes the scene's textures past the limit of %d pixels; scale them down",
                            MAX_TEXELS);
    return RC_OK;
}

/* A model's files are freed before its textures are decoded. */
static rc_status copy_from_model(rc_arena *arena, rc_texture_reference *reference, rc_error *err)
{
    if (reference->embedded.data) {
        uint8_t *copy;
        RC_NEW(arena, copy, reference->embedded.size, err);
        reference->embedded.data = memcpy(copy, reference->embedded.data, reference->embedded.size);
    }
    if (!reference->text)
        return rc_arena_printf(arena, &reference->path, err, "%s", reference->path);
    const rc_text location = rc_source_location(reference->path, reference->text, reference->at);
    return rc_arena_printf(arena, &reference->path, err, "%s", location.text);
}

static rc_status add_texture(rc_loader *loader, const char *path, rc_texture_reference reference,
                             rc_checksum content, rc_error *err)
{
    if (!reference.file)
        RC_TRY(copy_from_model(loader->arena, &reference, err));
    if (loader->textures.count == MAX_TEXTURES)
        return locate_error(&reference,
                            rc_bad_input(err, "takes the scene past the limit of %d textures", MAX_TEXTURES),
                            err);
    texture_request request = {path, .input = loader->inputs.count, .reference = reference,
                               .content = content};
    RC_NEW(loader->arena, request.image, 1, err);
    RC_TRY(rc_loader_add_input(loader, path, err));
    const int64_t texels_in_header =
        reference.embedded.data ? rc_texture_peek_in_memory(reference.embedded) : rc_texture_peek(path);
    if (!texels_in_header)
        RC_TRY(decode_texture(loader, &request, err));
    const int64_t texels = texels_in_header + (int64_t)request.image->width * request.image->height;
    if (rc_loader_count_texels(loader, texels, err) != RC_OK)
        return locate_error(&reference, RC_BAD_INPUT, err);
    RC_PUSH(loader->arena, loader->textures, request, err);
    return RC_OK;
}

rc_status rc_loader_texture(rc_loader *loader, const char *path, rc_texture_reference reference,
                            const rc_image **out, rc_error *err)
{
    rc_checksum content = {0};
    if (reference.embedded.data)
        rc_checksum_add(&content, reference.embedded.data, reference.embedded.size);
    size_t index = 0;
    while (index < loader->textures.count &&
           (loader->textures.items[index].reference.alpha != reference.alpha ||
            memcmp(&loader->textures.items[index].content, &content, sizeof content) != 0 ||
            strcmp(loader->textures.items[index].path, path) != 0))
        index++;
    if (index == loader->textures.count)
        RC_TRY(add_texture(loader, path, reference, content, err));
    texture_request *request = &loader->textures.items[index];
    if (reference.file &&
        !request->reference.file) { /* The scene itself names it, so a failure is now an error. */
        request->reference = reference;
        request->failed = false;
    }
    if (reference.at_once && !request->image->pixels)
        RC_TRY(decode_texture(loader, request, err));
    *out = request->failed ? NULL : request->image;
    RC_PUSH(loader->arena, loader->texture_uses, (rc_texture_use){.input = (int)request->input}, err);
    return RC_OK;
}

static rc_status add_region(rc_loader *loader, region_request request, const rc_image **out, rc_error *err)
{
    for (size_t i = 0; i < loader->regions.count; i++) {
        const region_request *earlier = &loader->regions.items[i];
        *out = earlier->image;
        if (earlier->texture == request.texture &&
            memcmp(&earlier->region, &request.region, sizeof request.region) == 0)
            return RC_OK;
    }
    if (loader->regions.count == MAX_REGIONS)
        return rc_bad_json(err, &request.file, request.place, "takes the scene past the limit of %d regions",
                           MAX_REGIONS);
    RC_NEW(loader->arena, request.image, 1, err);
    RC_PUSH(loader->arena, loader->regions, request, err);
    *out = request.image;
    return RC_OK;
}

rc_status rc_loader_texture_region(rc_loader *loader, const char *path, rc_texture_reference reference,
                                   rc_texture_region region, const cJSON *place, const rc_image **out,
                                   rc_error *err)
{
    region_request request = {.region = region, .file = *reference.file, .place = place};
    RC_TRY(rc_loader_texture(loader, path, reference, &request.texture, err));
    loader->texture_uses.items[loader->texture_uses.count - 1].region = region;
    return add_region(loader, request, out, err);
}

rc_status rc_loader_flip_texture(rc_loader *loader, const rc_json *file, const cJSON *place, int flips,
                                 const rc_image **texture, rc_error *err)
{
    if (!*texture || !flips)
        return RC_OK;
    region_request request = {.texture = *texture, .file = *file, .place = place};
    for (size_t i = 0; i < loader->regions.count; i++)
        if (loader->regions.items[i].image == *texture)
            request = loader->regions.items[i];
    request.region.flips = flips;
    return add_region(loader, request, texture, err);
}

rc_status rc_loader_read_texture(rc_loader *loader, const rc_json *file, const cJSON *texture,
                                 const cJSON *region, bool alpha, const rc_image **out, rc_error *err)
{
    const rc_texture_reference reference = {.file = file, .item = texture, .alpha = alpha};
    const char *path;
    RC_TRY(rc_path_resolve(loader->arena, file->path, texture->valuestring, &path, err));
    if (!region)
        return rc_loader_texture(loader, path, reference, out, err);
    int box[4];
    rc_json_ints(region, 4, box);
    if (box[2] == 0 || box[3] == 0)
        return rc_bad_json(err, file, region, "is empty; write x, y, width and height");
    return rc_loader_texture_region(loader, path, reference,
                                    (rc_texture_region){box[0], box[1], box[2], box[3], 0}, region, out, err);
}

rc_status rc_loader_expect_holes(rc_loader *loader, const rc_image *texture, bool expected,
                                 const char *warning, rc_error *err)
{
    /* Each texture is searched once, however many materials share it. */
    for (size_t i = 0; i < loader->hole_checks.count; i++)
        if (loader->hole_checks.items[i].texture == texture &&
            loader->hole_checks.items[i].expected == expected)
            return RC_OK;
    hole_check check = {texture, expected, NULL};
    RC_TRY(rc_arena_printf(loader->arena, &check.warning, err, "%s", warning));
    RC_PUSH(loader->arena, loader->hole_checks, check, err);
    return RC_OK;
}

static rc_status count_region(rc_loader *loader, region_request *request, rc_error *err)
{
    RC_TRY(rc_texture_region_fit(request->texture, &request->region, err));
    return rc_loader_count_texels(loader, (int64_t)request->region.width * request->region.height, err);
}

rc_status rc_loader_decode_textures(rc_loader *loader, rc_error *err)
{
    for (size_t i = 0; i < loader->textures.count; i++)
        if (!loader->textures.items[i].failed && !loader->textures.items[i].image->pixels)
            RC_TRY(decode_texture(loader, &loader->textures.items[i], err));
    region_request *regions = loader->regions.items;
    for (size_t i = 0; i < loader->regions.count; i++)
        RC_TRY_AT(&regions[i].file, regions[i].place, err, count_region(loader, &regions[i], err));
    for (size_t i = 0; i < loader->regions.count; i++)
        RC_TRY(rc_texture_region_copy(loader->arena, regions[i].texture, regions[i].region, regions[i].image,
                                      err));
    for (size_t i = 0; i < loader->hole_checks.count; i++) {
        const hole_check *check = &loader->hole_checks.items[i];
        if (rc_has_alpha_below(check->texture, RC_CUTOUT_ALPHA) != check->expected)
            rc_warn(loader->warnings, "%s", check->warning);
    }
    return RC_OK;
}
