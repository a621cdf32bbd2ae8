#ifndef RC_SCENE_MATERIAL_H
#define RC_SCENE_MATERIAL_H

#include "core/json/json.h"
#include "core/scene/loader.h"

typedef enum rc_light_model { RC_BLINN, RC_PHONG } rc_light_model;

typedef struct rc_material {
    rc_color color;
    const rc_image *texture; /* replaces `color` */
    double ambient, diffuse, specular, shininess, reflect;
    rc_light_model model;
} rc_material;

extern const rc_type rc_material_type;

/* A colour with every other key at its default. */
rc_material rc_material_plain(rc_color color);
/* Reads a name from the scene's `materials`, a colour or a material object. */
rc_status rc_material_read(rc_loader *loader, const rc_json *file, const cJSON *item, rc_material *out,
                           rc_error *err);

#endif
