/* Materials: a base colour or a texture, and the coefficients of Blinn-Phong or Phong shading. */
#ifndef RC_SCENE_MATERIAL_H
#define RC_SCENE_MATERIAL_H

#include "core/image/texture_sampler.h"
#include "core/json/json.h"
#include "core/scene/loader.h"

enum { RC_MAX_COEFFICIENT = 4, RC_MAX_SHININESS = 10000 };
#define RC_WHITE RC_RGB(255, 255, 255)

typedef enum rc_light_model { RC_BLINN, RC_PHONG } rc_light_model;

/* The textures share their coordinates, filter and wrap modes. */
typedef struct rc_material {
    rc_color color;
    const rc_image *texture; /* replaces `color` */
    bool tinted;             /* `color` multiplies the texture and the vertex colours instead */
    /* A texel whose alpha is below this is a hole. The alpha is that of `opacity_texture`, or its grey if it
     * is opaque throughout; with none, that of `texture`. RC_ALL_HOLES needs neither. */
    int alpha_cutoff;
    const rc_image *opacity_texture;
    rc_color emission;                /* is added unlit */
    const rc_image *emission_texture; /* multiplies `emission` */
    double ambient, diffuse, specular, shininess, reflect;
    rc_light_model model;
    rc_filter filter;
    rc_wrap wrap[2]; /* along u and v */
} rc_material;

extern const rc_type rc_material_type;
extern const char *const rc_filter_names[];

static inline bool rc_material_is_filtered(const rc_material *material)
{
    return material->texture && material->filter != RC_NEAREST;
}

static inline bool rc_material_has_textures(const rc_material *material)
{
    return material->texture || material->opacity_texture || material->emission_texture;
}

/* The first of its keys that only `trace` and `raster` draw, whether lit or not; or NULL. */
const char *rc_material_triangle_key(const rc_material *material);
/* Drops all of its textures, or only those that could not be read. */
void rc_material_drop_textures(rc_material *material, bool all);
/* Each channel times `factor`, rounded and clamped. */
rc_color rc_color_from_reals(const double rgb[3], double factor);
/* A colour with every other key at its default. */
rc_material rc_material_plain(rc_color color);
/* Reads a name from the scene's `materials`, a colour or a material object. */
rc_status rc_material_read(rc_loader *loader, const rc_json *file, const cJSON *item, rc_material *out,
                           rc_error *err);

#endif
