#include "core/imageio/png/inflate.h"

#include "core/base/numbers.h"
#include "core/imageio/png/chunk.h"
#include "core/imageio/png/filter.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>

enum { BAND_BYTES = 192 << 10, ZLIB_HEADER = 2 };

typedef struct layout {
    const uint8_t *header, *palette, *pixels; /* chunks; `pixels` is the next IDAT */
} layout;

static bool is_whole(const uint8_t *chunk, size_t room)
{
    return room >= RC_CHUNK_FRAMING && rc_chunk_length(chunk) <= room - RC_CHUNK_FRAMING &&
           crc32_gzip_refl(0, chunk + 4, rc_chunk_length(chunk) + 4) ==
               png_get_uint_32(chunk + RC_CHUNK_HEAD + rc_chunk_length(chunk));
}

static bool can_be_skipped(const uint8_t *chunk)
{
    for (int i = 0; i < 4; i++) {
        const int letter = chunk[4 + i] | (i ? 'a' - 'A' : 0);
        if (letter < 'a' || letter > 'z')
            return false;
    }
    return !rc_chunk_is(chunk, "tRNS");
}

static bool find_chunks(rc_bytes file, layout *out)
{
    if (file.size < RC_PNG_SIGNATURE || png_sig_cmp(file.data, 0, RC_PNG_SIGNATURE) != 0)
        return false;
    for (const uint8_t *chunk = file.data + RC_PNG_SIGNATURE, *before = NULL;
         is_whole(chunk, (size_t)(file.data + file.size - chunk));
         before = chunk, chunk += rc_chunk_length(chunk) + RC_CHUNK_FRAMING) {
        if (!before) {
            if (!rc_chunk_is(chunk, "IHDR") || rc_chunk_length(chunk) != RC_IHDR_SIZE)
                return false;
            out->header = chunk;
        } else if (rc_chunk_is(chunk, "IEND")) {
            return out->pixels && !rc_chunk_length(chunk);
        } else if (rc_chunk_is(chunk, "IDAT") && !out->pixels) {
            out->pixels = chunk;
        } else if (rc_chunk_is(chunk, "PLTE") && !out->palette && !out->pixels) {
            out->palette = chunk;
        } else if (!can_be_skipped(chunk) && !(rc_chunk_is(chunk, "IDAT") && rc_chunk_is(before, "IDAT"))) {
            return false;
        }
    }
    return false;
}

/* An index past the file's palette is black, as it is to libpng. */
static const rc_palette *read_palette(rc_arena *arena, const uint8_t *chunk)
{
    const uint32_t size = rc_chunk_length(chunk);
    rc_palette *palette = rc_arena_alloc(arena, 1, sizeof *palette);
    if (!palette || !size || size % 3 || size > 3 * RC_PALETTE_SIZE)
        return NULL;
    palette->count = RC_PALETTE_SIZE;
    for (size_t i = 0; i < size / 3; i++)
        memcpy(&palette->colors[i], chunk + RC_CHUNK_HEAD + 3 * i, 3);
    return palette;
}

static bool create_image(rc_arena *arena, const layout *chunks, size_t file_size, rc_image *out)
{
    const uint8_t *header = chunks->header + RC_CHUNK_HEAD, depth = header[8], type = header[9];
    const int channels = type == PNG_COLOR_TYPE_PALETTE ? 1
                         : type == PNG_COLOR_TYPE_RGB   ? 3
                         : type == PNG_COLOR_TYPE_RGBA  ? 4
                                                        : 0;
    const int64_t width = png_get_uint_32(header), height = png_get_uint_32(header + 4);
    rc_error ignored;
    if (depth != 8 || !channels || header[10] || header[11] || header[12] ||
        (channels == 1) != (chunks->palette != NULL) ||
        rc_image_check_size(width, height, &ignored) != RC_OK ||
        (size_t)(width * height * channels) / RC_BEST_DEFLATION > file_size ||
        rc_image_create(arena, (int)width, (int)height, channels, out, &ignored) != RC_OK)
        return false;
    return !chunks->palette || (out->palette = read_palette(arena, chunks->palette));
}

/* Inflates until `out` is full or the stream ends. Returns the bytes made, or -1. */
static int64_t inflate_some(struct inflate_state *state, layout *chunks, uint8_t *out, size_t size)
{
    state->next_out = out;
    state->avail_out = (uint32_t)size;
    for (;;) {
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return -1;
        if (!state->avail_out || state->block_state == ISAL_BLOCK_FINISH)
            return (int64_t)(size - state->avail_out);
        if (state->avail_in || !rc_chunk_is(chunks->pixels, "IDAT"))
            return -1;
        state->next_in = (uint8_t *)chunks->pixels + RC_CHUNK_HEAD;
        state->avail_in = rc_chunk_length(chunks->pixels);
        chunks->pixels += state->avail_in + RC_CHUNK_FRAMING;
    }
}

static bool read_rows(rc_arena *scratch, layout *chunks, const rc_image *image)
{
    const size_t stride = rc_image_stride(image);
    const int band_rows = RC_MIN(image->height, (int)(BAND_BYTES / (stride + 1)));
    struct inflate_state *state = rc_arena_resize(scratch, NULL, 1, sizeof *state);
    uint8_t *band = rc_arena_resize(scratch, NULL, (size_t)band_rows, stride + 1);
    const uint8_t *above = rc_arena_alloc(scratch, stride, 1);
    const uint8_t *zlib = chunks->pixels + RC_CHUNK_HEAD;
    if (!state || !band || !above || rc_chunk_length(chunks->pixels) < ZLIB_HEADER || zlib[0] > 0x78)
        return false; /* ISA-L would let a window of more than 32 KiB pass. */
    isal_inflate_init(state);
    state->crc_flag = ISAL_ZLIB;
    const rc_cpu cpu = rc_cpu_resolve(RC_CPU_AUTO);
    for (int y = 0; y < image->height;) {
        const size_t size = (size_t)RC_MIN(band_rows, image->height - y) * (stride + 1);
        if (inflate_some(state, chunks, band, size) != (int64_t)size)
            return false;
        for (const uint8_t *row = band; row < band + size; row += stride + 1, y++) {
            if (row[0] > RC_ROW_PAETH)
                return false;
            uint8_t *out = rc_image_at(image, 0, y);
            RC_VARIANT(cpu, rc_unfilter_row)
            (row[0], (rc_filter_input){row + 1, above, (int)stride, image->channels}, out);
            above = out;
        }
    }
    /* The stream must end here, which checks its sum. */
    return inflate_some(state, chunks, band, 1) == 0;
}

bool rc_png_inflate(rc_arena *arena, rc_arena *scratch, rc_bytes file, rc_image *out)
{
    layout chunks = {0};
    return find_chunks(file, &chunks) && create_image(arena, &chunks, file.size, out) &&
           read_rows(scratch, &chunks, out);
}
