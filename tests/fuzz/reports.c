/* The target whose input is a report that an earlier run wrote. */
#include "core/report/merge.h"
#include "core/report/write.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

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
