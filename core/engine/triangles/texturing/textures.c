#include "core/engine/triangles/texturing/textures.h"

#include "core/engine/triangles/texturing/lod.h"

/* One use of a picture, as holes if it has a cutoff and otherwise as a sampler. */
typedef struct use {
    const rc_image *picture;
    rc_wrap wrap[2];
    int cutoff;
    bool or_grey;
    rc_filter filter;
    const rc_holes *holes; /* found for a cutoff, and given for a sampler */
    const rc_texture_sampler *sampler;
    struct use *next;
} use;

typedef struct cache {
    rc_arena *arena;
    use *buckets[1021]; /* by the picture's address */
    rc_error *err;
} cache;

static bool is_same_use(const use *a, const use *b)
{
    return a->picture == b->picture && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1] &&
           a->cutoff == b->cutoff && a->or_grey == b->or_grey && a->filter == b->filter &&
           (a->cutoff || a->holes == b->holes);
}

/* Fills in the holes or the sampler. */
static rc_status resolve(cache *c, use *wanted)
{
    use **bucket = &c->buckets[(uintptr_t)wanted->picture % RC_COUNT(c->buckets)], *added;
    for (const use *known = *bucket; known; known = known->next)
        if (is_same_use(known, wanted)) {
            *wanted = *known;
            return RC_OK;
        }
    RC_TRY(wanted->cutoff ? rc_holes_find(c->arena, wanted->picture, wanted->cutoff, wanted->or_grey,
                                          wanted->wrap, &wanted->holes, c->err)
                          : rc_texture_sampler_create(c->arena, wanted->picture, wanted->filter, wanted->wrap,
                                                      wanted->holes, &wanted->sampler, c->err));
    RC_NEW(c->arena, added, 1, c->err);
    *added = *wanted;
    added->next = *bucket;
    *bucket = added;
    return RC_OK;
}

static use use_of(const rc_material_instance *instance, const rc_image *picture)
{
    const rc_material *material = &instance->material;
    if (instance->clamped && material->filter != RC_NEAREST)
        return (use){picture, .wrap = {RC_CLAMP_TO_EDGE, RC_CLAMP_TO_EDGE}};
    return (use){picture, .wrap = {material->wrap[0], material->wrap[1]}};
}

static rc_status find_holes(cache *c, const rc_material_instance *instance, const rc_holes **out)
{
    static const uint32_t ONE_BIT = 1;
    static const rc_holes ONE_HOLE = {1, 1, {RC_REPEAT, RC_REPEAT}, &ONE_BIT};
    const rc_material *material = &instance->material;
    use wanted = use_of(instance, material->opacity_texture ? material->opacity_texture : material->texture);
    wanted.cutoff = material->alpha_cutoff;
    wanted.or_grey = material->opacity_texture != NULL;
    if (wanted.cutoff >= RC_ALL_HOLES)
        wanted.holes = &ONE_HOLE;
    else if (wanted.cutoff > RC_NO_HOLES && wanted.picture)
        RC_TRY(resolve(c, &wanted));
    *out = wanted.holes;
    return RC_OK;
}

static rc_status find_sampler(cache *c, const rc_material_instance *instance, const rc_image *picture,
                              const rc_holes *holes, const rc_texture_sampler **out)
{
    if (!picture)
        return RC_OK;
    use wanted = use_of(instance, picture);
    wanted.filter = instance->material.filter;
    if (holes && holes->width == picture->width && holes->height == picture->height)
        wanted.holes = holes;
    RC_TRY(resolve(c, &wanted));
    *out = wanted.sampler;
    return RC_OK;
}

static int32_t log_of_longer_side(const rc_texture_sampler *sampler)
{
    return rc_log2(RC_MAX(sampler->levels[0].width, sampler->levels[0].height));
}

rc_status rc_prepare_textures(rc_arena *arena, const rc_mesh *mesh, const rc_material_textures **out,
                              rc_cutouts *cutouts, rc_error *err)
{
    cache c = {arena, .err = err};
    rc_material_textures *textures;
    RC_NEW(arena, textures, mesh->material_instances.count, err);
    *out = textures;
    for (size_t i = 0; i < mesh->material_instances.count; i++, textures++) {
        const rc_material_instance *instance = &mesh->material_instances.items[i];
        const rc_material *material = &instance->material;
        const rc_holes *holes;
        RC_TRY(find_holes(&c, instance, &holes));
        if (holes && !cutouts->holes)
            RC_NEW(arena, cutouts->holes, mesh->material_instances.count, err);
        if (holes)
            cutouts->holes[i] = holes;
        RC_TRY(find_sampler(&c, instance, material->texture, holes, &textures->base));
        RC_TRY(find_sampler(&c, instance, material->emission ? material->emission_texture : NULL, holes,
                            &textures->emission));
        if (material->filter != RC_TRILINEAR)
            continue;
        textures->mipmapped = textures->base ? textures->base : textures->emission;
        if (textures->emission)
            textures->emission_lod_bias =
                log_of_longer_side(textures->emission) - log_of_longer_side(textures->mipmapped);
    }
    return RC_OK;
}
