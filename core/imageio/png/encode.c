#include "core/imageio/png/encode.h"

#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/imageio/png/chunk.h"
#include "core/imageio/png/deflate.h"
#include "core/imageio/png/stamp.h"

#include <png.h>
#include <string.h>

typedef struct png_job {
    rc_png_writer *writer;
    const rc_image *image;
} png_job;

static void keep_bytes(png_structp png, png_bytep data, size_t size)
{
    rc_png_writer *writer = png_get_io_ptr(png);
    const size_t needed = writer->bytes.count + size;
    if (needed > writer->bytes.capacity) {
        const size_t capacity = needed + needed / 2 + (64 << 10);
        uint8_t *grown = rc_arena_resize(writer->arena, writer->bytes.items, capacity, 1);
        if (!grown)
            png_error(png, "out of memory");
        writer->bytes.items = grown;
        writer->bytes.capacity = capacity;
    }
    memcpy(writer->bytes.items + writer->bytes.count, data, size);
    writer->bytes.count = needed;
}

static void write_rows_by_libpng(png_structp png, const rc_image *image)
{
    png_set_swap(png);
    for (int y = 0; y < image->height; y++)
        png_write_row(png,
                      image->pixels16 ? (png_bytep)rc_image_at16(image, 0, y) : rc_image_at(image, 0, y));
}

#ifdef RC_HAVE_ISAL

rc_status rc_png_writer_init(rc_arena *arena, const rc_image *like, int threads, rc_png_writer *out,
                             rc_error *err)
{
    /* Room for most files, so that they are not moved as they grow. */
    const size_t room = RC_MIN(rc_image_stride(like) * (size_t)like->height / 2, (size_t)1 << 20);
    *out = (rc_png_writer){.arena = arena, .bytes.capacity = room};
    RC_NEW(arena, out->bytes.items, out->bytes.capacity, err);
    return rc_deflater_create(arena, like, threads, &out->deflater, err);
}

static void write_pixels(png_structp png, const png_job *job)
{
    rc_png_writer *writer = job->writer;
    const int chunks = rc_deflater_run(writer->deflater, job->image, writer->cpu, &writer->helpers_ms);
    for (int i = 0; i < chunks; i++) {
        const rc_bytes chunk = rc_deflater_chunk(writer->deflater, i);
        keep_bytes(png, (png_bytep)chunk.data, chunk.size);
    }
}

#else

rc_status rc_png_writer_init(rc_arena *arena, const rc_image *like, int threads, rc_png_writer *out,
                             rc_error *err)
{
    (void)like, (void)threads, (void)err;
    *out = (rc_png_writer){.arena = arena};
    return RC_OK;
}

static void write_pixels(png_structp png, const png_job *job)
{
    write_rows_by_libpng(png, job->image);
}

#endif

static void write_header(png_structp png, png_infop info, const rc_image *image)
{
    const rc_palette *palette = image->palette;
    const int direct = image->channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, image->pixels16 ? 16 : 8,
                 palette ? PNG_COLOR_TYPE_PALETTE : direct, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (palette) {
        png_color entries[RC_PALETTE_SIZE];
        for (int i = 0; i < palette->count; i++)
            rc_pixel_store((uint8_t *)&entries[i], palette->colors[i], 3);
        png_set_PLTE(png, info, entries, palette->count);
    }
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_write_info(png, info);
}

static void png_failed(png_structp png, png_const_charp message)
{
    rc_error_set(png_get_error_ptr(png), "cannot encode a PNG: %s", message);
    png_longjmp(png, 1);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static rc_bytes bytes_so_far(const rc_png_writer *writer)
{
    return (rc_bytes){writer->bytes.items, writer->bytes.count};
}

static void write_comment(png_structp png, const char *comment)
{
    png_write_chunk_start(png, (png_const_bytep) "tEXt",
                          (png_uint_32)(sizeof RC_PNG_COMMENT + strlen(comment)));
    png_write_chunk_data(png, (png_const_bytep)RC_PNG_COMMENT, sizeof RC_PNG_COMMENT);
    png_write_chunk_data(png, (png_const_bytep)comment, strlen(comment));
    png_write_chunk_end(png);
}

static void write_chunks(png_structp png, png_infop info, const png_job *job)
{
    const rc_checksum *inputs = job->writer->inputs;
    write_header(png, info, job->image);
    if (inputs) {
        const rc_png_stamp stamp = rc_png_stamp_of(*inputs);
        png_write_chunk(png, (png_const_bytep) "tEXt", (png_const_bytep)stamp.text, sizeof stamp.text - 1);
    }
    if (job->writer->comment)
        write_comment(png, job->writer->comment);
    if (job->image->pixels16)
        write_rows_by_libpng(png, job->image);
    else
        write_pixels(png, job);
    if (inputs) {
        const rc_checksum seal = rc_seal_of(bytes_so_far(job->writer));
        png_write_chunk(png, (png_const_bytep)RC_SEAL_CHUNK, (png_const_bytep)&seal, sizeof seal);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

rc_status rc_png_writer_encode(rc_png_writer *writer, const rc_image *image, rc_bytes *out, rc_error *err)
{
    writer->bytes.count = 0;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, err, png_failed, NULL);
    png_infop info = png_create_info_struct(png);
    volatile rc_status status = RC_ENVIRONMENT_ERROR;
    if (!info) {
        status = rc_out_of_memory(err);
    } else if (!setjmp(png_jmpbuf(png))) {
        png_set_write_fn(png, writer, keep_bytes, flush_nothing);
        write_chunks(png, info, &(png_job){writer, image});
        status = RC_OK;
    }
    png_destroy_write_struct(&png, &info);
    *out = bytes_so_far(writer);
    return status;
}

static rc_status fill_with_bytes(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_bytes *bytes = content;
    fwrite(bytes->data, 1, bytes->size, file);
    return RC_OK;
}

rc_status rc_png_writer_save(rc_png_writer *writer, const rc_image *image, const char *path, rc_error *err)
{
    rc_bytes bytes;
    RC_TRY(rc_png_writer_encode(writer, image, &bytes, err));
    return rc_file_write(path, fill_with_bytes, &bytes, err);
}

rc_status rc_png_save(const rc_image *image, const char *path, rc_error *err)
{
    rc_arena arena = {0};
    rc_png_writer writer;
    rc_status status = rc_png_writer_init(&arena, image, 1, &writer, err);
    if (status == RC_OK)
        status = rc_png_writer_save(&writer, image, path, err);
    rc_arena_free(&arena);
    return status;
}
