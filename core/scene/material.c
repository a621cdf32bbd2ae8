#include "core/scene/material.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#define AMBIENT 0.1
#define DIFFUSE 0.9
#define SHININESS 32
#define AS_TEXT(number) #number
#define AS_JSON(number) AS_TEXT(number)

enum { MAX_ALIASES = 16 }; /* A name may stand for another name. */

static const char *const MODELS[] = {"blinn", "phong", NULL};
const char *const rc_filter_names[] = {"nearest", "bilinear", "trilinear", NULL};

static const rc_field FIELDS[] = {
    {"color", RC_COLOR, "\"#ffffff\"", "The base colour."},
    {"texture", RC_PATH, NULL, "A PNG, BMP, TGA or JPEG picture of any size. Replaces `color`."},
    RC_REGION_FIELD,
    {"filter", RC_WORD(rc_filter_names), "\"nearest\"",
     "`bilinear` blends the four nearest texels, and `trilinear` two mipmaps as well. Not for the HDL "
     "cores."},
    {"cutout", RC_FLAG, "false", "A texel whose alpha is below 128 is a hole, for shadows and mirrors too."},
    {"emission", RC_COLOR, "\"#000000\"", "A colour that is added unlit."},
    {"ambient", RC_NUMBER(0, RC_MAX_COEFFICIENT), AS_JSON(AMBIENT),
     "The share of the base colour that shows with no light."},
    {"diffuse", RC_NUMBER(0, RC_MAX_COEFFICIENT), AS_JSON(DIFFUSE),
     "The share that a light adds when it shines head-on."},
    {"specular", RC_NUMBER(0, RC_MAX_COEFFICIENT), "0", "The strength of highlights."},
    {"shininess", RC_NUMBER(0, RC_MAX_SHININESS), AS_JSON(SHININESS),
     "The exponent of highlights: higher is tighter."},
    {"model", RC_WORD(MODELS), "\"blinn\"", "Highlights by N.H (`blinn`) or R.V (`phong`)."},
    {"reflect", RC_NUMBER(0, 1), "0", "The share of the colour that is a mirror image."},
    {0},
};

const rc_type rc_material_type = {RC_KIND_EITHER, .item = RC_TEXT("a material's name or a colour"),
                                  .other = RC_RECORD("material", FIELDS)};

const char *rc_material_triangle_key(const rc_material *material)
{
    return material->emission                                                                    ? "emission"
           : material->alpha_cutoff > (material->texture || material->opacity_texture ? 0 : 255) ? "cutout"
           : material->texture && material->filter == RC_TRILINEAR ? "trilinear filter"
                                                                   : NULL;
}

void rc_material_drop_textures(rc_material *material, bool all)
{
    if (material->texture && (all || !material->texture->pixels))
        material->texture = NULL;
    if (material->opacity_texture && (all || !material->opacity_texture->pixels))
        material->opacity_texture = NULL;
    /* The factor is mostly white, and alone would light up the whole surface. */
    if (material->emission_texture && (all || !material->emission_texture->pixels)) {
        material->emission_texture = NULL;
        material->emission = 0;
    }
}

rc_color rc_color_from_reals(const double rgb[3], double factor)
{
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++)
        color |= (rc_color)RC_CLAMP(rgb[channel] * factor + 0.5, 0, 255) << 8 * channel;
    return color;
}

rc_material rc_material_plain(rc_color color)
{
    return (rc_material){.color = color, .ambient = AMBIENT, .diffuse = DIFFUSE, .shininess = SHININESS};
}

static rc_status check_cutout(rc_loader *loader, const rc_json *file, const cJSON *key,
                              const rc_image *texture, rc_error *err)
{
    rc_error warning;
    rc_error_set(&warning, "has no effect, as %s",
                 texture ? "no texel has an alpha below 128" : "there is no \"texture\"");
    rc_json_locate(&warning, file, key);
    if (texture)
        return rc_loader_expect_holes(loader, texture, true, warning.message, err);
    rc_warn(loader->warnings, "%s", warning.message);
    return RC_OK;
}

static rc_status read_object(rc_loader *loader, const rc_json *file, const cJSON *item, rc_material *out,
                             rc_error *err)
{
    *out = (rc_material){
        .color = rc_json_color(item, "color"),
        .ambient = rc_json_number(item, "ambient"),
        .diffuse = rc_json_number(item, "diffuse"),
        .specular = rc_json_number(item, "specular"),
        .shininess = rc_json_number(item, "shininess"),
        .reflect = rc_json_number(item, "reflect"),
        .model = (rc_light_model)rc_json_word(item, "model", MODELS),
        .filter = (rc_filter)rc_json_word(item, "filter", rc_filter_names),
        .alpha_cutoff = rc_json_flag(item, "cutout") ? RC_CUTOUT_ALPHA : RC_NO_HOLES,
        .emission = rc_json_color(item, "emission"),
    };
    const cJSON *texture = rc_json_get(item, "texture"), *region = rc_json_get(item, "region");
    if (region && !texture)
        return rc_bad_json(err, file, region, "is a part of a texture, and there is no \"texture\"");
    if (texture)
        RC_TRY(
            rc_loader_read_texture(loader, file, texture, region, out->alpha_cutoff > 0, &out->texture, err));
    return out->alpha_cutoff ? check_cutout(loader, file, rc_json_get(item, "cutout"), out->texture, err)
                             : RC_OK;
}

static rc_status unknown_name(const rc_json *file, const cJSON *item, rc_error *err)
{
    const char *name = item->valuestring;
    if (name[0] == '#')
        return rc_bad_json(err, file, item, "\"%.80s\" is not a colour; write it like \"#c04020\"", name);
    rc_suggestion nearest = {.typed = name};
    const cJSON *materials = rc_json_get(file->root, "materials"), *known;
    cJSON_ArrayForEach (known, materials)
        rc_suggestion_consider(&nearest, known->string);
    if (rc_suggestion_near(&nearest))
        return rc_bad_json(err, file, item, "no material is named \"%.80s\"; did you mean \"%.80s\"?", name,
                           rc_suggestion_near(&nearest));
    return rc_bad_json(err, file, item,
                       "no material is named \"%.80s\"; add it to \"materials\", or write a colour such as "
                       "\"#c04020\" or {\"texture\": \"brick.png\"}",
                       name);
}

rc_status rc_material_read(rc_loader *loader, const rc_json *file, const cJSON *item, rc_material *out,
                           rc_error *err)
{
    const cJSON *materials = rc_json_get(file->root, "materials"), *first = item;
    for (int aliases_left = MAX_ALIASES; cJSON_IsString(item); aliases_left--) {
        rc_color color;
        if (rc_color_parse(item->valuestring, &color)) {
            *out = rc_material_plain(color);
            return RC_OK;
        }
        const cJSON *named = rc_json_get(materials, item->valuestring);
        if (!named)
            return unknown_name(file, item, err);
        if (aliases_left == 0)
            return rc_bad_json(err, file, first,
                               "this name leads back to itself, or past the limit of %d names in a row",
                               MAX_ALIASES);
        item = named;
    }
    return read_object(loader, file, item, out, err);
}
