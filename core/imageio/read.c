#include "core/imageio/read.h"

#include "core/imageio/png/apng_reader.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum { SMALL_FILE = 1 << 20 };

static rc_status name_file(const char *path, rc_status status, rc_error *err)
{
    if (status != RC_OK)
        rc_error_prepend(err, "%s: ", path);
    return status;
}

static void close_stream(void *stream)
{
    fclose(stream);
}

/* A pipe cannot be read twice, and a small file is not worth opening twice, so these are kept in `whole`. */
static rc_status open_stream(rc_arena *arena, const char *path, rc_bytes *whole, FILE **out, rc_error *err)
{
    struct stat info;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > SMALL_FILE) {
        *out = fopen(path, "rbe");
    } else {
        RC_TRY(rc_file_read(arena, path, RC_MAX_PICTURE_FILE, whole, err));
        *out = fmemopen((void *)whole->data, whole->size, "rb");
    }
    if (!*out)
        return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
    return rc_arena_defer(arena, close_stream, *out, err);
}

/* `scratch` need not outlast the call if the picture turns out to be a still one. */
static rc_status open_reader(rc_arena *arena, rc_arena *scratch, rc_png_form form, rc_frame_reader *reader,
                             rc_error *err)
{
    const char *path = reader->path;
    rc_bytes file = {0};
    FILE *stream;
    RC_TRY(open_stream(scratch, path, &file, &stream, err));
    if (rc_apng_is_animation(stream))
        return name_file(path,
                         rc_apng_reader_open(arena, stream, &reader->animation, &reader->frames,
                                             &reader->default_image, err),
                         err);
    if (!file.data)
        RC_TRY(rc_file_read(scratch, path, RC_MAX_PICTURE_FILE, &file, err));
    RC_TRY(name_file(path, rc_png_decode_as(arena, file, form, &reader->still, err), err));
    return name_file(path, rc_apng_check_still(file, err), err);
}

static void free_arena(void *arena)
{
    rc_arena_free(arena);
}

static rc_status open_as(rc_arena *arena, const char *path, rc_png_form form, rc_frame_reader *out,
                         rc_error *err)
{
    *out = (rc_frame_reader){.path = path, .frames = 1};
    rc_arena *scratch;
    RC_NEW(arena, scratch, 1, err);
    RC_TRY(rc_arena_defer(arena, free_arena, scratch, err));
    const rc_status status = open_reader(arena, scratch, form, out, err);
    if (!out->animation)
        rc_arena_free(scratch);
    return status;
}

rc_status rc_frame_reader_open(rc_arena *arena, const char *path, rc_frame_reader *out, rc_error *err)
{
    return open_as(arena, path, RC_PNG_AS_STORED, out, err);
}

rc_status rc_frame_reader_next(rc_frame_reader *reader, rc_arena *arena, rc_image *out, rc_error *err)
{
    *out = reader->still;
    return reader->animation
               ? name_file(reader->path, rc_apng_reader_next(reader->animation, arena, out, err), err)
               : RC_OK;
}

static rc_status read_only_picture(rc_arena *arena, const char *path, rc_png_form form, rc_image *out,
                                   rc_error *err)
{
    rc_frame_reader reader;
    RC_TRY(open_as(arena, path, form, &reader, err));
    const int64_t pictures = (int64_t)reader.frames + (reader.default_image != NULL);
    if (pictures > 1)
        return rc_bad_input(err,
                            "%s: is an animation (APNG) of %" PRId64
                            " pictures, where one is needed; give each frame a file of its own",
                            path, pictures);
    return rc_frame_reader_next(&reader, arena, out, err);
}

rc_status rc_png_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err)
{
    return read_only_picture(arena, path, RC_PNG_EXACT, out, err);
}

rc_status rc_png_read_any(rc_arena *arena, const char *path, rc_image *out, rc_error *err)
{
    return read_only_picture(arena, path, RC_PNG_AS_STORED, out, err);
}
