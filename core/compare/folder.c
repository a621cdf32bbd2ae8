#include "core/compare/folder.h"

#include "core/base/dependencies.h"
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/utf8.h"
#include "core/imageio/endings.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FOLDERS = 100000,       /* links can make a small tree endless in effect */
    MAX_SEARCHED_FOLDERS = 1000 /* for a picture that is left out */
};

typedef RC_LIST(rc_folder_entry) entry_list;

typedef struct listing {
    rc_arena *arena;
    bool recursive, takes_animations;
    rc_folder *folder;
    entry_list pictures, masks; /* a mask has the name of its picture */
    int folders;                /* entered so far */
} listing;

/* A folder that is being read, and those that led to it. */
typedef struct visit {
    const char *path, *prefix; /* the prefix of its entries' names */
    char *real_path;
    const struct visit *parent;
} visit;

static rc_status cannot_read(const char *path, rc_error *err)
{
    return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
}

static void skip(rc_folder *folder, rc_skip_reason reason, const char *path)
{
    if (!folder->skipped[reason].count++ || strverscmp(path, folder->skipped[reason].first) < 0)
        folder->skipped[reason].first = path;
}

static bool is_folder(const char *path, const struct dirent *found)
{
    return found->d_type == DT_DIR || (found->d_type != DT_REG && rc_path_is_folder(path));
}

static void close_folder(void *stream)
{
    closedir(stream);
}

/* The paths of a folder's files that may be pictures, and of its subfolders that are not hidden. */
static rc_status read_folder(rc_arena *arena, rc_arena *scratch, const char *folder, rc_strings *files,
                             rc_strings *subfolders, rc_error *err)
{
    rc_dependencies_note(RC_DEPENDS_ON_PICTURES, folder);
    DIR *stream = opendir(folder);
    if (!stream)
        return cannot_read(folder, err);
    RC_TRY(rc_arena_defer(scratch, close_folder, stream, err));
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(stream);
        if (!found)
            return errno ? cannot_read(folder, err) : RC_OK;
        const char *path;
        RC_TRY(rc_path_join(arena, folder, found->d_name, &path, err));
        if (!is_folder(path, found)) {
            if (rc_picture_format_of(found->d_name) != RC_FORMAT_NONE)
                RC_PUSH(arena, *files, path, err);
        } else if (found->d_name[0] != '.') {
            RC_PUSH(arena, *subfolders, path, err);
        }
    }
}

static rc_status list_names(rc_arena *arena, const char *folder, rc_strings *files, rc_strings *subfolders,
                            rc_error *err)
{
    rc_arena scratch = {0};
    const rc_status status = read_folder(arena, &scratch, folder, files, subfolders, err);
    rc_arena_free(&scratch);
    return status;
}

/* Whether the folder is one of those that led to it, or holds one. */
static bool leads_back(const visit *at)
{
    const size_t length = strlen(at->real_path);
    for (const visit *earlier = at->parent; earlier; earlier = earlier->parent)
        if (strncmp(earlier->real_path, at->real_path, length) == 0 &&
            (length == 1 || earlier->real_path[length] == '/' || !earlier->real_path[length]))
            return true;
    return false;
}

static rc_status enter(rc_arena *arena, const visit *parent, const char *path, visit *out, rc_error *err)
{
    *out = (visit){path, "", realpath(path, NULL), parent};
    if (!out->real_path)
        return cannot_read(path, err);
    RC_TRY(rc_arena_defer(arena, free, out->real_path, err));
    return parent ? rc_arena_printf(arena, &out->prefix, err, "%s%s/", parent->prefix, rc_path_name(path))
                  : RC_OK;
}

/* Files that have no header are as likely to be notes or data, unless there is a layout for them. */
static bool is_picture(const listing *l, const char *path)
{
    return l->folder->raw.format || !rc_format_needs_layout(rc_picture_format_of(path));
}

/* True too if that cannot be told: the folder is unreadable, or the search has used up its `budget`. */
static bool may_hold_pictures(const listing *l, const visit *parent, const char *path, int *budget)
{
    rc_arena arena = {0};
    rc_error unused;
    visit at;
    rc_strings files = {0}, subfolders = {0};
    bool found = --*budget < 0 || enter(&arena, parent, path, &at, &unused) != RC_OK ||
                 (!leads_back(&at) && list_names(&arena, path, &files, &subfolders, &unused) != RC_OK);
    for (size_t i = 0; i < files.count && !found; i++)
        found = is_picture(l, files.items[i]);
    for (size_t i = 0; i < subfolders.count && !found; i++)
        found = may_hold_pictures(l, &at, subfolders.items[i], budget);
    rc_arena_free(&arena);
    return found;
}

static rc_status add_entry(listing *l, const visit *at, const char *path, entry_list *list, rc_error *err)
{
    const char *name = rc_path_name(path);
    rc_folder_entry entry = {.name = name, .path = path, .frame = rc_picture_frame(name)};
    if (list == &l->masks)
        RC_TRY(rc_arena_printf(l->arena, &entry.name, err, "%s%.*s.png", at->prefix,
                               (int)(strlen(name) - strlen(RC_MASK_ENDING)), name));
    else if (at->parent)
        RC_TRY(rc_arena_printf(l->arena, &entry.name, err, "%s%s", at->prefix, name));
    RC_PUSH(l->arena, *list, entry, err);
    return RC_OK;
}

