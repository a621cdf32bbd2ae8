/* The oracle's textures on triangles: wrap modes, holes and mipmaps. */
#include "tests/oracle/oracle.h"

typedef struct texel {
    rc_vec3 color;
    double solid; /* the part of it that is no hole */
} texel;

typedef struct level {
    int width, height;
    texel *texels;
} level;

typedef struct pyramid {
    int count;
    level levels[16];
} pyramid;

typedef struct oracle_textures {
    const rc_material *material;
    rc_wrap wrap[2];
    const rc_image *mask; /* NULL with no holes in a texture */
    bool by_grey;
    pyramid base, emission;
} oracle_textures;

static int wrapped(double place, int count, rc_wrap wrap)
{
    const int64_t index = (int64_t)floor(place), in_two = rc_floor_mod(index, 2 * count);
    return (int)(wrap == RC_CLAMP_TO_EDGE ? RC_CLAMP(index, 0, count - 1)
                 : wrap == RC_REPEAT      ? in_two % count
                                          : RC_MIN(in_two, 2 * count - 1 - in_two));
}

static texel *texel_at(const oracle_textures *t, const level *in, double x, double y)
{
    return &in->texels[wrapped(y, in->height, t->wrap[1]) * in->width + wrapped(x, in->width, t->wrap[0])];
}

static bool texel_is_hole(const oracle_textures *t, int x, int y)
{
    const uint8_t *at = rc_image_at(t->mask, x, y);
    return (t->by_grey ? (at[0] + at[1] + at[2]) / 3.0 : at[3]) < t->material->alpha_cutoff;
}

static void add_weighted(texel *sum, const texel *part, double weight)
{
    sum->color = rc_vec_add(sum->color, rc_vec_scale(part->color, weight * part->solid));
    sum->solid += weight * part->solid;
}

static rc_vec3 mean_color(texel sum)
{
    return rc_vec_scale(sum.color, sum.solid > 0 ? 1 / sum.solid : 0);
}

/* The part of texel `coarse`, out of `fewer`, that texel `fine` of `more` takes up. */
static double share(int coarse, int fewer, int fine, int more)
{
    const int overlap = RC_MIN((coarse + 1) * more, (fine + 1) * fewer) - RC_MAX(coarse * more, fine * fewer);
    return fmax(overlap, 0) / more;
}

static texel shrunk(const oracle_textures *t, const level *from, const level *to, int x, int y)
{
    texel sum = {0};
    for (int row = 2 * y - 1; row <= 2 * y + 2; row++)
        for (int column = 2 * x - 1; column <= 2 * x + 2; column++)
            add_weighted(&sum, texel_at(t, from, column, row),
                         share(x, to->width, column, from->width) * share(y, to->height, row, from->height));
    return (texel){mean_color(sum), sum.solid};
}

static void color_hole(const oracle_textures *t, const level *in, int x, int y)
{
    texel sum = {0};
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            add_weighted(&sum, texel_at(t, in, column, row), 1);
    texel_at(t, in, x, y)->color = mean_color(sum);
}

static pyramid pyramid_of(const oracle_textures *t, const rc_image *picture)
{
    pyramid p = {0};
    for (int width = picture ? picture->width : 0, height = picture ? picture->height : 0; width || height;
         width /= 2, height /= 2) {
        level *made = &p.levels[p.count++];
        *made = (level){RC_MAX(width, 1), RC_MAX(height, 1)};
        const int count = made->width * made->height;
        made->texels = rc_arena_alloc(&arena, (size_t)count, sizeof(texel));
        const bool holes = t->mask && rc_image_same_size(t->mask, picture);
        for (int i = 0; i < count; i++) {
            const int x = i % made->width, y = i / made->width;
            const uint8_t *at = rc_image_at(picture, x, y);
            made->texels[i] = p.count > 1
                                  ? shrunk(t, made - 1, made, x, y)
                                  : (texel){rc_vec(at[0], at[1], at[2]), !(holes && texel_is_hole(t, x, y))};
        }
        for (int i = 0; i < count; i++)
            if (made->texels[i].solid == 0)
                color_hole(t, made, i % made->width, i / made->width);
        if (t->material->filter != RC_TRILINEAR)
            break;
    }
    return p;
}

