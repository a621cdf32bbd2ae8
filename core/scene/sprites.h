/* Sprites (billboards): upright pictures that face the camera, with holes where they are transparent. */
#ifndef RC_SCENE_SPRITES_H
#define RC_SCENE_SPRITES_H

#include "core/scene/loader.h"
#include "core/scene/vector.h"

enum { RC_MAX_SPRITES = 1 << 16 };

/* A sprite in one frame, and a keyframe of its track. */
typedef struct rc_sprite {
    int frame;
    int picture;      /* an index into the pictures */
    rc_vec3 position; /* the middle of its bottom edge */
    double width, height;
} rc_sprite;

typedef struct rc_sprites {
    RC_LIST(rc_track) tracks;
    RC_LIST(const rc_image *) pictures; /* each once; RGB or RGBA */
} rc_sprites;

extern const rc_type rc_sprite_type;

/* Adds those of a checked list. */
rc_status rc_sprites_read(rc_loader *loader, const rc_json *file, const cJSON *list, rc_sprites *sprites,
                          rc_error *err);
/* The picture's index, at which it is added if it is new. */
rc_status rc_sprites_add_picture(rc_arena *arena, rc_sprites *sprites, const rc_image *picture, int *out,
                                 rc_error *err);
/* Adds one that never moves, and sets its `picture`. The caller adds the place to the message. */
rc_status rc_sprites_add_still(rc_arena *arena, rc_sprites *sprites, rc_sprite sprite,
                               const rc_image *picture, rc_error *err);

static inline rc_sprite rc_sprite_at(const rc_sprites *sprites, size_t index, int frame)
{
    rc_sprite sprite;
    rc_track_at(&sprites->tracks.items[index], frame, &sprite);
    return sprite;
}

static inline bool rc_texel_is_hole(const rc_image *picture, int x, int y)
{
    return picture->channels == 4 && rc_image_at(picture, x, y)[3] < 128;
}

#endif
