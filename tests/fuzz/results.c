/* The targets whose input is what an earlier run wrote: a PNG file, or a report. */
#include "core/base/numbers.h"
#include "core/imageio/png/chunk.h"
#include "core/imageio/png/inflate.h"
#include "core/imageio/read.h"
#include "core/report/merge.h"
#include "core/report/write.h"
#include "tests/fuzz/fuzz.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

enum { MAX_PIXELS = 1 << 16, MAX_ROWS_SIZE = 5 * MAX_PIXELS, SIZE_AT = RC_PNG_SIGNATURE + RC_CHUNK_HEAD };

/* Makes the sums right, or hardly any change would get past them. */
static void mend_sums(uint8_t *file, size_t size)
{
    static uint8_t rows[MAX_ROWS_SIZE];
    for (size_t at = RC_PNG_SIGNATURE, length; at + RC_CHUNK_FRAMING <= size;
         at += length + RC_CHUNK_FRAMING) {
        length = png_get_uint_32(file + at);
        if (length > size - at - RC_CHUNK_FRAMING)
            return;
        uint8_t *data = file + at + RC_CHUNK_HEAD;
        if (memcmp(data - 4, "IDAT", 4) == 0 && length > 6) {
            z_stream stream = {data + 2, (uInt)length - 6, .next_out = rows, .avail_out = sizeof rows};
            if (inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END)
                png_save_uint_32(data + 2 + stream.total_in, (uint32_t)adler32_z(1, rows, stream.total_out));
            inflateEnd(&stream);
        }
        png_save_uint_32(data + length, (uint32_t)crc32_z(0, data - 4, length + 4));
    }
}

/* What the quick reader takes, libpng must read the same. */
rc_status fuzz_png(const char *path, rc_bytes input)
{
    if (input.size < SIZE_AT + 8)
        return RC_OK;
    const uint64_t pixels =
        (uint64_t)png_get_uint_32(input.data + SIZE_AT) * png_get_uint_32(input.data + SIZE_AT + 4);
    if (pixels > MAX_PIXELS && pixels <= RC_MAX_IMAGE_PIXELS)
        return RC_OK;
    uint8_t *file;
    RC_NEW(&arena, file, input.size, &err);
    memcpy(file, input.data, input.size);
    if (choice_of(input) % 16)
        mend_sums(file, input.size);
    rc_image quick, reference;
    const bool taken = rc_png_inflate(&arena, &arena, (rc_bytes){file, input.size}, &quick);
    const rc_status status = rc_png_decode(&arena, (rc_bytes){file, input.size}, true, &reference, &err);
    if (taken && status != RC_OK)
        finding("only libpng refuses: %s", err.message);
    if (taken)
        expect_same_pixels(&quick, &reference, "the quick reader and libpng");
    return status;
}

/* Alone, or with the second of two shards. */
rc_status fuzz_report(const char *path, rc_bytes input)
{
    char *paths[] = {(char *)path,
                     memmem(input.data, input.size, "\"cases\"", 7) ? "test-2.json" : "sim-2.json"};
    rc_report_record record;
    RC_TRY(rc_reports_merge(&arena, paths, memmem(input.data, input.size, "\"shard\"", 7) ? 2 : 1, &record,
                            &err));
    RC_TRY(rc_report_record_decide(&arena, &record, &err));
    record.settings.files = (rc_report_paths){"merged.json", "merged.xml", "merged.html"};
    const rc_status status = rc_report_write(&arena, &record, &err);
    remove("merged.json");
    remove("merged.xml");
    remove("merged.html");
    return status;
}
