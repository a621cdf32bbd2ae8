/* glTF gives factors and vertex colours in linear light, but textures and our colours are sRGB. */
#ifndef RC_SCENE_MODEL_GLTF_SRGB_H
#define RC_SCENE_MODEL_GLTF_SRGB_H

#include "core/image/image.h"
#include "core/scene/vector.h"

/* The nearest 8-bit colour, by sRGB's transfer function. Channels are clamped. */
rc_color rc_srgb_of_linear(rc_vec3 linear);

#endif
