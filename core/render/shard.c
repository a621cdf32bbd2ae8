#include "core/render/shard.h"

#include "core/base/text.h"

rc_status rc_shard_parse(const char *text, rc_shard *out, rc_error *err)
{
    int64_t number, count;
    if (!rc_scan_decimal(&text, INT32_MAX, &number) || *text++ != '/' ||
        !rc_scan_decimal(&text, INT32_MAX, &count) || *text || count == 0)
        return rc_bad_input(err, "expected a part and the number of parts, such as 2/4");
    *out = (rc_shard){(int)number, (int)count};
    if (number == 0 || number > count)
        return rc_bad_input(err, "parts are counted from 1, so give 1/%d to %d/%d", out->count, out->count,
                            out->count);
    return RC_OK;
}

bool rc_shard_has(rc_shard shard, int place)
{
    return shard.count == 0 || place % shard.count == shard.number - 1;
}
