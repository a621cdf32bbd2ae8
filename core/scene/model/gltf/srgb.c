#include "core/scene/model/gltf/srgb.h"

/* The last bits of pow() differ between machines. But linear >= x^2.4 just when linear^5 >= x^12, so a binary
 * search of the midpoints between codes needs only products. */
#define BASE(code) ((((code)-0.5) / 255 + 0.055) / 1.055)
#define CUBE(x) ((x) * (x) * (x))
#define FOURTH(x) ((x) * (x) * (x) * (x))
#define LEAST(code) FOURTH(CUBE(BASE(code)))
#define FOUR(code) LEAST(code), LEAST((code) + 1), LEAST((code) + 2), LEAST((code) + 3)
#define SIXTEEN(code) FOUR(code), FOUR((code) + 4), FOUR((code) + 8), FOUR((code) + 12)
#define SIXTY_FOUR(code) SIXTEEN(code), SIXTEEN((code) + 16), SIXTEEN((code) + 32), SIXTEEN((code) + 48)

static const double LEAST_FIFTH_POWER[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128),
                                              SIXTY_FOUR(192)};

static uint32_t encode(double linear)
{
    if (!(linear > 0.0031308))
        return linear > 0 ? (uint32_t)(linear * 12.92 * 255 + 0.5) : 0;
    const double fifth_power = FOURTH(linear) * linear;
    uint32_t code = 0;
    for (uint32_t step = 128; step; step /= 2)
        code += fifth_power >= LEAST_FIFTH_POWER[code + step] ? step : 0;
    return code;
}

rc_color rc_srgb_of_linear(rc_vec3 linear)
{
    return RC_RGB(encode(linear.x), encode(linear.y), encode(linear.z));
}