/* A folder gives only its files of the first kind that it has. */
typedef enum file_kind { PNG, ANIMATION, OTHER_FORMAT, NEVER_TAKEN } file_kind;

static file_kind kind_of(const listing *l, const char *path)
{
    const rc_picture_format format = rc_picture_format_of(path);
    if (rc_path_name(path)[0] == '.' || rc_path_ends_with(path, RC_MASK_ENDING) || !is_picture(l, path))
        return NEVER_TAKEN;
    return format == RC_FORMAT_PNG                           ? PNG
           : format == RC_FORMAT_APNG && l->takes_animations ? ANIMATION
           : rc_format_replaces_png(format)                  ? OTHER_FORMAT
                                                             : NEVER_TAKEN;
}

static rc_status add_file(listing *l, const visit *at, const char *path, file_kind taken, bool has_frames,
                          rc_error *err)
{
    const rc_picture_format format = rc_picture_format_of(path);
    const bool is_frame = rc_picture_frame(rc_path_name(path)) >= 0;
    if (!is_picture(l, path)) {
        if (is_frame && taken == NEVER_TAKEN)
            skip(l->folder, RC_SKIP_NO_LAYOUT, path);
    } else if (rc_path_name(path)[0] == '.') {
        skip(l->folder, RC_SKIP_HIDDEN, path);
    } else if (rc_path_ends_with(path, RC_MASK_ENDING)) {
        return add_entry(l, at, path, &l->masks, err);
    } else if (taken == NEVER_TAKEN || kind_of(l, path) != taken) {
        skip(l->folder,
             format == RC_FORMAT_APNG ? RC_SKIP_ANIMATION
             : taken < OTHER_FORMAT   ? RC_SKIP_OTHER_FORMAT
                                      : RC_SKIP_UNSUPPORTED,
             path);
    } else if (rc_format_needs_layout(format) && has_frames && !is_frame) {
        skip(l->folder, RC_SKIP_NO_FRAME, path);
    } else {
        return add_entry(l, at, path, &l->pictures, err);
    }
    return RC_OK;
}

static rc_status add_files(listing *l, const visit *at, const rc_strings *files, rc_error *err)
{
    file_kind taken = NEVER_TAKEN;
    bool has_frames = false;
    for (size_t i = 0; i < files->count; i++) {
        const file_kind kind = kind_of(l, files->items[i]);
        taken = RC_MIN(taken, kind);
        has_frames |= kind == OTHER_FORMAT && rc_picture_frame(rc_path_name(files->items[i])) >= 0;
    }
    for (size_t i = 0; i < files->count; i++)
        RC_TRY(add_file(l, at, files->items[i], taken, has_frames, err));
    return RC_OK;
}

static rc_status add_folder(listing *l, const visit *parent, const char *path, rc_error *err)
{
    visit at;
    RC_TRY(enter(l->arena, parent, path, &at, err));
    if (leads_back(&at)) {
        skip(l->folder, RC_SKIP_LINK_LOOP, path);
        return RC_OK;
    }
    if (++l->folders > MAX_FOLDERS)
        return rc_bad_input(err, "%s: has more subfolders than the limit of %d", l->folder->path,
                            MAX_FOLDERS);
    rc_strings files = {0}, subfolders = {0};
    RC_TRY(list_names(l->arena, path, &files, &subfolders, err));
    RC_TRY(add_files(l, &at, &files, err));
    for (size_t i = 0; i < subfolders.count; i++)
        if (l->recursive)
            RC_TRY(add_folder(l, &at, subfolders.items[i], err));
        else if (may_hold_pictures(l, &at, subfolders.items[i], &(int){MAX_SEARCHED_FOLDERS}))
            skip(l->folder, RC_SKIP_SUBFOLDER, subfolders.items[i]);
    return RC_OK;
}

static int by_name(const void *a, const void *b)
{
    return rc_picture_order(((const rc_folder_entry *)a)->name, ((const rc_folder_entry *)b)->name);
}

static rc_folder_entry *find_name(const rc_folder *folder, const char *name)
{
    return folder->count ? bsearch(&(rc_folder_entry){.name = name}, folder->entries, (size_t)folder->count,
                                   sizeof *folder->entries, by_name)
                         : NULL;
}

static rc_status both_one_frame(const rc_folder *folder, const char *first, const char *second, int frame,
                                rc_error *err)
{
    if (frame < 0)
        return rc_bad_input(err, "%s: %s and %s would be paired with the same picture; rename or remove one",
                            folder->path, first, second);
    return rc_bad_input(err, "%s: %s and %s are both frame %d; remove the stale one", folder->path, first,
                        second, frame);
}

