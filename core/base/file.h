/* Reading whole files, and writing files that appear whole or not at all. */
#ifndef RC_BASE_FILE_H
#define RC_BASE_FILE_H

#include "core/base/arena.h"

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

/* Need not check its writes: the stream's error flag is checked afterwards. */
typedef rc_status rc_file_filler(FILE *file, const void *content, rc_error *err);

/* Fills a hidden file beside `path`, then renames it. */
rc_status rc_file_write(const char *path, rc_file_filler *fill, const void *content, rc_error *err);
/* The same, creating the file's folder as needed. */
rc_status rc_file_create(const char *path, rc_file_filler *fill, const void *content, rc_error *err);

/* Creates the folders above `path`, and `path` itself if it ends with a slash. */
rc_status rc_make_parents(const char *path, rc_error *err);

#endif
