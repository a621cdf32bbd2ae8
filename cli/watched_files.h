/* The files that --watch looks at. They are polled, as a network file system or a container's mount tells of
 * no change, and by path, as editors save by replacing a file. */
#ifndef RC_CLI_WATCHED_FILES_H
#define RC_CLI_WATCHED_FILES_H

#include "core/base/checksum.h"
#include "core/base/name_table.h"
#include "core/base/text.h"

#include <time.h>

/* Starts as {0}. */
typedef struct watched_files {
    rc_arena arena;
    RC_LIST(struct watched_file *) files;
    rc_name_table by_name;
    rc_strings scratch_folders;
    struct timespec started;
    bool is_whole; /* the run has come to a verdict, so the files that it did not name no longer count */
} watched_files;

/* Before a run: takes each file as it is now. */
rc_status watched_files_start_run(watched_files *watched, rc_error *err);
/* `record` is as core/base/dependencies.h writes it. */
rc_status watched_files_add(watched_files *watched, const char *record, rc_error *err);
/* One that has changed since the run started, or NULL. `state` is that of them all. */
const char *watched_files_find_change(const watched_files *watched, rc_checksum *state);
/* Those that the run named, and that exist. */
int watched_files_count(const watched_files *watched);

#endif