static rc_status sort_pictures(listing *l, rc_error *err)
{
    rc_folder_entry *entries = l->pictures.items;
    if (l->pictures.count)
        qsort(entries, l->pictures.count, sizeof *entries, by_name);
    for (size_t i = 1; i < l->pictures.count; i++)
        if (by_name(&entries[i - 1], &entries[i]) == 0)
            return both_one_frame(l->folder, entries[i - 1].name, entries[i].name, entries[i].frame, err);

    l->folder->entries = entries;
    l->folder->count = (int)l->pictures.count;
    return RC_OK;
}

/* A mask goes with its frame however the two numbers are padded. */
static rc_status attach_masks(listing *l, rc_error *err)
{
    for (size_t i = 0; i < l->masks.count; i++) {
        const rc_folder_entry *mask = &l->masks.items[i];
        rc_folder_entry *picture = find_name(l->folder, mask->name);
        if (!picture || rc_picture_format_of(picture->name) != RC_FORMAT_PNG)
            skip(l->folder, RC_SKIP_LONE_MASK, mask->path);
        else if (picture->mask)
            return both_one_frame(l->folder, rc_path_name(picture->mask), rc_path_name(mask->path),
                                  picture->frame, err);
        else
            picture->mask = mask->path;
    }
    return RC_OK;
}

static rc_status list(listing *l, const char *path, rc_raw_layout raw, rc_error *err)
{
    *l->folder = (rc_folder){.path = path, .raw = raw};
    RC_TRY(add_folder(l, NULL, path, err));
    RC_TRY(sort_pictures(l, err));
    return attach_masks(l, err);
}

rc_status rc_folder_list(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out, rc_error *err)
{
    return list(&(listing){.arena = arena, .folder = out}, path, raw, err);
}

rc_status rc_folder_list_for_diff(rc_arena *arena, const char *path, rc_raw_layout raw, bool recursive,
                                  rc_folder *out, rc_error *err)
{
    return list(&(listing){.arena = arena, .recursive = recursive, .takes_animations = true, .folder = out},
                path, raw, err);
}

rc_status rc_folder_of_file(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out,
                            rc_error *err)
{
    if (access(path, F_OK) != 0)
        return cannot_read(path, err);
    rc_folder_entry *entry;
    RC_NEW(arena, entry, 1, err);
    *entry = (rc_folder_entry){.name = rc_path_name(path), .path = path, .frame = -1};
    *out = (rc_folder){.path = path, .entries = entry, .count = 1, .raw = raw};
    return rc_mask_find(arena, path, &entry->mask, err);
}

void rc_folder_warn_of_skipped(const rc_folder *folder, const char *subfolder_advice,
                               const rc_warnings *warnings)
{
    static const char *const REASONS[RC_SKIP_REASONS] = {
        [RC_SKIP_SUBFOLDER] = "pictures in subfolders were left out",
        [RC_SKIP_LINK_LOOP] = "links that lead back to a folder above them were not followed",
        [RC_SKIP_OTHER_FORMAT] = "pictures that are not PNG were skipped",
        [RC_SKIP_UNSUPPORTED] = "pictures in formats that cannot be compared were skipped",
        [RC_SKIP_NO_LAYOUT] = "files with no header were skipped, as no --raw or \"raw\" gives their layout",
        [RC_SKIP_NO_FRAME] = "files that have no header, and are not named like the frames, were skipped",
        [RC_SKIP_ANIMATION] = ".apng files were skipped",
        [RC_SKIP_HIDDEN] = "hidden pictures were skipped",
        [RC_SKIP_LONE_MASK] = "masks with no picture beside them were skipped",
    };
    for (rc_skip_reason reason = 0; reason < RC_SKIP_REASONS; reason++) {
        const int count = folder->skipped[reason].count;
        if (!count)
            continue;
        rc_text line = {""};
        rc_text_append(&line, "%s: %s", REASONS[reason], folder->skipped[reason].first);
        if (count > 1)
            rc_text_append(&line, " and %d more", count - 1);
        if (reason == RC_SKIP_SUBFOLDER && subfolder_advice)
            rc_text_append(&line, "; %s", subfolder_advice);
        rc_text repaired;
        rc_utf8_repair(line.text, true, repaired.text, sizeof repaired.text);
        rc_warn(warnings, "%s", repaired.text);
    }
}

rc_status rc_folder_add_to_inputs(const rc_folder *folder, rc_input_files *inputs, rc_error *err)
{
    for (int i = 0; i < rc_folder_count_files(folder); i++) {
        RC_TRY(rc_input_files_add(inputs, folder->entries[i].path, err));
        if (folder->entries[i].mask)
            RC_TRY(rc_input_files_add(inputs, folder->entries[i].mask, err));
    }
    return rc_input_files_add(inputs, folder->path, err);
}

const rc_folder_entry *rc_folder_find_beside(const rc_folder *folder, const char *sibling, int64_t frame)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*sframe_%d.png", (int)(rc_path_name(sibling) - sibling), sibling,
             (int)frame);
    return frame >= 0 && frame <= INT32_MAX ? find_name(folder, name) : NULL;
}

const rc_folder_entry *rc_folder_find(const rc_folder *folder, int frame)
{
    return rc_folder_find_beside(folder, "", frame);
}
