/* An entry is a file's bytes, followed by their checksum. Its date is that of its last use. */
#include "core/capture/simulator/build_cache.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "verilator-"
#define UNFINISHED ".part"

enum {
    MAX_BYTES = 1 << 30,
    MAX_ENTRIES = 1000,
    ABANDONED_SECONDS = 3600,
    TURN_SECONDS = 60,
    TURN_POLL_MS = 20
};

typedef struct entry {
    const char *name;
    struct stat info;
} entry;

/* False if the user has no cache. */
static bool entry_path(const char *name, rc_checksum key, char out[PATH_MAX])
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const bool named = cache && cache[0];
    return (named || (home && home[0])) &&
           snprintf(out, PATH_MAX, "%s%s/rendercli/" PREFIX "%016" PRIx64 "%016" PRIx64 "-%s",
                    named ? cache : home, named ? "" : "/.cache", key.high, key.low, name) < PATH_MAX;
}

/* Makes it if need be. -1 on failure. */
static int open_folder(void)
{
    char path[PATH_MAX];
    if (!entry_path("", (rc_checksum){0}, path) || rc_make_parents(path, &(rc_error){""}) != RC_OK)
        return -1;
    path[rc_path_name(path) - path] = 0;
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* The other may have been suspended, so the wait has an end. */
int rc_build_cache_take_turn(const rc_progress *progress)
{
    const int folder = open_folder();
    const double deadline = rc_wall_seconds() + TURN_SECONDS;
    while (flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && rc_wall_seconds() < deadline &&
           !rc_progress_cancelled(progress))
        poll(NULL, 0, TURN_POLL_MS);
    return folder;
}

static rc_checksum checksum_of(rc_bytes bytes)
{
    rc_checksum sum = {0};
    rc_checksum_add(&sum, bytes.data, bytes.size);
    return sum;
}

/* A child that another thread is starting holds our descriptor until its exec, and meanwhile the file cannot
 * be run. Its lock goes with the last copy of the descriptor. */
static bool write_program(const char *path, rc_bytes bytes)
{
    const int writer = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700);
    if (writer < 0)
        return false;
    flock(writer, LOCK_EX);
    bool whole = write(writer, bytes.data, bytes.size) == (ssize_t)bytes.size;
    whole = close(writer) == 0 && whole;
    const int reader = open(path, O_RDONLY | O_CLOEXEC);
    if (reader >= 0) {
        flock(reader, LOCK_SH);
        close(reader);
    }
    if (!whole)
        unlink(path);
    return whole;
}

bool rc_build_cache_copy(const char *scratch, const char *name, rc_checksum key)
{
    char path[PATH_MAX];
    const char *copy;
    rc_arena arena = {0};
    rc_bytes bytes;
    rc_error ignored;
    bool copied =
        entry_path(name, key, path) && rc_path_join(&arena, scratch, name, &copy, &ignored) == RC_OK &&
        rc_file_read(&arena, path, MAX_BYTES, &bytes, &ignored) == RC_OK && bytes.size > sizeof(rc_checksum);
    if (copied) {
        bytes.size -= sizeof(rc_checksum);
        const rc_checksum sum = checksum_of(bytes);
        copied = memcmp(&sum, bytes.data + bytes.size, sizeof sum) == 0 && write_program(copy, bytes);
        utimensat(AT_FDCWD, path, NULL, 0);
    }
    rc_arena_free(&arena);
    return copied;
}

bool rc_build_cache_link(const char *scratch, const char *name, rc_checksum key)
{
    char path[PATH_MAX];
    if (!entry_path(name, key, path) || rc_scratch_link(scratch, name, path, &(rc_error){""}) != RC_OK)
        return false;
    utimensat(AT_FDCWD, path, NULL, 0);
    return true;
}

static int newest_first(const void *a, const void *b)
{
    const struct timespec x = ((const entry *)a)->info.st_mtim, y = ((const entry *)b)->info.st_mtim;
    return x.tv_sec != y.tv_sec ? (x.tv_sec < y.tv_sec ? 1 : -1)
                                : (x.tv_nsec < y.tv_nsec) - (x.tv_nsec > y.tv_nsec);
}

static rc_status trim(rc_arena *arena, DIR *folder, rc_error *err)
{
    RC_LIST(entry) entries = {0};
    for (const struct dirent *found; (found = readdir(folder));) {
        entry next;
        if (strncmp(found->d_name, PREFIX, strlen(PREFIX)) != 0 ||
            fstatat(dirfd(folder), found->d_name, &next.info, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (rc_path_ends_with(found->d_name, UNFINISHED) &&
            time(NULL) - next.info.st_mtime > ABANDONED_SECONDS) {
            unlinkat(dirfd(folder), found->d_name, 0);
            continue;
        }
        RC_TRY(rc_arena_printf(arena, &next.name, err, "%s", found->d_name));
        RC_PUSH(arena, entries, next, err);
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(entry), newest_first);
    int64_t bytes = 0;
    for (size_t i = 0; i < entries.count; i++) {
        bytes += entries.items[i].info.st_size;
        if (bytes > MAX_BYTES || i >= MAX_ENTRIES)
            unlinkat(dirfd(folder), entries.items[i].name, 0);
    }
    return RC_OK;
}

/* rc_file_write() tells writers apart by their process's number, which threads and containers share. */
static void write_entry(const char *path, rc_bytes bytes)
{
    char unfinished[PATH_MAX + 16];
    snprintf(unfinished, sizeof unfinished, "%s-XXXXXX" UNFINISHED, path);
    const int file = mkostemps(unfinished, strlen(UNFINISHED), O_CLOEXEC);
    if (file < 0)
        return;
    const rc_checksum sum = checksum_of(bytes);
    fchmod(file, 0644);
    const bool whole = write(file, bytes.data, bytes.size) == (ssize_t)bytes.size &&
                       write(file, &sum, sizeof sum) == (ssize_t)sizeof sum;
    if (close(file) != 0 || !whole || rename(unfinished, path) != 0)
        unlink(unfinished);
}

void rc_build_cache_keep(const char *scratch, const char *name, rc_checksum key)
{
    char path[PATH_MAX];
    const char *built;
    rc_arena arena = {0};
    rc_bytes bytes;
    rc_error ignored;
    DIR *folder = fdopendir(open_folder());
    if (!folder)
        return;
    if (entry_path(name, key, path) && rc_path_join(&arena, scratch, name, &built, &ignored) == RC_OK &&
        rc_file_read(&arena, built, MAX_BYTES, &bytes, &ignored) == RC_OK) {
        write_entry(path, bytes);
        trim(&arena, folder, &ignored);
    }
    closedir(folder);
    rc_arena_free(&arena);
}
