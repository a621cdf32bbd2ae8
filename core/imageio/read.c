#include "core/imageio/read.h"

#include "core/imageio/endings.h"
#include "core/imageio/hex.h"
#include "core/imageio/png/apng_reader.h"
#include "core/imageio/png/chunk.h"
#include "core/imageio/ppm_reader.h"
#include "core/imageio/stb.h"

#include <inttypes.h>
#include <sys/stat.h>

enum { SMALL_FILE = 1 << 20 };

typedef struct rc_animation {
    FILE *stream;
    rc_arena arena; /* of one pass over the file */
    rc_apng_reader *reader;
    int next; /* the frame that it would give */
} rc_animation;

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

static void free_arena(void *arena)
{
    rc_arena_free(arena);
}

/* A pipe cannot be read twice, and a small file is not worth opening twice, so these are kept in `whole`. */
static rc_status open_stream(rc_arena *arena, const char *path, rc_bytes *whole, rc_frame_file *out,
                             rc_error *err)
{
    struct stat info;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > SMALL_FILE) {
        *out = (rc_frame_file){fopen(path, "rbe"), .size = info.st_size};
    } else {
        RC_TRY(rc_file_read(arena, path, RC_MAX_PICTURE_FILE, whole, err));
        *out = (rc_frame_file){fmemopen((void *)whole->data, whole->size, "rb"), .size = (off_t)whole->size};
    }
    if (!out->stream)
        return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
    return rc_arena_defer(arena, close_stream, out->stream, err);
}

/* A header decides, but raw pixels may start like a short one by chance. */
static rc_picture_format format_of(const char *path, rc_frame_file file, bool has_layout)
{
    const rc_picture_format named = rc_picture_format_of(path);
    uint8_t start[RC_PNG_SIGNATURE] = {0};
    const size_t size = fread(start, 1, sizeof start, file.stream);
    uint32_t bmp_size;
    memcpy(&bmp_size, start + 2, sizeof bmp_size);
    if (size == sizeof start && png_sig_cmp(start, 0, size) == 0)
        return RC_FORMAT_PNG;
    if (has_layout && named == RC_FORMAT_RAW)
        return named;
    if (memcmp(start, "BM", 2) == 0 && (!has_layout || bmp_size == file.size))
        return RC_FORMAT_BMP;
    if (rc_ppm_is_at_start(file.stream))
        return RC_FORMAT_PPM;
    return has_layout && named == RC_FORMAT_NONE ? RC_FORMAT_DATA : named;
}

static rc_status open_without_header(rc_arena *arena, rc_frame_file file, rc_picture_format format,
                                     rc_raw_layout raw, const rc_frame_file **out, rc_error *err)
{
    if (!rc_format_needs_layout(format) || !raw.format)
        return rc_bad_input(err, "not a PNG, PPM, PGM or BMP picture; %s",
                            format == RC_FORMAT_UNSUPPORTED
                                ? "save it as one of those"
                                : "for raw bytes or hex words, give --raw WxH:FORMAT or the key \"raw\"");
    /* As bytes, an x would be a known value. */
    if (format == RC_FORMAT_DATA && rc_hex_is_at_start(file.stream))
        return rc_bad_input(err, "looks like hex words; name it .hex, or .raw if it has the bytes of pixels");
    return (format == RC_FORMAT_HEX ? rc_hex_open : rc_raw_open)(arena, file, raw, out, err);
}

static rc_status open_frame_file(rc_arena *arena, rc_frame_file file, rc_picture_format format,
                                 rc_raw_layout raw, rc_frame_reader *reader, rc_error *err)
{
    if (!file.size)
        return rc_bad_input(err, "the file is empty");
    RC_TRY(format == RC_FORMAT_PPM ? rc_ppm_open(arena, file, &reader->file, err)
                                   : open_without_header(arena, file, format, raw, &reader->file, err));
    reader->frames = reader->file->frames;
    return RC_OK;
}

static rc_status open_animation(rc_arena *arena, FILE *stream, rc_frame_reader *reader, rc_error *err)
{
    RC_NEW(arena, reader->animation, 1, err);
    reader->animation->stream = stream;
    RC_TRY(rc_arena_defer(arena, free_arena, &reader->animation->arena, err));
    return rc_apng_reader_open(arena, stream, &reader->animation->reader, &reader->frames,
                               &reader->default_image, err);
}

