/* Reading whole files, and writing files that appear whole or not at all. */
#ifndef RC_BASE_FILE_H
#define RC_BASE_FILE_H

#include "core/base/arena.h"
#include "core/base/checksum.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct rc_bytes {
    const uint8_t *data;
    size_t size;
} rc_bytes;

/* Refuses a file of more than `limit` bytes. A NUL follows the data. */
rc_status rc_file_read(rc_arena *arena, const char *path, size_t limit, rc_bytes *out, rc_error *err);
/* The same for UTF-8 text, without its byte order mark. */
rc_status rc_file_read_text(rc_arena *arena, const char *path, size_t limit, const char **out, rc_error *err);
/* Adds the bytes of a regular file. Anything else adds nothing, and is left for its reader to refuse. */
void rc_file_add_to_checksum(const char *path, rc_checksum *checksum);

/* The open descriptor that `path` stands for, as /dev/stdout and /dev/fd/3 do, or -1. Writing to such a path
 * goes on where the descriptor is, so a log loses nothing. */
int rc_file_descriptor_of(const char *path);
/* Whether `path` is a link that writing would replace, leaving its target alone. */
bool rc_file_replaces_link(const char *path);

/* Need not check its writes: the stream's error flag is checked afterwards. */
typedef rc_status rc_file_filler(FILE *file, const void *content, rc_error *err);

/* Fills a hidden file beside `path`, then renames it. */
rc_status rc_file_write(const char *path, rc_file_filler *fill, const void *content, rc_error *err);
/* The same, creating the file's folder as needed. */
rc_status rc_file_create(const char *path, rc_file_filler *fill, const void *content, rc_error *err);

/* rc_file_write() in steps, for a file that takes long. Starts as {0}. */
typedef struct rc_unfinished_file {
    FILE *stream;
    const char *path;
    char hidden[PATH_MAX + 256]; /* empty if `path` itself is being written */
} rc_unfinished_file;

rc_status rc_file_begin(const char *path, rc_unfinished_file *out, rc_error *err);
/* Fails if a write has. */
rc_status rc_file_check(const rc_unfinished_file *file, rc_error *err);
rc_status rc_file_finish(rc_unfinished_file *file, rc_error *err);
/* Does nothing to a file that is finished, or not begun. */
void rc_file_discard(rc_unfinished_file *file);
/* Whether `name` is that of a hidden file whose writer does not run on this machine. If so, gives the name
 * that it was to have. Not to be asked while this process is writing. */
bool rc_file_is_abandoned(const char *name, char meant[NAME_MAX + 1]);

/* Lets SIGALRM reach this thread, or blocks it here and in the threads started later. Heeded only round a
 * write to a pipe, it ends that write when the reader has stalled, whichever thread got the signal to stop.
 */
void rc_file_heed_alarm(bool heed);

/* Creates the folders above `path`, and `path` itself if it ends with a slash. */
rc_status rc_make_parents(const char *path, rc_error *err);

#endif
