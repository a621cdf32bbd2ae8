/* Materials: a base colour or a texture, and the coefficients of Blinn-Phong or Phong shading. */
#ifndef RC_SCENE_MATERIAL_H
#define RC_SCENE_MATERIAL_H

#include "core/json/json.h"
#include "core/scene/loader.h"

enum { RC_MAX_COEFFICIENT = 4, RC_MAX_SHININESS = 10000 };
#define RC_WHITE RC_RGB(255, 255, 255)

typedef enum rc_light_model { RC_BLINN, RC_PHONG } rc_light_model;
typedef enum rc_filter { RC_NEAREST, RC_BILINEAR } rc_filter;

typedef struct rc_material {
    rc_color color;
    const rc_image *texture; /* replaces `color` */
    double ambient, diffuse, specular, shininess, reflect;
    rc_light_model model;
    rc_filter filter;
} rc_material;

extern const rc_type rc_material_type;

static inline bool rc_material_is_filtered(const rc_material *material)
{
    return material->texture && material->filter == RC_BILINEAR;
}

/* Each channel times `factor`, rounded and clamped. */
rc_color rc_color_from_reals(const double rgb[3], double factor);
/* A colour with every other key at its default. */
rc_material rc_material_plain(rc_color color);
/* Reads a name from the scene's `materials`, a colour or a material object. */
rc_status rc_material_read(rc_loader *loader, const rc_json *file, const cJSON *item, rc_material *out,
                           rc_error *err);

#endif
