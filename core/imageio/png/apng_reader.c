/* libpng does not read animations, so each frame's chunks are made into a still PNG for the decoder. */
#include "core/imageio/png/apng_reader.h"

#include "core/base/numbers.h"
#include "core/imageio/png/apng_compose.h"
#include "core/imageio/png/chunk.h"
#include "core/imageio/png/decode.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

enum { ACTL_SIZE = 8, FCTL_SIZE = 26, SEQUENCE_SIZE = 4, READ_SIZE = 1 << 16 };

struct rc_apng_reader {
    rc_arena *arena;
    FILE *stream;
    uint8_t head[RC_CHUNK_HEAD]; /* of the next chunk, whose data has not been read */
    RC_LIST(uint8_t) still;      /* the file's header chunks, and then one frame's pixels */
    size_t header_size;
    uint32_t width, height, frames, taken, sequence;
    rc_apng_frame frame; /* from the latest fcTL */
    bool starts_with_default_image;
    rc_image canvas;
};

#define damaged(err, ...) \
    (rc_error_set(err, __VA_ARGS__), rc_error_prepend(err, "not a whole APNG animation: "), RC_BAD_INPUT)
#define concatenated(err) \
    rc_bad_input(err, "holds several PNG files, one after another; give each a file of its own")

static bool is_signature(const uint8_t *bytes)
{
    return png_sig_cmp(bytes, 0, RC_PNG_SIGNATURE) == 0;
}

bool rc_apng_is_animation(FILE *stream)
{
    uint8_t head[RC_CHUNK_HEAD];
    bool found = false;
    if (fread(head, RC_PNG_SIGNATURE, 1, stream) && is_signature(head))
        while (fread(head, sizeof head, 1, stream) && !rc_chunk_is(head, "IDAT")) {
            found = rc_chunk_is(head, "acTL");
            if (found || fseeko(stream, (off_t)rc_chunk_length(head) + RC_CHUNK_CRC, SEEK_CUR) != 0)
                break;
        }
    rewind(stream);
    return found;
}

rc_status rc_apng_check_still(rc_bytes file, rc_error *err)
{
    for (size_t at = RC_PNG_SIGNATURE; at + RC_CHUNK_FRAMING <= file.size;) {
        const uint8_t *chunk = file.data + at;
        at += rc_chunk_size(chunk);
        if (rc_chunk_is(chunk, "fdAT"))
            return damaged(err, "it has frames, but no acTL chunk before its pixels");
        if (rc_chunk_is(chunk, "IEND"))
            return at + RC_PNG_SIGNATURE <= file.size && is_signature(file.data + at) ? concatenated(err)
                                                                                      : RC_OK;
    }
    return RC_OK;
}

static rc_status read_bytes(rc_apng_reader *reader, void *out, size_t size, rc_error *err)
{
    return fread(out, 1, size, reader->stream) == size ? RC_OK : damaged(err, "the file is cut off");
}

static rc_status append(rc_apng_reader *reader, const void *bytes, size_t size, rc_error *err)
{
    const size_t needed = reader->still.count + size;
    if (needed > reader->still.capacity) {
        uint8_t *grown = rc_arena_resize(reader->arena, reader->still.items, needed + needed / 2, 1);
        if (!grown)
            return rc_out_of_memory(err);
        reader->still.items = grown;
        reader->still.capacity = needed + needed / 2;
    }
    memcpy(reader->still.items + reader->still.count, bytes, size);
    reader->still.count = needed;
    return RC_OK;
}

static uint32_t crc_of(const uint8_t *chunk)
{
    return (uint32_t)crc32_z(0, chunk + 4, (size_t)rc_chunk_length(chunk) + 4);
}

static void mend_crc(uint8_t *chunk)
{
    png_save_uint_32(chunk + RC_CHUNK_HEAD + rc_chunk_length(chunk), crc_of(chunk));
}

/* Appends the next chunk to `still`, in pieces, as its length may be a lie. */
static rc_status read_chunk(rc_apng_reader *reader, uint8_t **out, rc_error *err)
{
    const size_t start = reader->still.count;
    RC_TRY(append(reader, reader->head, RC_CHUNK_HEAD, err));
    for (size_t left = rc_chunk_size(reader->head) - RC_CHUNK_HEAD; left;) {
        uint8_t piece[READ_SIZE];
        const size_t size = RC_MIN(left, sizeof piece);
        RC_TRY(read_bytes(reader, piece, size, err));
        RC_TRY(append(reader, piece, size, err));
        left -= size;
    }
    *out = reader->still.items + start;
    if (crc_of(*out) != png_get_uint_32(*out + RC_CHUNK_HEAD + rc_chunk_length(*out)))
        return damaged(err, "a chunk has a CRC error");
    return rc_chunk_is(*out, "IEND") ? RC_OK : read_bytes(reader, reader->head, RC_CHUNK_HEAD, err);
}