static bool is_opaque(const rc_image *picture)
{
    bool opaque = true;
    for (int i = 0; picture->channels == 4 && i < picture->width * picture->height; i++)
        opaque &= picture->pixels[4 * i + 3] == 255;
    return opaque;
}

void oracle_prepare_textures(oracle_view *view)
{
    oracle_textures *all = rc_arena_alloc(&arena, view->mesh.material_instances.count, sizeof *all);
    for (size_t i = 0; i < view->mesh.material_instances.count; i++) {
        const rc_material_instance *instance = &view->mesh.material_instances.items[i];
        const rc_material *material = &instance->material;
        oracle_textures *t = &all[i];
        t->material = material;
        for (int axis = 0; axis < 2; axis++)
            t->wrap[axis] =
                instance->clamped && material->filter != RC_NEAREST ? RC_CLAMP_TO_EDGE : material->wrap[axis];
        t->by_grey = material->opacity_texture && is_opaque(material->opacity_texture);
        const rc_image *mask = material->opacity_texture ? material->opacity_texture : material->texture;
        t->mask = mask && material->alpha_cutoff && (t->by_grey || mask->channels == 4) ? mask : NULL;
        t->base = pyramid_of(t, material->texture);
        t->emission = pyramid_of(t, material->emission_texture);
    }
    view->textures = all;
}

bool oracle_is_hole(const oracle_view *view, uint32_t instance, rc_uv at)
{
    const oracle_textures *t = &view->textures[instance];
    if (!t->mask)
        return t->material->alpha_cutoff > 255;
    return texel_is_hole(t, wrapped(at.u * t->mask->width, t->mask->width, t->wrap[0]),
                         wrapped(at.v * t->mask->height, t->mask->height, t->wrap[1]));
}

static rc_vec3 bilinear(const oracle_textures *t, const level *in, rc_uv at)
{
    const double x = at.u * in->width - 0.5, y = at.v * in->height - 0.5;
    rc_vec3 sum = {{0}};
    for (int corner = 0; corner < 4; corner++) {
        const double column = floor(x) + (corner & 1), row = floor(y) + (corner >> 1);
        sum = rc_vec_add(sum, rc_vec_scale(texel_at(t, in, column, row)->color,
                                           (1 - fabs(x - column)) * (1 - fabs(y - row))));
    }
    return sum;
}

/* The base texture, or else the emission texture, measures a pixel. The other's level goes by their longer
 * sides. */
static double level_of_detail(const oracle_textures *t, const pyramid *p, const rc_uv pixel[2])
{
    const level *first = t->base.count ? t->base.levels : p->levels, *own = p->levels;
    const double texels = fmax(hypot(pixel[0].u * first->width, pixel[0].v * first->height),
                               hypot(pixel[1].u * first->width, pixel[1].v * first->height));
    return log2(texels * RC_MAX(own->width, own->height) / RC_MAX(first->width, first->height));
}

static rc_vec3 sample(const oracle_textures *t, const pyramid *p, rc_uv at, const rc_uv pixel[2])
{
    if (p->count == 0)
        return rc_vec(255, 255, 255);
    if (t->material->filter == RC_NEAREST)
        return texel_at(t, p->levels, at.u * p->levels->width, at.v * p->levels->height)->color;
    const double lod = fmin(fmax(level_of_detail(t, p, pixel), 0), p->count - 1), weight = lod - floor(lod);
    return rc_vec_add(rc_vec_scale(bilinear(t, &p->levels[(int)floor(lod)], at), 1 - weight),
                      rc_vec_scale(bilinear(t, &p->levels[(int)ceil(lod)], at), weight));
}

rc_vec3 oracle_base_texel(const oracle_view *view, uint32_t instance, rc_uv at, const rc_uv pixel[2])
{
    return sample(&view->textures[instance], &view->textures[instance].base, at, pixel);
}

rc_vec3 oracle_emission_texel(const oracle_view *view, uint32_t instance, rc_uv at, const rc_uv pixel[2])
{
    return sample(&view->textures[instance], &view->textures[instance].emission, at, pixel);
}
