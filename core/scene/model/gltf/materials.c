#include "core/scene/model/gltf/materials.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/scene/model/gltf/buffers.h"
#include "core/scene/model/gltf/srgb.h"

#include <string.h>

/* OpenGL's numbers. */
enum { GL_NEAREST = 9728, GL_LINEAR = 9729, GL_CLAMP_TO_EDGE = 33071, GL_MIRRORED_REPEAT = 33648 };

typedef struct rc_gltf_image {
    bool requested[2]; /* without its alpha, and with it */
    const rc_image *texture[2];
} image;

static double number_or(const cJSON *object, const char *key, double otherwise)
{
    return rc_json_get(object, key) ? rc_json_number(object, key) : otherwise;
}

static rc_status request_image(rc_gltf *gltf, const cJSON *index, bool alpha, const rc_image **out)
{
    const cJSON *item = rc_gltf_item(gltf, RC_GLTF_IMAGES, index);
    const char *path = gltf->paths[RC_GLTF_IMAGES][index->valueint];
    rc_texture_reference reference = {.alpha = alpha};
    RC_TRY(rc_arena_printf(gltf->scratch, &reference.path, gltf->err, "%s: images[%d]: ", gltf->json.path,
                           index->valueint));
    if (!path) {
        RC_TRY(rc_gltf_embedded_image(gltf, item, &reference.embedded));
        RC_TRY(rc_gltf_count_bytes(gltf, item, reference.embedded.size));
        RC_TRY(rc_arena_printf(gltf->loader->arena, &path, gltf->err, "%s", gltf->json.path));
    }
    return rc_loader_texture(gltf->loader, path, reference, out, gltf->err);
}

static const cJSON *texture_of(const rc_gltf *gltf, const cJSON *info)
{
    return rc_gltf_item(gltf, RC_GLTF_TEXTURES, rc_json_get(info, "index"));
}

/* *out is NULL if `info` is, or if the image cannot be read. */
static rc_status read_texture(rc_gltf_materials *materials, const cJSON *info, bool alpha,
                              const rc_image **out)
{
    const cJSON *source = rc_json_get(texture_of(materials->gltf, info), "source");
    *out = NULL;
    if (!source)
        return info ? rc_gltf_leave_out(materials->gltf, "textures that have no PNG or JPEG source") : RC_OK;
    image *known = &materials->images[source->valueint];
    if (!known->requested[alpha])
        RC_TRY(request_image(materials->gltf, source, alpha, &known->texture[alpha]));
    known->requested[alpha] = true;
    *out = known->texture[alpha];
    return RC_OK;
}

/* Pixel art asks for NEAREST when magnified, whatever it says of minifying. */
static void read_sampler(const rc_gltf *gltf, const cJSON *info, rc_material *material)
{
    const cJSON *sampler =
        rc_gltf_item(gltf, RC_GLTF_SAMPLERS, rc_json_get(texture_of(gltf, info), "sampler"));
    const double minified = number_or(sampler, "minFilter", 0);
    material->filter = number_or(sampler, "magFilter", minified) == GL_NEAREST ? RC_NEAREST
                       : minified == GL_NEAREST || minified == GL_LINEAR       ? RC_BILINEAR
                                                                               : RC_TRILINEAR;
    for (int axis = 0; axis < 2; axis++) {
        const double wrap = number_or(sampler, axis ? "wrapT" : "wrapS", 0);
        material->wrap[axis] = wrap == GL_CLAMP_TO_EDGE     ? RC_CLAMP_TO_EDGE
                               : wrap == GL_MIRRORED_REPEAT ? RC_MIRRORED_REPEAT
                                                            : RC_REPEAT;
    }
}

