#include "core/imageio/png/deflate.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/imageio/png/chunk.h"
#include "core/imageio/png/filter.h"
#include "core/imageio/png/huffman.h"

#include <assert.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

enum { BAND_BYTES = 256 << 10, ZLIB_HEADER = 2, ZLIB_TRAILER = 4, LEAD_BYTES = 16 };
enum { TRIAL_PLACES = 6, TRIAL_ROWS = 3 };

typedef struct method {
    rc_row_filter filter;
    bool matches; /* ISA-L's search: slower than runs, but it pays in patterns and thin lines */
} method;

typedef struct band {
    uint8_t *chunk;
    size_t size, filtered_size; /* `size` is of the chunk's data */
    uint32_t adler;
} band;

typedef struct compressor {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    uint8_t *filtered;
    rc_deflate_token *tokens;
} compressor;

struct rc_deflater {
    const rc_image *image;
    rc_cpu cpu;
    method method;
    int threads, band_count, band_rows;
    size_t band_capacity;
    band *bands;
    compressor *compressors;
    uint8_t *zeros; /* the row above the first */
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
    deflater->band_capacity = rc_block_capacity(filtered_size);

    RC_NEW(arena, deflater->zeros, row_size, err);
    RC_NEW(arena, deflater->bands, deflater->band_count, err);
    /* Little of this room is ever touched, so it is kept out of the arena's huge pages. */
    const size_t room = RC_CHUNK_FRAMING + ZLIB_HEADER + deflater->band_capacity + ZLIB_TRAILER;
    uint8_t *chunks = malloc(room * (size_t)deflater->band_count);
    if (!chunks)
        return rc_out_of_memory(err);
    RC_TRY(rc_arena_defer(arena, free, chunks, err));
    for (int i = 0; i < deflater->band_count; i++)
        deflater->bands[i].chunk = chunks + room * (size_t)i;
    RC_NEW(arena, deflater->compressors, deflater->threads, err);
    for (int i = 0; i < deflater->threads; i++) {
        RC_NEW(arena, deflater->compressors[i].filtered, filtered_size + RC_RUN_SLACK, err);
        RC_NEW(arena, deflater->compressors[i].tokens, filtered_size + RC_RUN_SLACK, err);
    }
    *out = deflater;
    return RC_OK;
}