/* The same, for a chunk that does not stay in `still`. Its data lasts until the next one is read. */
static rc_status read_data(rc_apng_reader *reader, const uint8_t **out, rc_error *err)
{
    const size_t start = reader->still.count;
    uint8_t *chunk;
    RC_TRY(read_chunk(reader, &chunk, err));
    reader->still.count = start;
    *out = chunk + RC_CHUNK_HEAD;
    return RC_OK;
}

static rc_status check_sequence(rc_apng_reader *reader, const uint8_t *number, rc_error *err)
{
    return png_get_uint_32(number) == reader->sequence++
               ? RC_OK
               : damaged(err, "its chunks are out of sequence at frame %u", reader->taken);
}

static rc_status read_frame_control(rc_apng_reader *reader, rc_error *err)
{
    const uint8_t *data;
    if (rc_chunk_length(reader->head) != FCTL_SIZE)
        return damaged(err, "the fcTL chunk of frame %u has the wrong length", reader->taken);
    RC_TRY(read_data(reader, &data, err));
    RC_TRY(check_sequence(reader, data, err));
    const int64_t width = png_get_uint_32(data + 4), height = png_get_uint_32(data + 8);
    const int64_t x = png_get_uint_32(data + 12), y = png_get_uint_32(data + 16);
    const uint8_t dispose = data[24], blend = data[25];
    if (!width || !height || x + width > reader->width || y + height > reader->height)
        return damaged(err, "frame %u does not lie inside the picture", reader->taken);
    if (dispose > RC_DISPOSE_PREVIOUS || blend > RC_BLEND_OVER)
        return damaged(err, "frame %u has an unknown dispose or blend operation", reader->taken);
    reader->frame = (rc_apng_frame){(int)x, (int)y, (int)width, (int)height, dispose, blend};
    return RC_OK;
}

static rc_status read_animation_control(rc_apng_reader *reader, rc_error *err)
{
    const uint8_t *data;
    if (rc_chunk_length(reader->head) != ACTL_SIZE || reader->frames)
        return damaged(err, "its acTL chunk is repeated, or has the wrong length");
    RC_TRY(read_data(reader, &data, err));
    reader->frames = png_get_uint_32(data);
    return reader->frames && reader->frames <= INT32_MAX
               ? RC_OK
               : damaged(err, "its acTL chunk claims %u frames", reader->frames);
}

/* Any but an ancillary chunk could change what the frames show. */
static rc_status skip_chunk(rc_apng_reader *reader, rc_error *err)
{
    const uint8_t *data;
    if (!rc_chunk_is_ancillary(reader->head) || rc_chunk_is(reader->head, "fdAT"))
        return damaged(err, "a chunk is out of place at frame %u", reader->taken);
    return read_data(reader, &data, err);
}

static rc_status read_header(rc_apng_reader *reader, rc_error *err)
{
    uint8_t signature[RC_PNG_SIGNATURE], *chunk;
    RC_TRY(read_bytes(reader, signature, sizeof signature, err));
    RC_TRY(append(reader, signature, sizeof signature, err));
    RC_TRY(read_bytes(reader, reader->head, RC_CHUNK_HEAD, err));
    if (!rc_chunk_is(reader->head, "IHDR") || rc_chunk_length(reader->head) != RC_IHDR_SIZE)
        return damaged(err, "it does not start with an IHDR chunk");
    RC_TRY(read_chunk(reader, &chunk, err));
    reader->width = png_get_uint_32(chunk + RC_CHUNK_HEAD);
    reader->height = png_get_uint_32(chunk + RC_CHUNK_HEAD + 4);
    RC_TRY(rc_image_check_size(reader->width, reader->height, err));
    while (!rc_chunk_is(reader->head, "IDAT"))
        if (rc_chunk_is(reader->head, "PLTE") || rc_chunk_is(reader->head, "tRNS"))
            RC_TRY(read_chunk(reader, &chunk, err));
        else if (rc_chunk_is(reader->head, "acTL"))
            RC_TRY(read_animation_control(reader, err));
        else if (rc_chunk_is(reader->head, "fcTL") && !reader->sequence)
            RC_TRY(read_frame_control(reader, err));
        else
            RC_TRY(skip_chunk(reader, err));
    reader->header_size = reader->still.count;
    reader->starts_with_default_image = reader->sequence > 0;
    if (reader->starts_with_default_image &&
        (reader->frame.width != (int)reader->width || reader->frame.height != (int)reader->height))
        return damaged(err, "its first frame is not of the picture's size");
    return RC_OK;
}

