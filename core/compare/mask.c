#include "core/compare/mask.h"

#include "core/base/path.h"
#include "core/imageio/endings.h"
#include "core/imageio/png/encode.h"
#include "core/imageio/png/stamp.h"
#include "core/imageio/read.h"

#include <string.h>
#include <sys/stat.h>

/* Stored masks hold this text, so it cannot change. */
static const char IGNORED_COMMENT[] = "rendercli: these unknown pixels are ignored";

rc_status rc_mask_path(rc_arena *arena, const char *frame_path, const char **out, rc_error *err)
{
    const size_t stem = strlen(frame_path) - (rc_path_ends_with(frame_path, ".png") ? strlen(".png") : 0);
    return rc_arena_printf(arena, out, err, "%.*s" RC_MASK_ENDING, (int)stem, frame_path);
}

rc_status rc_mask_find(rc_arena *arena, const char *frame_path, const char **out, rc_error *err)
{
    struct stat info;
    RC_TRY(rc_mask_path(arena, frame_path, out, err));
    if (rc_format_replaces_png(rc_picture_format_of(frame_path)) || lstat(*out, &info) != 0)
        *out = NULL;
    return RC_OK;
}

rc_status rc_mask_save(rc_arena *arena, const rc_image *frame, const uint8_t *unknown, bool ignored,
                       const char *path, rc_error *err)
{
    static const rc_palette BLACK_AND_WHITE = {2, {0, RC_RGB(255, 255, 255)}};
    rc_image mask;
    RC_TRY(rc_image_create(arena, frame->width, frame->height, 1, &mask, err));
    mask.palette = &BLACK_AND_WHITE;
    for (int i = 0; i < mask.width * mask.height; i++)
        mask.pixels[i] = unknown[i] != 0;
    rc_png_writer writer;
    RC_TRY(rc_png_writer_init(arena, &mask, 1, &writer, err));
    writer.comment = ignored ? IGNORED_COMMENT : NULL;
    return rc_png_writer_save(&writer, &mask, path, err);
}

typedef struct mask {
    uint8_t *unknown; /* a byte a pixel; NULL if the mask is not of the frame's size */
    bool stale;       /* the frame does not show unknown pixels where the mask says */
} mask;

static rc_status read_mask(rc_arena *arena, const char *path, const rc_image *frame, mask *out, rc_error *err)
{
    rc_image image;
    RC_TRY(rc_picture_read(arena, path, (rc_raw_layout){0}, &image, err));
    *out = (mask){.stale = !rc_image_same_size(&image, frame)};
    if (out->stale)
        return RC_OK;
    RC_NEW(arena, out->unknown, image.width * image.height, err);
    for (int y = 0, i = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++, i++) {
            out->unknown[i] = rc_image_color(&image, x, y) != 0;
            out->stale |= out->unknown[i] && rc_image_color(frame, x, y) != RC_MAGENTA;
        }
    return RC_OK;
}

/* A golden that was replaced by hand may have kept its old mask. */
rc_status rc_pair_mask_expected(rc_arena *arena, const char *path, rc_pair *pair, rc_error *err)
{
    mask found;
    RC_TRY(read_mask(arena, path, pair->expected, &found, err));
    pair->expected_unknown = found.stale ? NULL : found.unknown;
    pair->caveats[RC_CAVEAT_STALE_MASK] |= found.stale;
    return RC_OK;
}

/* A stale mask must never excuse pixels. One that fails the frame is believed, as that is the safe side. */
rc_status rc_pair_mask_actual(rc_arena *arena, const char *path, rc_pair *pair, rc_error *err)
{
    mask found;
    RC_TRY(read_mask(arena, path, pair->actual, &found, err));
    if (!found.unknown)
        return rc_bad_input(err, "%s: this mask is not %dx%d like its frame; remove it if it is stale", path,
                            pair->actual->width, pair->actual->height);
    const bool ignored = rc_png_has_comment(path, IGNORED_COMMENT);
    if (ignored && found.stale) {
        pair->caveats[RC_CAVEAT_STALE_MASK] = true;
        return RC_OK;
    }
    rc_capture_facts *facts;
    RC_NEW(arena, facts, 1, err);
    facts->unknown = found.unknown;
    pair->facts = facts;
    pair->ignored = ignored ? found.unknown : NULL;
    return RC_OK;
}

rc_status rc_pair_read_actual(rc_arena *arena, const char *path, rc_pair *pair, rc_error *err)
{
    rc_image *image;
    const char *mask_path;
    RC_NEW(arena, image, 1, err);
    RC_TRY(rc_png_read(arena, path, image, err));
    pair->actual = image;
    RC_TRY(rc_mask_find(arena, path, &mask_path, err));
    return mask_path ? rc_pair_mask_actual(arena, mask_path, pair, err) : RC_OK;
}