static size_t filter_rows(const rc_deflater *deflater, method how, int top, int bottom, uint8_t *out)
{
    const rc_image *image = deflater->image;
    const size_t stride = rc_image_stride(image);
    for (int y = top; y < bottom; y++, out += stride + 1) {
        const uint8_t *bytes = rc_image_at(image, 0, y);
        const rc_filter_input row = {bytes, y ? bytes - stride : deflater->zeros, (int)stride,
                                     image->channels};
        out[0] = (uint8_t)how.filter;
        RC_VARIANT(deflater->cpu, rc_filter_row)(how.filter, row, out + 1);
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

static size_t compress_matches(compressor *own, size_t size, bool last, uint8_t *out, size_t capacity)
{
    struct isal_zstream *stream = &own->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = own->tables;
    stream->level_buf_size = sizeof own->tables;
    stream->next_in = own->filtered;
    stream->next_out = out;
    stream->avail_out = (uint32_t)capacity;
    /* When ISA-L 2.30's fast loop starts a stream, about one result in a thousand depends on the stream's
     * address. A few bytes flushed first are too few for that loop. */
    const size_t lead = size > LEAD_BYTES ? LEAD_BYTES : 0;
    if (lead)
        feed(stream, lead, SYNC_FLUSH);
    stream->end_of_stream = last;
    /* A full flush ends on a byte, so that the next band can follow. */
    feed(stream, size - lead, last ? NO_FLUSH : FULL_FLUSH);
    return stream->total_out;
}

static size_t compress_filtered(const rc_deflater *deflater, compressor *own, method how, size_t size,
                                bool last, uint8_t *out)
{
    if (how.matches)
        return compress_matches(own, size, last, out, deflater->band_capacity);
    const int distance = deflater->image->channels;
    const int count =
        RC_VARIANT(deflater->cpu, rc_find_runs)(own->filtered, (int)size, distance, own->tokens);
    return rc_write_block(own->tokens, count, distance, last, out);
}

/* The compressed size of a few rows from all over the picture. */
static size_t try_method(const rc_deflater *deflater, method how)
{
    compressor *own = deflater->compressors;
    const int rows = RC_MIN(TRIAL_ROWS, deflater->band_rows),
              places = RC_MIN(TRIAL_PLACES, deflater->band_rows / rows);
    size_t size = 0;
    for (int i = 0; i < places; i++) {
        const int top = (deflater->image->height - rows) * (i + 1) / (places + 1);
        size += filter_rows(deflater, how, top, top + rows, own->filtered + size);
    }
    return compress_filtered(deflater, own, how, size, true, deflater->bands->chunk);
}

static method choose_method(const rc_deflater *deflater)
{
    static const method METHODS[] = {{RC_ROW_UP, false},
                                     {RC_ROW_PAETH, false},
                                     {RC_ROW_NONE, false},
                                     {RC_ROW_PAETH, true},
                                     {RC_ROW_NONE, true}};
    method best = METHODS[0];
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < RC_COUNT(METHODS); i++) {
        const size_t size = try_method(deflater, METHODS[i]),
                     cost = size + (METHODS[i].matches ? size / 5 : 0);
        if (cost < least) {
            least = cost;
            best = METHODS[i];
        }
    }
    return best;
}

static void compress_band(void *context, int index, int thread)
{
    rc_deflater *deflater = context;
    compressor *own = &deflater->compressors[thread];
    band *out = &deflater->bands[index];
    const int top = index * deflater->band_rows;
    const int bottom = RC_MIN(top + deflater->band_rows, deflater->image->height);
    out->filtered_size = filter_rows(deflater, deflater->method, top, bottom, own->filtered);
    out->adler = isal_adler32(1, own->filtered, out->filtered_size);
    out->size = index == 0 ? ZLIB_HEADER : 0;
    out->size += compress_filtered(deflater, own, deflater->method, out->filtered_size,
                                   index == deflater->band_count - 1, out->chunk + RC_CHUNK_HEAD + out->size);
}

int rc_deflater_run(rc_deflater *deflater, const rc_image *image, rc_cpu cpu, double *helpers_ms)
{
    deflater->image = image;
    deflater->cpu = rc_cpu_resolve(cpu);
    deflater->method = choose_method(deflater);
    const double start = rc_thread_cpu_ms();
    *helpers_ms += rc_parallel(deflater->threads, deflater->band_count, compress_band, deflater);
    *helpers_ms -= rc_thread_cpu_ms() - start;

    band *first = deflater->bands, *last = first + deflater->band_count - 1;
    uLong adler = first->adler;
    for (const band *next = first + 1; next <= last; next++)
        adler = adler32_combine(adler, next->adler, (z_off_t)next->filtered_size);
    png_save_uint_16(first->chunk + RC_CHUNK_HEAD, 0x7801); /* Deflate with a 32 KiB window. */
    png_save_uint_32(last->chunk + RC_CHUNK_HEAD + last->size, (png_uint_32)adler);
    last->size += ZLIB_TRAILER;
    return deflater->band_count;
}

rc_bytes rc_deflater_chunk(const rc_deflater *deflater, int index)
{
    uint8_t *chunk = deflater->bands[index].chunk;
    const size_t size = deflater->bands[index].size;
    png_save_uint_32(chunk, (png_uint_32)size);
    memcpy(chunk + 4, (char[4]){'I', 'D', 'A', 'T'}, 4);
    png_save_uint_32(chunk + RC_CHUNK_HEAD + size, crc32_gzip_refl(0, chunk + 4, size + 4));
    return (rc_bytes){chunk, size + RC_CHUNK_FRAMING};
}
