#include "core/scene/tiled/chunk.h"

#include "core/base/base64.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MAX_CELLS = 1 << 25, ZLIB_OR_GZIP = 32 + MAX_WBITS };

/* `out` has room for one byte more than `size`, which shows that there is too much. */
static rc_status decompress(rc_bytes packed, void *out, size_t size, size_t *found, rc_error *err)
{
    z_stream stream = {
        .next_in = packed.data, .avail_in = (uInt)packed.size, .next_out = out, .avail_out = (uInt)size + 1};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return rc_out_of_memory(err);
    const int result = inflate(&stream, Z_FINISH);
    *found = stream.total_out;
    inflateEnd(&stream);
    return result == Z_STREAM_END || *found > size
               ? RC_OK
               : rc_bad_input(err, "the compressed tiles are damaged or cut short");
}

static rc_status read_data(rc_arena *arena, const cJSON *data, const char *compression, rc_chunk *chunk,
                           rc_error *err)
{
    const size_t count = (size_t)chunk->width * (size_t)chunk->height, size = count * sizeof(uint32_t);
    uint32_t *gids;
    RC_NEW(arena, gids, count + 1, err);
    chunk->gids = gids;
    size_t found = 0;
    if (cJSON_IsString(data)) {
        rc_bytes bytes;
        RC_TRY(rc_base64_decode(arena, data->valuestring, &bytes, err));
        found = bytes.size;
        if (*compression)
            RC_TRY(decompress(bytes, gids, size, &found, err));
        else if (found == size)
            memcpy(gids, bytes.data, size); /* little-endian, like every machine that we run on */
    }
    for (const cJSON *gid = data->child; gid && found <= size; gid = gid->next, found += sizeof *gids)
        gids[found / sizeof *gids] = (uint32_t)gid->valuedouble;
    if (found != size)
        return rc_bad_input(err, "has %s tiles than its %dx%d cells", found < size ? "fewer" : "more",
                            chunk->width, chunk->height);
    return RC_OK;
}

rc_status rc_chunk_read(rc_arena *arena, const rc_json *file, const cJSON *layer, const cJSON *item,
                        int64_t *cells, rc_chunk *out, rc_error *err)
{
    *out = (rc_chunk){rc_json_int(item, "x"), rc_json_int(item, "y"), rc_json_int(item, "width"),
                      rc_json_int(item, "height"), NULL};
    const cJSON *data = rc_json_get(item, "data");
    if (!data)
        return rc_bad_json(err, file, item, "\"data\" is missing");
    const char *compression = rc_json_text(layer, "compression");
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
        return rc_bad_json(err, file, rc_json_get(layer, "compression"),
                           "%.40s is not read; in Tiled's Map Properties, set Tile Layer Format to CSV, zlib "
                           "or gzip",
                           compression);
    if (out->width == 0 || out->height == 0)
        return rc_bad_json(err, file, item, "needs a \"width\" and a \"height\" above 0");
    *cells += (int64_t)out->width * out->height;
    if (*cells > MAX_CELLS)
        return rc_bad_json(err, file, item, "takes the map's layers past the limit of %d cells", MAX_CELLS);
    RC_TRY_AT(file, data, err, read_data(arena, data, compression, out, err));
    return RC_OK;
}
