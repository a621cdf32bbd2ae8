#include "relief.h"

#include <math.h>
#include <stddef.h>

#define NOWHERE (-9.0)

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* Where (x, y) is on the solid: `along` its axis from 0 to 1, and `across` it, which is inside from -1 to 1.
 */
typedef struct place {
    double along, across, radius;
} place;

static place locate(const solid *s, double x, double y)
{
    const double dx = s->to.x - s->from.x, dy = s->to.y - s->from.y;
    if (s->finish == FIRE)
        x += 0.6 * (y - s->from.y) * (noise(70, (point){x, y}, 14, 12) - 0.5);
    const double right = (s->paired ? fabs(x) : x) - s->from.x, up = y - s->from.y;
    const double t =
        s->shape == LATHED ? up / dy : clamp((right * dx + up * dy) / (dx * dx + dy * dy + 1e-12), 0, 1);
    double radius = s->from.radius + (s->to.radius - s->from.radius) * t + 4 * s->bulge * t * (1 - t);
    if (t < 0 || t > 1 || radius <= 0)
        return (place){0, 2, 0};
    if (s->finish == RAGS && t < 0.3 * fabs(2 * fraction(2.2 * (right - t * dx) / radius + t) - 1) *
                                     (0.6 + 0.4 * ramp(0.3, -0.3, x)))
        return (place){0, 2, 0};
    if (s->finish == LEAVES)
        radius += 0.04 * (noise(71, (point){x, y}, 36, 36) - 0.5);
    const double aside = right - t * dx, above = up - t * dy;
    return (place){t, copysign(sqrt(aside * aside + above * above), aside) / radius, radius};
}

static double height_of(const solid *s, double x, double y)
{
    const place p = locate(s, x, y);
    if (fabs(p.across) >= 1)
        return NOWHERE;
    double height = s->thickness * p.radius * sqrt(1 - p.across * p.across);
    if (s->finish == CLOTH || s->finish == RAGS)
        height += 0.16 * p.radius * (1.1 - p.along) * noise(72, (point){p.across / 2, y}, 11, 2);
    if (s->finish == LEAVES)
        height += 0.035 * noise(71, (point){x, y}, 36, 36);
    return s->z + height;
}

static const solid *nearest(const solid *solids, double x, double y, double *height)
{
    const solid *found = NULL;
    *height = NOWHERE;
    for (const solid *s = solids; s->shape != END; s++) {
        const double own = height_of(s, x, y);
        if (own > *height) {
            *height = own;
            found = s;
        }
    }
    return found;
}

/* Ambient occlusion: the share of light that the higher ground nearby lets by, most of all that above. */
static double openness(const solid *solids, double x, double y, double height)
{
    static const double NEARBY[][2] = {{-0.006, 0.006}, {0.007, 0.003},  {0, -0.006},     {0, 0.014},
                                       {-0.016, 0.004}, {0.015, -0.004}, {-0.016, 0.024}, {0.008, 0.022}};
    double light = 1;
    for (size_t i = 0; i < sizeof NEARBY / sizeof *NEARBY; i++) {
        double other;
        const solid *s = nearest(solids, x + NEARBY[i][0], y + NEARBY[i][1], &other);
        if (s && s->finish != FIRE && s->finish != GLOW)
            light -= 0.11 * ramp(0.008, 0.05, other - height);
    }
    return light;
}

static double slope_of(const solid *s, double x, double y, double dx, double dy)
{
    const double here = height_of(s, x, y), ahead = height_of(s, x + dx, y + dy),
                 behind = height_of(s, x - dx, y - dy);
    return (ahead > NOWHERE ? ahead - here : behind > NOWHERE ? here - behind : 0) / (dx + dy);
}

static color surface_color(const solid *s, place p, point at)
{
    const color base = rgb(s->color);
    if (s->finish == LEAVES)
        return mix(base, rgb(0xb4cc58), 0.7 * ramp(0.5, 1, noise(71, (point){at.u - 0.5, 1 - at.v}, 36, 36)));
    if (s->finish != STAVES)
        return shade(base, 0.86 + 0.2 * clouds(73, at, 14, 14) + 0.08 * noise(74, at, 110, 110));
    const double stave = 3.2 * p.across * (1 + 0.4 * p.across * p.across) + 8.5;
    return shade(
        base, (0.6 + 0.25 * chance(75, (int)stave, 0) + 0.35 * noise(76, (point){stave / 9, at.v}, 70, 5)) *
                  (1 - 0.65 * ramp(0.4, 0.49, fabs(fraction(stave) - 0.5))));
}

static double power_of_16(double value)
{
    for (int i = 0; i < 4; i++)
        value *= value;
    return value;
}

bool paint_relief(const solid *solids, point at, color *out)
{
    const double x = at.u - 0.5, y = 1 - at.v;
    double height;
    const solid *s = nearest(solids, x, y, &height);
    if (!s)
        return false;
    const place p = locate(s, x, y);
    if (s->finish == FIRE || s->finish == GLOW) {
        const double heat = (1 - p.across * p.across) * (s->finish == FIRE ? 1.1 - p.along : 1);
        *out = mix(mix(rgb(s->color), rgb(s->finish == FIRE ? 0xffb030 : s->color), ramp(0.1, 0.45, heat)),
                   rgb(0xfffce0), ramp(0.4, 1.05, heat));
        return true;
    }
    const double right = -slope_of(s, x, y, 1e-4, 0), up = -slope_of(s, x, y, 0, 1e-4);
    const double nz = 1 / sqrt(1 + right * right + up * up), nx = right * nz, ny = up * nz;
    const double key = fmax(0, -0.5 * nx + 0.5 * ny + 0.7 * nz), rim = ramp(0.55, 1, nx);
    const double gleam = power_of_16(fmax(0, -0.38 * nx + 0.17 * ny + 0.91 * nz));
    color lit =
        shade(surface_color(s, p, at), s->finish == METAL ? 0.16 + 0.85 * key * key : 0.3 + 0.85 * key);
    lit = mix(lit, rgb(0xfff4dc), gleam * gleam * (s->finish == METAL ? 0.85 : 0.06));
    lit = mix(lit, rgb(0xf0a058), rim * (s->finish == METAL ? 0.45 : 0.2));
    *out = shade(lit, openness(solids, x, y, height));
    return true;
}
