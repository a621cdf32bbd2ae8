#include "core/image/deflate.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"

#include <assert.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

enum { BAND_BYTES = 256 << 10, ZLIB_HEADER = 2, ZLIB_TRAILER = 4, LEAD_BYTES = 16 };

typedef struct band {
    uint8_t *data;
    size_t size, filtered_size;
    uint32_t adler;
} band;

typedef struct compressor {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    uint8_t *filtered;
} compressor;

struct rc_deflater {
    const rc_image *image;
    int threads, band_count, band_rows;
    size_t band_capacity;
    band *bands;
    compressor *compressors;
};

rc_status rc_deflater_create(rc_arena *arena, const rc_image *like, int threads, rc_deflater **out,
                             rc_error *err)
{
    rc_deflater *deflater;
    RC_NEW(arena, deflater, 1, err);
    const size_t row_size = rc_image_stride(like) + 1;
    deflater->band_count = (int)rc_ceil_div((int64_t)row_size * like->height, BAND_BYTES);
    deflater->band_rows = (int)rc_ceil_div(like->height, deflater->band_count);
    deflater->band_count = (int)rc_ceil_div(like->height, deflater->band_rows);
    deflater->threads = RC_MIN(threads, deflater->band_count);
    const size_t filtered_size = row_size * (size_t)deflater->band_rows;
    /* Noise takes at most 9 bits a byte, and a table for each block. */
    deflater->band_capacity = filtered_size + filtered_size / 4 + 1024;

    RC_NEW(arena, deflater->bands, deflater->band_count, err);
    for (int i = 0; i < deflater->band_count; i++)
        RC_NEW(arena, deflater->bands[i].data, ZLIB_HEADER + deflater->band_capacity + ZLIB_TRAILER, err);
    RC_NEW(arena, deflater->compressors, deflater->threads, err);
    for (int i = 0; i < deflater->threads; i++)
        RC_NEW(arena, deflater->compressors[i].filtered, filtered_size, err);
    *out = deflater;
    return RC_OK;
}

static void subtract_rows(uint8_t *restrict out, const uint8_t *row, const uint8_t *above, size_t size)
{
    for (size_t i = 0; i < size; i++)
        out[i] = (uint8_t)(row[i] - above[i]);
}

static size_t filter_rows(const rc_image *image, int top, int bottom, uint8_t *out)
{
    const size_t stride = rc_image_stride(image);
    for (int y = top; y < bottom; y++, out += stride + 1) {
        const uint8_t *row = rc_image_at(image, 0, y);
        out[0] = y ? PNG_FILTER_VALUE_UP : PNG_FILTER_VALUE_NONE;
        if (y)
            subtract_rows(out + 1, row, row - stride, stride);
        else
            memcpy(out + 1, row, stride);
    }
    return (stride + 1) * (size_t)(bottom - top);
}

static void feed(struct isal_zstream *stream, size_t size, uint16_t flush)
{
    stream->avail_in = (uint32_t)size;
    stream->flush = flush;
    const int result = isal_deflate(stream);
    assert(result == COMP_OK && stream->avail_in == 0 && stream->avail_out > 0);
    (void)result;
}

static void compress_band(void *context, int index, int thread)
{
    rc_deflater *deflater = context;
    compressor *own = &deflater->compressors[thread];
    band *out = &deflater->bands[index];
    const int top = index * deflater->band_rows;
    const int bottom = RC_MIN(top + deflater->band_rows, deflater->image->height);
    out->filtered_size = filter_rows(deflater->image, top, bottom, own->filtered);
    out->adler = isal_adler32(1, own->filtered, out->filtered_size);

    const size_t header = index == 0 ? ZLIB_HEADER : 0;
    struct isal_zstream *stream = &own->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = own->tables;
    stream->level_buf_size = sizeof own->tables;
    stream->next_in = own->filtered;
    stream->next_out = out->data + header;
    stream->avail_out = (uint32_t)deflater->band_capacity;
    /* When ISA-L 2.30's fast loop starts a stream, about one result in a thousand depends on the stream's
     * address. A few bytes flushed first are too few for that loop. */
    const size_t lead = out->filtered_size > LEAD_BYTES ? LEAD_BYTES : 0;
    if (lead)
        feed(stream, lead, SYNC_FLUSH);
    stream->end_of_stream = index == deflater->band_count - 1;
    /* A full flush ends on a byte, so that the next band can follow. */
    feed(stream, out->filtered_size - lead, stream->end_of_stream ? NO_FLUSH : FULL_FLUSH);
    out->size = header + stream->total_out;
}

int rc_deflater_run(rc_deflater *deflater, const rc_image *image, double *helpers_ms)
{
    deflater->image = image;
    const double start = rc_thread_cpu_ms();
    *helpers_ms += rc_parallel(deflater->threads, deflater->band_count, compress_band, deflater);
    *helpers_ms -= rc_thread_cpu_ms() - start;

    band *first = deflater->bands, *last = first + deflater->band_count - 1;
    uLong adler = first->adler;
    for (const band *next = first + 1; next <= last; next++)
        adler = adler32_combine(adler, next->adler, (z_off_t)next->filtered_size);
    png_save_uint_16(first->data, 0x7801); /* Deflate with a 32 KiB window. */
    png_save_uint_32(last->data + last->size, (png_uint_32)adler);
    last->size += ZLIB_TRAILER;
    return deflater->band_count;
}

rc_bytes rc_deflater_piece(const rc_deflater *deflater, int index)
{
    return (rc_bytes){deflater->bands[index].data, deflater->bands[index].size};
}