/* KHR_texture_transform scales, rotates and then offsets. glTF's v grows downward, and ours upward. */
static rc_gltf_mapping mapping_of(const cJSON *info)
{
    const cJSON *transform = rc_gltf_extension(info, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    rc_json_numbers(rc_json_get(transform, "offset"), 2, offset);
    rc_json_numbers(rc_json_get(transform, "scale"), 2, scale);
    const double degrees = number_or(transform, "rotation", 0) * (180 / M_PI);
    const double cosine = rc_cos_degrees(degrees), sine = rc_sin_degrees(degrees);
    return (rc_gltf_mapping){(int)number_or(transform, "texCoord", number_or(info, "texCoord", 0)),
                             {scale[0] * cosine, scale[0] * sine},
                             {scale[1] * sine, -scale[1] * cosine},
                             {offset[0], 1 - offset[1]}};
}

static bool same_uv(rc_uv a, rc_uv b)
{
    return a.u == b.u && a.v == b.v;
}

static bool same_mapping(rc_gltf_mapping a, rc_gltf_mapping b)
{
    return a.set == b.set && same_uv(a.along_u, b.along_u) && same_uv(a.along_v, b.along_v) &&
           same_uv(a.origin, b.origin);
}

/* We cannot blend, so BLEND is a mask on the texture's alpha alone, which keeps tinted glass in view. */
static rc_status read_alpha(rc_gltf *gltf, const cJSON *item, double factor, bool textured,
                            rc_gltf_material *out)
{
    const char *mode = rc_json_text(item, "alphaMode");
    const bool blend = strcasecmp(mode, "BLEND") == 0;
    out->uses_alpha = strcasecmp(mode, "OPAQUE") != 0;
    const double cutoff = blend ? 0.5 : rc_json_number(item, "alphaCutoff");
    const double alpha = blend ? factor > 0 : RC_CLAMP(factor, 0, 1);
    if (out->uses_alpha && cutoff > 0)
        out->instance.material.alpha_cutoff = alpha < cutoff ? RC_ALL_HOLES
                                              : textured     ? (int)ceil(cutoff / alpha * 255)
                                                             : RC_NO_HOLES;
    return blend && alpha > 0 && (textured || factor < 1) ? rc_gltf_leave_out(gltf, "alpha blending") : RC_OK;
}

static rc_status read_emission(rc_gltf_materials *materials, const cJSON *item, rc_gltf_material *out)
{
    rc_material *material = &out->instance.material;
    const cJSON *info = rc_json_get(item, "emissiveTexture");
    rc_vec3 factor = {0};
    rc_json_numbers(rc_json_get(item, "emissiveFactor"), 3, factor.axis);
    const rc_color emission = rc_srgb_of_linear(
        rc_vec_scale(factor, number_or(rc_gltf_extension(item, "KHR_materials_emissive_strength"),
                                       "emissiveStrength", 1)));
    if (!emission || !info) {
        material->emission = emission;
        return RC_OK;
    }
    if (!material->texture) {
        out->mapping = mapping_of(info);
        read_sampler(materials->gltf, info, material);
    } else if (!same_mapping(out->mapping, mapping_of(info))) {
        return rc_gltf_leave_out(materials->gltf,
                                 "emissive textures with other coordinates than the base colour's");
    }
    RC_TRY(read_texture(materials, info, false, &material->emission_texture));
    material->emission = material->emission_texture ? emission : 0;
    return RC_OK;
}

/* Where a material has both, the base colour suits us better, as a metal's diffuse colour is black. */
static const cJSON *specular_glossiness_of(const cJSON *item)
{
    const cJSON *metallic = rc_json_get(item, "pbrMetallicRoughness");
    const bool has_base =
        rc_json_get(metallic, "baseColorFactor") || rc_json_get(metallic, "baseColorTexture");
    const cJSON *glossy = rc_gltf_extension(item, "KHR_materials_pbrSpecularGlossiness");
    const bool loses_texture =
        rc_json_get(glossy, "diffuseTexture") && !rc_json_get(metallic, "baseColorTexture");
    return has_base && !loses_texture ? NULL : glossy;
}

static rc_status note_lighting(rc_gltf *gltf, const cJSON *item)
{
    const cJSON *metallic = rc_json_get(item, "pbrMetallicRoughness");
    if (rc_json_get(item, "normalTexture"))
        RC_TRY(rc_gltf_leave_out(gltf, "normal maps"));
    if (rc_json_get(item, "occlusionTexture"))
        RC_TRY(rc_gltf_leave_out(gltf, "occlusion maps"));
    if (rc_json_get(metallic, "metallicRoughnessTexture") || number_or(metallic, "metallicFactor", 0) > 0)
        RC_TRY(rc_gltf_leave_out(gltf, "metallic and roughness"));
    if (specular_glossiness_of(item))
        RC_TRY(rc_gltf_leave_out(gltf, "specular and glossiness"));
    return RC_OK;
}

/* `item` may be NULL. */
static rc_status read_material(rc_gltf_materials *materials, const cJSON *item, rc_gltf_material *out)
{
    rc_gltf *gltf = materials->gltf;
    const cJSON *glossy = specular_glossiness_of(item);
    const cJSON *base = glossy ? glossy : rc_json_get(item, "pbrMetallicRoughness");
    const cJSON *info = rc_json_get(base, glossy ? "diffuseTexture" : "baseColorTexture");
    double rgba[4] = {1, 1, 1, 1};
    rc_json_numbers(rc_json_get(base, glossy ? "diffuseFactor" : "baseColorFactor"), 4, rgba);
    out->factor = rc_vec(rgba[0], rgba[1], rgba[2]);
    out->mapping = mapping_of(info);
    rc_material *material = &out->instance.material;
    *material = rc_material_plain(rc_srgb_of_linear(out->factor));
    if (!item)
        return RC_OK;
    out->instance.cull = !rc_json_flag(item, "doubleSided");
    RC_TRY(read_alpha(gltf, item, rgba[3], info, out));
    RC_TRY(read_texture(materials, info, material->alpha_cutoff != RC_NO_HOLES, &material->texture));
    if (material->texture)
        read_sampler(gltf, info, material);
    if (rc_gltf_extension(item, "KHR_materials_unlit")) {
        material->ambient = 1;
        material->diffuse = 0;
        return RC_OK;
    }
    RC_TRY(read_emission(materials, item, out));
    return note_lighting(gltf, item);
}

rc_status rc_gltf_material_of(rc_gltf_materials *materials, const cJSON *index, rc_gltf_material **out)
{
    rc_gltf *gltf = materials->gltf;
    if (!materials->read) {
        RC_NEW(gltf->scratch, materials->read, gltf->lists[RC_GLTF_MATERIALS].count + 1, gltf->err);
        RC_NEW(gltf->scratch, materials->images, gltf->lists[RC_GLTF_IMAGES].count, gltf->err);
    }
    rc_gltf_material **material = &materials->read[index ? index->valueint + 1 : 0];
    if (!*material) {
        RC_NEW(gltf->scratch, *material, 1, gltf->err);
        RC_TRY(read_material(materials, rc_gltf_item(gltf, RC_GLTF_MATERIALS, index), *material));
    }
    *out = *material;
    return RC_OK;
}

rc_status rc_gltf_material_instance(rc_arena *arena, rc_gltf_material *material, bool textured, bool colored,
                                    rc_mesh *mesh, uint32_t *out, rc_error *err)
{
    uint32_t *variant = &material->variants[textured][colored];
    if (!*variant) {
        rc_material_instance instance = material->instance;
        rc_material *own = &instance.material;
        if (!textured)
            rc_material_drop_textures(own, true);
        if (!own->texture && own->alpha_cutoff != RC_ALL_HOLES)
            own->alpha_cutoff = RC_NO_HOLES;
        own->tinted = own->texture && !colored && own->color != RC_WHITE;
        instance.vertex_colors = colored;
        RC_PUSH(arena, mesh->material_instances, instance, err);
        *variant = (uint32_t)mesh->material_instances.count;
    }
    *out = *variant - 1;
    return RC_OK;
}
