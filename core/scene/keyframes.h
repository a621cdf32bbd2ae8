/* Reads the `keyframes` of an object, a sprite, a door or a light into a track. */
#ifndef RC_SCENE_KEYFRAMES_H
#define RC_SCENE_KEYFRAMES_H

#include "core/scene/loader.h"

/* The key `frame`. A keyframe's record has these fields, and shares those that may move with its owner. */
extern const rc_field rc_keyframe_fields[];

// clang-format off
#define RC_KEYFRAME_TYPE(title, moving) \
    (&(const rc_type){RC_KIND_RECORD, .name = (title), .fields = rc_keyframe_fields, .shared = (moving), .inherits = true})
/* For the owner's table. */
#define RC_TRACK_FIELDS(title, moving) \
    {"keyframes", RC_LIST_OF(RC_KEYFRAME_TYPE(title, moving), 1, RC_MAX_FRAMES), NULL, \
     "Values to pass through. A key left out keeps its earlier value."}, \
    {"interpolation", RC_WORD(rc_interpolation_names), "\"linear\"", "Between keyframes, as for a camera."}
// clang-format on

/* A key that may move, and where its numbers are in a keyframe's struct. A colour is three, from 0 to 255. */
typedef struct rc_channel {
    const char *key; /* NULL ends a table */
    size_t offset;
    int count;
    bool required; /* of the owner or of one of its keyframes */
} rc_channel;

/* Fails unless the frame of the keyframe `item` is after `earlier`. */
rc_status rc_keyframe_check_order(const rc_json *file, const cJSON *item, int earlier, rc_error *err);
/* The owner's own value of a key, or else that of its first keyframe with one, or NULL. */
const cJSON *rc_first_value(const cJSON *owner, const char *key);
/* Gives a keyframe of `size` bytes for each of the owner's, or one if it has none. */
rc_status rc_track_read(rc_loader *loader, const rc_json *file, const cJSON *owner,
                        const rc_channel *channels, size_t size, rc_track *out, rc_error *err);
/* A track with a copy of that one keyframe. */
rc_status rc_track_still(rc_arena *arena, const void *keyframe, size_t size, rc_track *out, rc_error *err);

#endif
