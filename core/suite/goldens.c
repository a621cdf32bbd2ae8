#include "core/suite/goldens.h"

#include "core/base/dependencies.h"
#include "core/base/path.h"
#include "core/compare/folder_frames.h"
#include "core/imageio/endings.h"
#include "core/imageio/png/encode.h"
#include "core/render/output.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int by_name(const void *a, const void *b)
{
    const char *first = ((const rc_folder_entry *)a)->name, *second = ((const rc_folder_entry *)b)->name;
    const int order = rc_picture_order(first, second);
    return order ? order : strcmp(first, second);
}

static rc_status read_names(rc_arena *arena, DIR *stream, const char *folder, rc_golden_list *out,
                            rc_error *err)
{
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(stream);
        if (!found)
            return errno ? rc_bad_input(err, "%s: cannot read: %s", folder, strerror(errno)) : RC_OK;
        if (found->d_name[0] == '.')
            continue;
        rc_folder_entry entry = {.frame = rc_picture_frame(found->d_name)};
        RC_TRY(rc_path_join(arena, folder, found->d_name, &entry.path, err));
        entry.name = rc_path_name(entry.path);
        if (rc_picture_format_of(entry.name) != RC_FORMAT_NONE)
            rc_dependencies_note(RC_DEPENDS_ON_FILE, entry.path);
        RC_PUSH(arena, *out, entry, err);
    }
}

/* All that is not hidden. */
static rc_status list_folder(rc_arena *arena, const char *folder, rc_golden_list *out, rc_error *err)
{
    *out = (rc_golden_list){0};
    rc_dependencies_note(RC_DEPENDS_ON_PICTURES, folder);
    DIR *stream = opendir(folder);
    if (!stream)
        return errno == ENOENT ? RC_OK : rc_bad_input(err, "%s: cannot read: %s", folder, strerror(errno));
    const rc_status status = read_names(arena, stream, folder, out, err);
    closedir(stream);
    if (out->count)
        qsort(out->items, out->count, sizeof *out->items, by_name);
    return status;
}

static bool is_picture(const rc_folder_entry *entry)
{
    return rc_path_ends_with(entry->name, ".png") && !rc_path_ends_with(entry->name, RC_MASK_ENDING) &&
           !rc_path_is_folder(entry->path);
}

/* Beside numbered frames, another file with no header is notes or data. */
static bool is_imported(const rc_folder_entry *entry, rc_raw_layout raw, bool has_frames)
{
    const rc_picture_format format = rc_picture_format_of(entry->name);
    return rc_format_replaces_png(format) && !rc_path_is_folder(entry->path) &&
           (!rc_format_needs_layout(format) || (raw.format && (entry->frame >= 0 || !has_frames)));
}

static bool is_mask_of_a_picture(const rc_folder_entry *entry)
{
    if (!rc_path_ends_with(entry->name, RC_MASK_ENDING))
        return false;
    rc_text picture = {""};
    rc_text_append(&picture, "%.*s.png", (int)(strlen(entry->path) - strlen(RC_MASK_ENDING)), entry->path);
    return access(picture.text, F_OK) == 0;
}

rc_status rc_golden_name(rc_arena *arena, const rc_frames *frames, int frame, const char **out, rc_error *err)
{
    return rc_arena_printf(arena, out, err, "frame_%0*d.png", rc_frame_digits(frames->total), frame);
}

/* Of two files for one frame, `kept` becomes the one that has today's name. */
static rc_status choose_between(rc_arena *arena, rc_goldens *goldens, rc_folder_entry *kept,
                                rc_folder_entry other, rc_error *err)
{
    const char *name;
    RC_TRY(rc_golden_name(arena, &goldens->input->frames, other.frame, &name, err));
    const bool replaces = strcmp(other.name, name) == 0;
    RC_PUSH(arena, goldens->stale, replaces ? *kept : other, err);
    if (replaces)
        *kept = other;
    return RC_OK;
}

rc_status rc_goldens_list(rc_arena *arena, const rc_suite *suite, const rc_suite_case *suite_case,
                          const rc_test_input *input, rc_goldens *out, rc_error *err)
{
    *out = (rc_goldens){.input = input, .folder.raw = suite_case->raw};
    rc_golden_list all;
    RC_TRY(rc_path_join(arena, suite->golden, suite_case->name, &out->folder.path, err));
    RC_TRY(list_folder(arena, out->folder.path, &all, err));
    bool has_png = false, has_frames = false;
    for (size_t i = 0; i < all.count && !has_png; i++) {
        has_png = is_picture(&all.items[i]);
        has_frames |= all.items[i].frame >= 0 && is_imported(&all.items[i], suite_case->raw, true);
    }
    int kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        const rc_folder_entry entry = all.items[i];
        const bool imported = !has_png && is_imported(&entry, suite_case->raw, has_frames);
        out->are_imported |= imported;
        if (!imported && !is_picture(&entry))
            out->skipped += !is_mask_of_a_picture(&entry);
        else if (!rc_frames_has(&input->frames, entry.frame))
            RC_PUSH(arena, out->stale, entry, err);
        else if (kept && all.items[kept - 1].frame == entry.frame)
            RC_TRY(choose_between(arena, out, &all.items[kept - 1], entry, err));
        else
            all.items[kept++] = entry;
    }
    out->folder.entries = all.items;
    out->folder.count = kept;
    return RC_OK;
}

