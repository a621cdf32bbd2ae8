#include "core/imageio/png/runs.h"

#include "core/base/numbers.h"

int rc_find_runs(const uint8_t *bytes, int size, int distance, rc_deflate_token *out)
{
    int count = 0;
    for (int at = 0; at < size;) {
        int end = at;
        while (end >= distance && end < size && bytes[end] == bytes[end - distance])
            end++;
        if (end - at >= RC_WORTHWHILE_RUN)
            while (end - at >= RC_SHORTEST_MATCH) {
                const int length = RC_MIN(end - at, RC_LONGEST_MATCH);
                out[count++] = (rc_deflate_token)(RC_RUN + length);
                at += length;
            }
        for (end = RC_MIN(end + 1, size); at < end; at++)
            out[count++] = bytes[at];
    }
    return count;
}
