#include "core/render/stale_files.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/imageio/png/stamp.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

typedef struct stale_frames {
    int count, lowest;
    rc_path_buffer first;
} stale_frames;

typedef struct folder_scan {
    const rc_output *output;
    const rc_frames *frames;
    const rc_scene *resumed;
    const char *folder; /* empty, or ending with a slash */
    stale_frames past_the_end, other_padding;
} folder_scan;

/* The number in a name of the output's pattern, however it is padded; otherwise -1. */
static int frame_of(const rc_output *output, const char *name)
{
    const char *prefix = rc_path_name(output->prefix);
    if (output->kind != RC_TO_NUMBERED_FILES || strncmp(name, prefix, strlen(prefix)) != 0)
        return -1;
    int64_t frame;
    name += strlen(prefix);
    return rc_scan_decimal(&name, INT32_MAX, &frame) && strcmp(name, output->suffix) == 0 ? (int)frame : -1;
}

/* Whether a process on another machine may be writing it. */
static bool is_for_others(const folder_scan *scan, const char *name)
{
    if (scan->output->kind != RC_TO_NUMBERED_FILES)
        return strcmp(name, rc_path_name(scan->output->prefix)) != 0;
    const int frame = frame_of(scan->output, name);
    return frame < scan->frames->total && !rc_frames_has(scan->frames, frame);
}

static void note(stale_frames *list, int frame, const rc_path_buffer *path)
{
    if (list->count++ == 0 || frame < list->lowest) {
        list->lowest = frame;
        list->first = *path;
    }
}

static bool rename_for_resume(const folder_scan *scan, const char *path, const char *proper)
{
    return scan->resumed && !rc_input_files_has(scan->resumed->files, path) && rc_png_is_stamped(path) &&
           rename(path, proper) == 0;
}

static void visit(folder_scan *scan, const char *name)
{
    char meant[NAME_MAX + 1];
    const bool abandoned = rc_file_is_abandoned(name, meant) && !is_for_others(scan, meant);
    const int frame = abandoned ? -1 : frame_of(scan->output, name);
    if (!abandoned && frame < 0)
        return;
    rc_path_buffer path;
    snprintf(path.text, sizeof path.text, "%s%s", scan->folder, name);
    if (abandoned) {
        unlink(path.text);
        return;
    }
    const rc_path_buffer proper = rc_output_path(scan->output, frame);
    const bool padded_alike = strcmp(path.text, proper.text) == 0;
    /* A pattern states its width, so names of another width are not its own. */
    if (!padded_alike && !scan->output->is_folder)
        return;
    if (frame >= scan->frames->total)
        note(&scan->past_the_end, frame, &path);
    else if (!padded_alike && rc_frames_has(scan->frames, frame) &&
             !rename_for_resume(scan, path.text, proper.text))
        note(&scan->other_padding, frame, &path);
}

static void warn_of(const stale_frames *list, const char *what, const rc_warnings *warnings)
{
    if (list->count == 1)
        rc_warn(warnings, "%s: is left from an earlier%s; remove it", list->first.text, what);
    else if (list->count > 1)
        rc_warn(warnings, "%s: this and %d more are left from an earlier%s; remove them", list->first.text,
                list->count - 1, what);
}

rc_status rc_stale_files_clean(rc_arena *arena, const rc_output *output, const rc_frames *frames,
                               const rc_scene *resumed, const rc_warnings *warnings, rc_error *err)
{
    if (output->kind == RC_TO_STREAM)
        return RC_OK;
    folder_scan scan = {.output = output, .frames = frames, .resumed = resumed};
    RC_TRY(rc_arena_printf(arena, &scan.folder, err, "%.*s",
                           (int)(rc_path_name(output->prefix) - output->prefix), output->prefix));
    DIR *listing = opendir(scan.folder[0] ? scan.folder : ".");
    if (!listing) /* A folder may take files and not list them. */
        return RC_OK;
    for (const struct dirent *entry; (entry = readdir(listing));)
        visit(&scan, entry->d_name);
    closedir(listing);
    warn_of(&scan.past_the_end, ", longer run, and would end up in a video or a comparison", warnings);
    warn_of(&scan.other_padding, " run that wrote its numbers with other digits", warnings);
    return RC_OK;
}
