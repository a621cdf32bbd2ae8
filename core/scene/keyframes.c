#include "core/scene/keyframes.h"

#include "core/base/numbers.h"

#include <string.h>

const rc_field rc_keyframe_fields[] = {
    {"frame", RC_INTEGER(0, RC_MAX_FRAMES - 1), RC_REQUIRED,
     "Its frame number; each is above the one before."},
    {0},
};

rc_status rc_keyframe_check_order(const rc_json *file, const cJSON *item, int earlier, rc_error *err)
{
    const int frame = rc_json_int(item, "frame");
    if (frame <= earlier)
        return rc_bad_json(err, file, rc_json_get(item, "frame"),
                           "%d is not after the keyframe before it (%d); put them in order", frame, earlier);
    return RC_OK;
}

const cJSON *rc_first_value(const cJSON *owner, const char *key)
{
    const cJSON *value = rc_json_get(owner, key), *keyframes = rc_json_get(owner, "keyframes");
    for (const cJSON *item = keyframes ? keyframes->child : NULL; item && !value; item = item->next)
        value = rc_json_get(item, key);
    return value;
}

static void read_channel(const cJSON *value, const rc_channel *channel, char *keyframe)
{
    double *numbers = (double *)(void *)(keyframe + channel->offset);
    rc_color color;
    if (cJSON_IsString(value) && rc_color_parse(cJSON_GetStringValue(value), &color))
        for (int i = 0; i < 3; i++)
            numbers[i] = rc_color_channel(color, i);
    else
        rc_json_numbers(value, channel->count, numbers);
}

rc_status rc_track_read(rc_loader *loader, const rc_json *file, const cJSON *owner,
                        const rc_channel *channels, size_t size, rc_track *out, rc_error *err)
{
    const cJSON *list = rc_json_get(owner, "keyframes");
    const size_t count = list ? (size_t)cJSON_GetArraySize(list) : 1;
    char *keyframe;
    RC_NEW(loader->arena, keyframe, count * size, err);
    *out = (rc_track){keyframe, count, size,
                      (rc_interpolation)rc_json_word(owner, "interpolation", rc_interpolation_names)};
    for (const rc_channel *channel = channels; channel->key; channel++) {
        const cJSON *value = rc_first_value(owner, channel->key);
        if (!value && channel->required)
            return rc_bad_json(err, file, owner, "\"%s\" is missing", channel->key);
        read_channel(value, channel, keyframe);
    }
    if (!list)
        return RC_OK;
    int frame = -1;
    for (const cJSON *item = list->child; item; item = item->next, keyframe += size) {
        RC_TRY(rc_keyframe_check_order(file, item, frame, err));
        frame = rc_json_int(item, "frame");
        if (item != list->child)
            memcpy(keyframe, keyframe - size, size);
        memcpy(keyframe, &frame, sizeof frame);
        for (const rc_channel *channel = channels; channel->key; channel++)
            read_channel(rc_json_get(item, channel->key), channel, keyframe);
    }
    loader->frames = RC_MAX(loader->frames, frame + 1);
    RC_PUSH(loader->arena, loader->tracks, *out, err);
    return RC_OK;
}

rc_status rc_track_still(rc_arena *arena, const void *keyframe, size_t size, rc_track *out, rc_error *err)
{
    char *copy;
    RC_NEW(arena, copy, size, err);
    *out = (rc_track){memcpy(copy, keyframe, size), 1, size, RC_STEP};
    return RC_OK;
}
