#include "cli/watched_files.h"

#include "core/base/dependencies.h"
#include "core/base/path.h"
#include "core/imageio/endings.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

typedef struct watched_file {
    const char *name; /* the letter of its kind, and its path */
    rc_checksum state;
    bool is_named;    /* by the latest run */
    bool is_written;  /* by the design, in that run */
    bool was_written; /* in the one before; it may be written again before we are told */
    bool is_late;     /* it had changed by the time that it was first named */
} watched_file;

static rc_checksum pictures_of(const char *folder)
{
    rc_checksum sum = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return sum;
    sum.low = 1;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        rc_checksum name = {0};
        if (entry->d_name[0] != '.' && rc_picture_format_of(entry->d_name) != RC_FORMAT_NONE)
            rc_checksum_add(&name, entry->d_name, strlen(entry->d_name));
        sum.low += name.low;
    }
    closedir(listing);
    return sum;
}

/* Of a folder or a pipe, only that it is there: their dates move for other reasons. */
static rc_checksum state_of(const char *name)
{
    rc_checksum state = {0};
    struct stat info;
    if (name[0] == RC_DEPENDS_ON_PICTURES)
        return pictures_of(name + 1);
    if (stat(name + 1, &info) != 0)
        return state;
    const int64_t facts[] = {info.st_mode,        (int64_t)info.st_ino, info.st_size,
                             info.st_mtim.tv_sec, info.st_mtim.tv_nsec, info.st_ctim.tv_sec,
                             info.st_ctim.tv_nsec};
    rc_checksum_add(&state, facts, S_ISREG(info.st_mode) ? sizeof facts : sizeof *facts);
    return state;
}

static rc_status insert(watched_files *watched, watched_file file, watched_file **out, rc_error *err)
{
    RC_NEW(&watched->arena, *out, 1, err);
    RC_TRY(rc_arena_printf(&watched->arena, &file.name, err, "%s", file.name));
    **out = file;
    (*out)->state = state_of(file.name);
    RC_PUSH(&watched->arena, watched->files, *out, err);
    return rc_name_table_add(&watched->arena, &watched->by_name, file.name, strlen(file.name), *out, err);
}

static bool is_output(const watched_files *watched, const watched_file *file)
{
    return file->is_written || (file->was_written && !watched->is_whole);
}

rc_status watched_files_start_run(watched_files *watched, rc_error *err)
{
    watched_files old = *watched;
    *watched = (watched_files){0};
    clock_gettime(CLOCK_REALTIME, &watched->started);
    rc_status status = RC_OK;
    for (size_t i = 0; i < old.files.count && status == RC_OK; i++) {
        const watched_file *file = old.files.items[i];
        if (file->is_named || !old.is_whole)
            status = insert(watched, (watched_file){file->name, .was_written = is_output(&old, file)},
                            &(watched_file *){NULL}, err);
    }
    rc_arena_free(&old.arena);
    return status;
}

/* A compiler names a file only after it has read it. */
static bool has_changed_in_run(const watched_files *watched, const char *record)
{
    struct stat info;
    if (stat(record + 1, &info) != 0)
        return record[0] == RC_DEPENDS_ON_FILE;
    const struct timespec saved = info.st_ctim, started = watched->started;
    return record[0] == RC_DEPENDS_ON_MISSING ||
           (S_ISREG(info.st_mode) && (saved.tv_sec != started.tv_sec ? saved.tv_sec > started.tv_sec
                                                                     : saved.tv_nsec > started.tv_nsec));
}

rc_status watched_files_add(watched_files *watched, const char *record, rc_error *err)
{
    const char *path = record + 1;
    for (size_t i = watched->scratch_folders.count; i-- > 0;)
        if (strncmp(path, watched->scratch_folders.items[i], strlen(watched->scratch_folders.items[i])) == 0)
            return RC_OK;
    if (record[0] == RC_WRITES_FOLDER) {
        RC_TRY(rc_arena_printf(&watched->arena, &path, err, "%s", path));
        RC_PUSH(&watched->arena, watched->scratch_folders, path, err);
        return RC_OK;
    }
    rc_text name = {""};
    rc_text_append(&name, "%c%s", record[0] == RC_DEPENDS_ON_PICTURES ? record[0] : RC_DEPENDS_ON_FILE, path);
    watched_file *file = rc_name_table_find(&watched->by_name, name.text, strlen(name.text));
    if (!file) {
        RC_TRY(insert(watched, (watched_file){.name = name.text}, &file, err));
        file->is_late = has_changed_in_run(watched, record);
    }
    file->is_named = true;
    file->is_written |= record[0] == RC_WRITES_FILE;
    return RC_OK;
}

const char *watched_files_find_change(const watched_files *watched, rc_checksum *state)
{
    const char *changed = NULL;
    *state = (rc_checksum){0};
    for (size_t i = 0; i < watched->files.count; i++) {
        const watched_file *file = watched->files.items[i];
        if (is_output(watched, file) || (watched->is_whole && !file->is_named))
            continue;
        const rc_checksum now = state_of(file->name);
        rc_checksum_add(state, &now, sizeof now);
        if (!changed && (file->is_late || memcmp(&now, &file->state, sizeof now) != 0))
            changed = file->name + 1;
    }
    return changed;
}

int watched_files_count(const watched_files *watched)
{
    /* A compiler has its own spelling of a path, so files are told apart by their state. */
    rc_arena arena = {0};
    rc_name_table seen = {0};
    int count = 0;
    for (size_t i = 0; i < watched->files.count; i++) {
        watched_file *file = watched->files.items[i];
        const char *key = (const char *)&file->state;
        if (file->is_named && !file->is_written && file->state.low && !rc_path_is_folder(file->name + 1) &&
            !rc_name_table_find(&seen, key, sizeof file->state))
            count +=
                rc_name_table_add(&arena, &seen, key, sizeof file->state, file, &(rc_error){""}) == RC_OK;
    }
    rc_arena_free(&arena);
    return count;
}