rc_status rc_goldens_open_imported(rc_arena *arena, rc_goldens *goldens, rc_error *err)
{
    if (!goldens->are_imported || (size_t)goldens->folder.count + goldens->stale.count != 1)
        return RC_OK;
    rc_folder sole = goldens->folder;
    sole.entries = sole.count ? sole.entries : goldens->stale.items;
    sole.count = 1;
    RC_TRY(rc_folder_open_sole_file(arena, &sole, err));
    if (!sole.file)
        return RC_OK;
    /* One file can have no gaps, so only its frames past the script's end are stale. */
    goldens->stale = (rc_golden_list){0};
    for (int frame = goldens->input->frames.total; frame < sole.count; frame++)
        RC_PUSH(arena, goldens->stale, sole.entries[frame], err);
    sole.count -= (int)goldens->stale.count;
    goldens->folder = sole;
    return RC_OK;
}

/* They are known by identity, as a case may also reach its folder by a link, or by another letter case if the
 * file system allows. */
static rc_status list_case_folders(rc_arena *arena, const rc_suite *suite, rc_input_files **out,
                                   rc_error *err)
{
    RC_TRY(rc_input_files_create(arena, out, err));
    for (int i = 0; i < suite->count; i++) {
        const char *folder;
        RC_TRY(rc_path_join(arena, suite->golden, suite->cases[i].name, &folder, err));
        RC_TRY(rc_input_files_add(*out, folder, err));
    }
    return RC_OK;
}

static rc_status add_orphans(rc_arena *arena, const rc_folder_entry *folder, rc_golden_list *out,
                             int *skipped, rc_error *err)
{
    rc_golden_list inside;
    RC_TRY(list_folder(arena, folder->path, &inside, err));
    for (size_t i = 0; i < inside.count; i++) {
        rc_folder_entry entry = inside.items[i];
        if (entry.frame < 0 || !is_picture(&entry)) {
            ++*skipped;
            continue;
        }
        RC_TRY(rc_path_join(arena, folder->name, entry.name, &entry.name, err));
        RC_PUSH(arena, *out, entry, err);
    }
    return RC_OK;
}

rc_status rc_goldens_list_orphans(rc_arena *arena, const rc_suite *suite, rc_golden_list *out, int *skipped,
                                  rc_error *err)
{
    *out = (rc_golden_list){0};
    rc_golden_list top;
    rc_input_files *case_folders;
    RC_TRY(list_case_folders(arena, suite, &case_folders, err));
    RC_TRY(list_folder(arena, suite->golden, &top, err));
    for (size_t i = 0; i < top.count; i++) {
        const rc_folder_entry *entry = &top.items[i];
        if (entry->frame >= 0 && is_picture(entry))
            RC_PUSH(arena, *out, *entry, err);
        else if (!rc_path_is_folder(entry->path))
            ++*skipped;
        else if (!rc_input_files_has(case_folders, entry->path))
            RC_TRY(add_orphans(arena, entry, out, skipped, err));
    }
    return RC_OK;
}

static rc_status guard(const rc_goldens *goldens, const char *path, rc_error *err)
{
    struct stat info;
    if (lstat(goldens->folder.path, &info) == 0 && S_ISLNK(info.st_mode))
        return rc_bad_input(err,
                            "%s: is a link, and an update changes nothing through one; make it a folder, or "
                            "update the goldens where they are",
                            goldens->folder.path);
    return rc_input_files_guard(rc_test_input_files(goldens->input), path, err);
}

static rc_status remove_file(const rc_goldens *goldens, const char *path, rc_error *err)
{
    RC_TRY(guard(goldens, path, err));
    if (unlink(path) != 0 && errno != ENOENT)
        return rc_environment_error(err, "%s: cannot remove: %s", path, strerror(errno));
    return RC_OK;
}

static rc_status remove_mask(rc_arena *arena, const rc_goldens *goldens, const char *path, rc_error *err)
{
    const char *mask;
    RC_TRY(rc_mask_find(arena, path, &mask, err));
    return mask ? remove_file(goldens, mask, err) : RC_OK;
}

rc_status rc_goldens_remove(rc_arena *arena, const rc_goldens *goldens, const char *path, rc_error *err)
{
    RC_TRY(remove_file(goldens, path, err));
    return remove_mask(arena, goldens, path, err);
}

rc_status rc_goldens_store(rc_arena *arena, const rc_goldens *goldens, int frame, const rc_image *image,
                           const uint8_t *unknown, rc_error *err)
{
    const char *name, *path;
    RC_TRY(rc_golden_name(arena, &goldens->input->frames, frame, &name, err));
    RC_TRY(rc_path_join(arena, goldens->folder.path, name, &path, err));
    RC_TRY(guard(goldens, path, err));
    RC_TRY(rc_make_parents(path, err));
    /* Saving would write through a link. */
    struct stat info;
    if (lstat(path, &info) == 0 && !S_ISREG(info.st_mode))
        RC_TRY(remove_file(goldens, path, err));
    RC_TRY(rc_png_save(image, path, err));
    RC_TRY(remove_mask(arena, goldens, path, err));
    if (unknown) {
        const char *mask;
        RC_TRY(rc_mask_path(arena, path, &mask, err));
        RC_TRY(rc_mask_save(arena, image, unknown, false, mask, err));
    }
    const rc_folder_entry *old = rc_folder_find(&goldens->folder, frame);
    return old && !rc_path_same_file(old->path, path) ? rc_goldens_remove(arena, goldens, old->path, err)
                                                      : RC_OK;
}