/* An fdAT chunk is an IDAT whose data starts with a sequence number. */
static rc_status read_frame_data(rc_apng_reader *reader, rc_error *err)
{
    uint8_t *chunk;
    if (rc_chunk_length(reader->head) < SEQUENCE_SIZE)
        return damaged(err, "an fdAT chunk of frame %u is too short", reader->taken);
    RC_TRY(read_chunk(reader, &chunk, err));
    RC_TRY(check_sequence(reader, chunk + RC_CHUNK_HEAD, err));
    const uint32_t length = rc_chunk_length(chunk) - SEQUENCE_SIZE;
    png_save_uint_32(chunk, length);
    memcpy(chunk + 4, "IDAT", 4); /* NOLINT(bugprone-not-null-terminated-result) */
    memmove(chunk + RC_CHUNK_HEAD, chunk + RC_CHUNK_HEAD + SEQUENCE_SIZE, length);
    mend_crc(chunk);
    reader->still.count -= SEQUENCE_SIZE;
    return RC_OK;
}

/* Decodes the chunks of `type` up to the next frame or the end. */
static rc_status read_pixels(rc_apng_reader *reader, rc_arena *arena, const char *type, int width, int height,
                             rc_image *out, rc_error *err)
{
    reader->still.count = reader->header_size;
    uint8_t *chunk = reader->still.items + RC_PNG_SIGNATURE;
    png_save_uint_32(chunk + RC_CHUNK_HEAD, (uint32_t)width);
    png_save_uint_32(chunk + RC_CHUNK_HEAD + 4, (uint32_t)height);
    mend_crc(chunk);
    while (!rc_chunk_is(reader->head, "fcTL") && !rc_chunk_is(reader->head, "IEND"))
        if (!rc_chunk_is(reader->head, type))
            RC_TRY(skip_chunk(reader, err));
        else if (rc_chunk_is(reader->head, "IDAT"))
            RC_TRY(read_chunk(reader, &chunk, err));
        else
            RC_TRY(read_frame_data(reader, err));
    RC_TRY(append(reader, RC_PNG_END, RC_CHUNK_FRAMING, err));
    return rc_png_decode_as(arena, (rc_bytes){reader->still.items, reader->still.count}, RC_PNG_EXACT, out,
                            err);
}

rc_status rc_apng_reader_open(rc_arena *arena, FILE *stream, rc_apng_reader **out, int *frames,
                              const rc_image **default_image, rc_error *err)
{
    rc_apng_reader *reader;
    RC_NEW(arena, reader, 1, err);
    *reader = (rc_apng_reader){.arena = arena, .stream = stream};
    RC_TRY(read_header(reader, err));
    if (!reader->starts_with_default_image) {
        rc_image *image;
        RC_NEW(arena, image, 1, err);
        RC_TRY(read_pixels(reader, arena, "IDAT", (int)reader->width, (int)reader->height, image, err));
        *default_image = image;
    }
    *frames = (int)reader->frames;
    *out = reader;
    return RC_OK;
}

static rc_status read_end(rc_apng_reader *reader, rc_error *err)
{
    const uint8_t *data;
    uint8_t after[RC_PNG_SIGNATURE];
    if (!rc_chunk_is(reader->head, "IEND"))
        return damaged(err, "it has more frames than the %u that its acTL chunk claims", reader->frames);
    RC_TRY(read_data(reader, &data, err));
    return fread(after, sizeof after, 1, reader->stream) && is_signature(after) ? concatenated(err) : RC_OK;
}

rc_status rc_apng_reader_next(rc_apng_reader *reader, rc_arena *arena, rc_image *out, rc_error *err)
{
    const bool is_default_image = reader->starts_with_default_image && !reader->taken;
    if (rc_chunk_is(reader->head, "IEND"))
        return damaged(err, "it has %u of the %u frames that its acTL chunk claims", reader->taken,
                       reader->frames);
    if (!is_default_image)
        RC_TRY(read_frame_control(reader, err));
    rc_image region;
    RC_TRY(read_pixels(reader, arena, is_default_image ? "IDAT" : "fdAT", reader->frame.width,
                       reader->frame.height, &region, err));
    if (!reader->taken)
        RC_TRY((region.pixels16 ? rc_image_create16 : rc_image_create)(
            reader->arena, (int)reader->width, (int)reader->height, region.channels, &reader->canvas, err));
    RC_TRY(rc_apng_compose(arena, &reader->canvas, &reader->frame, &region, out, err));
    return ++reader->taken == reader->frames ? read_end(reader, err) : RC_OK;
}
