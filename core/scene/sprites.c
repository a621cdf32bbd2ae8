#include "core/scene/sprites.h"

#include "core/scene/keyframes.h"
#include "core/scene/point_type.h"

static const rc_field MOVING_FIELDS[] = {
    {"position", &rc_point_type, NULL, "The middle of its bottom edge. Needed here or in a keyframe."},
    {"size", RC_LIST_OF(RC_NUMBER(0, RC_MAX_COORDINATE), 2, 2), NULL,
     "Width and height in world units. Needed here or in a keyframe."},
    RC_REGION_FIELD,
    {0},
};

static const rc_field FIELDS[] = {
    {"texture", RC_PATH, RC_REQUIRED, "Its picture. A texel whose alpha is below 128 is a hole."},
    RC_TRACK_FIELDS("sprite_keyframe", MOVING_FIELDS),
    {0},
};

const rc_type rc_sprite_type = {RC_KIND_RECORD, .name = "sprite", .fields = FIELDS, .shared = MOVING_FIELDS};

static const rc_channel CHANNELS[] = {
    {"position", offsetof(rc_sprite, position), 3, true},
    {"size", offsetof(rc_sprite, width), 2, true},
    {0},
};

rc_status rc_sprites_add_picture(rc_arena *arena, rc_sprites *sprites, const rc_image *picture, int *out,
                                 rc_error *err)
{
    for (*out = 0; (size_t)*out < sprites->pictures.count; ++*out)
        if (sprites->pictures.items[*out] == picture)
            return RC_OK;
    RC_PUSH(arena, sprites->pictures, picture, err);
    return RC_OK;
}

static rc_status check_room(const rc_sprites *sprites, rc_error *err)
{
    if (sprites->tracks.count == RC_MAX_SPRITES)
        return rc_bad_input(err, "takes the scene past the limit of %d sprites", RC_MAX_SPRITES);
    return RC_OK;
}

rc_status rc_sprites_add_still(rc_arena *arena, rc_sprites *sprites, rc_sprite sprite,
                               const rc_image *picture, rc_error *err)
{
    rc_track track;
    RC_TRY(check_room(sprites, err));
    RC_TRY(rc_sprites_add_picture(arena, sprites, picture, &sprite.picture, err));
    RC_TRY(rc_track_still(arena, &sprite, sizeof sprite, &track, err));
    RC_PUSH(arena, sprites->tracks, track, err);
    return RC_OK;
}

static rc_status read_sprite(rc_loader *loader, const rc_json *file, const cJSON *item, rc_sprites *sprites,
                             rc_error *err)
{
    rc_track track;
    RC_TRY(rc_track_read(loader, file, item, CHANNELS, sizeof(rc_sprite), &track, err));
    RC_PUSH(loader->arena, sprites->tracks, track, err);
    rc_sprite *keyframes = (rc_sprite *)track.keyframes;
    const cJSON *list = rc_json_get(item, "keyframes"), *keyframe = list ? list->child : NULL;
    for (size_t i = 0; i < track.count; i++, keyframe = keyframe ? keyframe->next : NULL) {
        const cJSON *region = rc_json_get(keyframe, "region");
        if (i > 0 && !region) {
            keyframes[i].picture = keyframes[i - 1].picture;
            continue;
        }
        const rc_image *picture;
        RC_TRY(rc_loader_read_texture(loader, file, rc_json_get(item, "texture"),
                                      region ? region : rc_first_value(item, "region"), true, &picture, err));
        RC_TRY(rc_sprites_add_picture(loader->arena, sprites, picture, &keyframes[i].picture, err));
    }
    return RC_OK;
}

rc_status rc_sprites_read(rc_loader *loader, const rc_json *file, const cJSON *list, rc_sprites *sprites,
                          rc_error *err)
{
    for (const cJSON *item = list->child; item; item = item->next) {
        RC_TRY_AT(file, item, err, check_room(sprites, err));
        RC_TRY(read_sprite(loader, file, item, sprites, err));
    }
    return RC_OK;
}