/* `scratch` need not outlast the call if the picture turns out to be a still one. */
static rc_status open_reader(rc_arena *arena, rc_arena *scratch, rc_png_form form, rc_raw_layout raw,
                             rc_frame_reader *reader, rc_error *err)
{
    const char *path = reader->path;
    rc_bytes whole = {0};
    rc_frame_file file;
    RC_TRY(open_stream(scratch, path, &whole, &file, err));
    if (rc_apng_is_animation(file.stream))
        return name_file(path, open_animation(arena, file.stream, reader, err), err);
    const rc_picture_format format = format_of(path, file, raw.format);
    if (format != RC_FORMAT_PNG && format != RC_FORMAT_APNG && format != RC_FORMAT_BMP)
        return name_file(path, open_frame_file(arena, file, format, raw, reader, err), err);
    if (!whole.data)
        RC_TRY(rc_file_read(scratch, path, RC_MAX_PICTURE_FILE, &whole, err));
    if (format == RC_FORMAT_BMP)
        return name_file(path, rc_bmp_decode(arena, whole, &reader->still, err), err);
    RC_TRY(name_file(path, rc_png_decode_as(arena, whole, form, &reader->still, err), err));
    return name_file(path, rc_apng_check_still(whole, err), err);
}

static rc_status open_as(rc_arena *arena, const char *path, rc_png_form form, rc_raw_layout raw,
                         rc_frame_reader *out, rc_error *err)
{
    *out = (rc_frame_reader){.path = path, .frames = 1};
    rc_arena *scratch;
    RC_NEW(arena, scratch, 1, err);
    RC_TRY(rc_arena_defer(arena, free_arena, scratch, err));
    const rc_status status = open_reader(arena, scratch, form, raw, out, err);
    if (!out->animation && !out->file)
        rc_arena_free(scratch);
    return status;
}

rc_status rc_frame_reader_open(rc_arena *arena, const char *path, rc_raw_layout raw, rc_frame_reader *out,
                               rc_error *err)
{
    return open_as(arena, path, RC_PNG_AS_STORED, raw, out, err);
}

static rc_status restart(rc_animation *animation, int frames, rc_error *err)
{
    const rc_image *default_image;
    int found;
    rc_arena_free(&animation->arena);
    rewind(animation->stream);
    RC_TRY(rc_apng_reader_open(&animation->arena, animation->stream, &animation->reader, &found,
                               &default_image, err));
    return found == frames ? RC_OK : rc_file_changed(err);
}

static rc_status read_animation(const rc_frame_reader *reader, int frame, rc_arena *arena, rc_image *out,
                                rc_error *err)
{
    rc_animation *animation = reader->animation;
    int next = animation->next;
    animation->next = INT_MAX; /* so that it starts again after a failure */
    if (frame < next) {
        RC_TRY(restart(animation, reader->frames, err));
        next = 0;
    }
    for (; next < frame; next++) {
        rc_arena passed = {0};
        const rc_status status = rc_apng_reader_next(animation->reader, &passed, out, err);
        rc_arena_free(&passed);
        RC_TRY(status);
    }
    RC_TRY(rc_apng_reader_next(animation->reader, arena, out, err));
    animation->next = frame + 1;
    return RC_OK;
}

rc_status rc_frame_reader_get(const rc_frame_reader *reader, int frame, rc_arena *arena, rc_image *out,
                              rc_error *err)
{
    *out = reader->still;
    if (reader->animation)
        return name_file(reader->path, read_animation(reader, frame, arena, out, err), err);
    const rc_status status = reader->file ? reader->file->read(reader->file, frame, arena, out, err) : RC_OK;
    if (status != RC_OK && reader->frames > 1)
        rc_error_prepend(err, "frame %d: ", frame);
    return name_file(reader->path, status, err);
}

static rc_status read_only_picture(rc_arena *arena, const char *path, rc_png_form form, rc_raw_layout raw,
                                   rc_image *out, rc_error *err)
{
    rc_frame_reader reader;
    RC_TRY(open_as(arena, path, form, raw, &reader, err));
    const int64_t pictures = (int64_t)reader.frames + (reader.default_image != NULL);
    if (pictures > 1)
        return rc_bad_input(
            err, "%s: %s %" PRId64 " pictures, where one is needed; give each frame a file of its own", path,
            reader.animation ? "is an animation (APNG) of" : "holds", pictures);
    return rc_frame_reader_get(&reader, 0, arena, out, err);
}

rc_status rc_picture_read(rc_arena *arena, const char *path, rc_raw_layout raw, rc_image *out, rc_error *err)
{
    return read_only_picture(arena, path, RC_PNG_AS_STORED, raw, out, err);
}

rc_status rc_png_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err)
{
    return read_only_picture(arena, path, RC_PNG_EXACT, (rc_raw_layout){0}, out, err);
}
