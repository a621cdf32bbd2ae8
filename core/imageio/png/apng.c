/* libpng does not write animations, so the chunks of its still pictures are framed anew. */
#include "core/imageio/png/apng.h"

#include "core/imageio/png/chunk.h"

#include <assert.h>
#include <math.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

struct rc_apng {
    const char *path;
    rc_unfinished_file out;
    uint32_t frames, added, sequence;
    unsigned delay[2]; /* seconds, as a fraction */
};

static void discard(void *resource)
{
    rc_file_discard(&((rc_apng *)resource)->out);
}

rc_status rc_apng_create(rc_arena *arena, const char *path, int frames, double fps, rc_apng **out,
                         rc_error *err)
{
    rc_apng *apng;
    RC_NEW(arena, apng, 1, err);
    apng->path = path;
    apng->frames = (uint32_t)frames;
    apng->delay[0] = fps < 65 ? 1000 : 50; /* Both halves have 16 bits. */
    apng->delay[1] = (unsigned)lround(fps * apng->delay[0]);
    *out = apng;
    return rc_arena_defer(arena, discard, apng, err);
}

/* Writes fcTL or fdAT, whose data starts with a running number; or acTL, which has the frames there. */
static void put_chunk(FILE *file, const char type[4], uint32_t number, const uint8_t *rest, uint32_t size)
{
    uint8_t head[RC_CHUNK_HEAD + 4], crc[4];
    png_save_uint_32(head, size + 4);
    memcpy(head + 4, type, 4);
    png_save_uint_32(head + RC_CHUNK_HEAD, number);
    png_save_uint_32(crc, (png_uint_32)crc32(crc32(0, head + 4, sizeof head - 4), rest, size));
    fwrite(head, 1, sizeof head, file);
    fwrite(rest, 1, size, file);
    fwrite(crc, 1, sizeof crc, file);
}

static void put_frame_control(rc_apng *apng, rc_bytes png)
{
    uint8_t control[22] = {0}; /* at the origin, replacing what was there */
    memcpy(control, png.data + RC_PNG_SIGNATURE + RC_CHUNK_HEAD, 8); /* IHDR's width and height */
    png_save_uint_16(control + 16, apng->delay[0]);
    png_save_uint_16(control + 18, apng->delay[1]);
    put_chunk(apng->out.stream, "fcTL", apng->sequence++, control, sizeof control);
}

rc_status rc_apng_add(rc_apng *apng, rc_bytes png, rc_error *err)
{
    static const uint8_t FOR_EVER[4] = {0};
    const uint8_t *chunk = png.data + RC_PNG_SIGNATURE;
    while (!rc_chunk_is(chunk, "IDAT"))
        chunk += rc_chunk_size(chunk);
    const bool first = apng->added++ == 0;
    if (first) {
        RC_TRY(rc_file_begin(apng->path, &apng->out, err));
        fwrite(png.data, 1, (size_t)(chunk - png.data), apng->out.stream);
        put_chunk(apng->out.stream, "acTL", apng->frames, FOR_EVER, sizeof FOR_EVER);
    }
    put_frame_control(apng, png);
    for (; rc_chunk_is(chunk, "IDAT"); chunk += rc_chunk_size(chunk))
        if (first)
            fwrite(chunk, 1, rc_chunk_size(chunk), apng->out.stream);
        else
            put_chunk(apng->out.stream, "fdAT", apng->sequence++, chunk + RC_CHUNK_HEAD,
                      rc_chunk_length(chunk));
    return rc_file_check(&apng->out, err);
}

rc_status rc_apng_finish(rc_apng *apng, rc_error *err)
{
    assert(apng->added == apng->frames);
    fwrite(RC_PNG_END, 1, RC_CHUNK_FRAMING, apng->out.stream);
    return rc_file_finish(&apng->out, err);
}
