#include "core/compare/file_pair.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/compare/folder_frames.h"
#include "core/imageio/read.h"
#include "core/render/output.h"

/* Of an animation, the frames before and after the current one are kept, to tell an early or late picture. */
enum { KEPT_FRAMES = 3 };

typedef struct side {
    const rc_folder *folder;
    const rc_folder_entry *entry;
    rc_frame_reader reader; /* has no frames if there is no entry */
    int read;               /* frames so far */
    rc_image images[KEPT_FRAMES];
    rc_arena arenas[KEPT_FRAMES];
} side;

typedef struct job {
    const rc_file_comparison *comparison;
    const rc_file_pair *files;
    side expected, actual;
    int frame, frames;
    rc_arena readers, scratch; /* the second lasts for one frame */
    rc_arena *arena;
    rc_frame_results *out;
    bool has_drawn; /* a difference picture */
} job;

static rc_status open_side(rc_arena *arena, side *s, rc_error *err)
{
    if (!s->entry)
        return RC_OK;
    if (!s->folder->file)
        return rc_frame_reader_open(arena, s->entry->path, s->folder->raw, &s->reader, err);
    s->reader.frames = 1;
    return rc_folder_read(arena, s->folder, s->entry, &s->reader.still, err);
}

static rc_status read_through(side *s, int frame, rc_error *err)
{
    for (; s->read <= frame && s->read < s->reader.frames; s->read++) {
        const int slot = s->read % KEPT_FRAMES;
        rc_arena_free(&s->arenas[slot]);
        RC_TRY(rc_frame_reader_get(&s->reader, s->read, &s->arenas[slot], &s->images[slot], err));
    }
    return RC_OK;
}

static const rc_image *kept_frame(const side *s, int frame)
{
    return frame >= 0 && frame < s->read && frame >= s->read - KEPT_FRAMES ? &s->images[frame % KEPT_FRAMES]
                                                                           : NULL;
}

static const rc_image *neighbour(const job *j, const side *s, rc_arena *arena, int offset)
{
    return j->frames > 1 ? kept_frame(s, j->frame + offset)
                         : rc_folder_neighbour_of(arena, s->folder, s->entry, offset);
}

static const rc_image *expected_neighbour(void *context, rc_arena *arena, int offset)
{
    const job *j = context;
    return neighbour(j, &j->expected, arena, offset);
}

static const rc_image *actual_neighbour(void *context, rc_arena *arena, int offset)
{
    const job *j = context;
    return neighbour(j, &j->actual, arena, offset);
}

rc_status rc_file_comparison_guard(const rc_file_comparison *comparison, const char *name, rc_error *err)
{
    rc_arena scratch = {0};
    const char *path;
    rc_status status = rc_results_picture_path(&scratch, comparison->results, name, &path, err);
    if (status == RC_OK && path)
        status = rc_input_files_guard(comparison->inputs, path, err);
    rc_arena_free(&scratch);
    return status;
}

/* Gives the pair the name of a part of the file. */
static rc_status name_part(job *j, const char *part, rc_pair *pair, rc_error *err)
{
    const bool nested = j->comparison->of_folders;
    RC_TRY(rc_arena_printf(j->arena, &pair->name, err, "%s%s%s", nested ? j->files->name : "",
                           nested ? "/" : "", part));
    return rc_file_comparison_guard(j->comparison, pair->name, err);
}

static rc_status compare(job *j, rc_pair *pair, rc_error *err)
{
    const rc_file_pair *files = j->files;
    pair->caveats[RC_CAVEAT_SAME_FILE] =
        files->expected && files->actual && rc_path_same_file(files->expected->path, files->actual->path);
    /* One file can show only the first frame that differs. */
    pair->without_difference_picture =
        j->has_drawn && rc_results_rules(j->comparison->results)->difference_file;
    rc_frame_result result;
    RC_TRY(rc_results_compare(j->comparison->results, pair, &result, err));
    j->has_drawn |= result.status == RC_FRAME_MISMATCH || result.status == RC_FRAME_SIZE;
    RC_PUSH(j->arena, *j->out, result, err);
    return RC_OK;
}

static rc_status compare_frame(job *j, rc_error *err)
{
    if (rc_progress_cancelled(j->comparison->progress))
        return rc_environment_error(err, "interrupted");
    RC_TRY(read_through(&j->expected, j->frame + 1, err));
    RC_TRY(read_through(&j->actual, j->frame + 1, err));
    rc_pair pair = {.name = j->files->name,
                    .expected = kept_frame(&j->expected, j->frame),
                    .actual = kept_frame(&j->actual, j->frame),
                    .neighbours = {expected_neighbour, actual_neighbour, j}};
    if (j->frames > 1) {
        char part[32];
        snprintf(part, sizeof part, "frame_%0*d.png", rc_frame_digits(j->frames), j->frame);
        RC_TRY(name_part(j, part, &pair, err));
    }
    if (pair.expected && j->files->expected->mask)
        RC_TRY(rc_pair_mask_expected(&j->scratch, j->files->expected->mask, &pair, err));
    if (pair.actual && j->files->actual->mask)
        RC_TRY(rc_pair_mask_actual(&j->scratch, j->files->actual->mask, &pair, err));
    pair.caveats[RC_CAVEAT_DEFAULT_IMAGE] =
        pair.expected && pair.actual && !j->expected.reader.default_image != !j->actual.reader.default_image;
    return compare(j, &pair, err);
}

static rc_status compare_frames(job *j, rc_error *err)
{
    RC_TRY(open_side(&j->readers, &j->expected, err));
    RC_TRY(open_side(&j->readers, &j->actual, err));
    j->frames = RC_MAX(j->expected.reader.frames, j->actual.reader.frames);
    for (; j->frame < j->frames; j->frame++) {
        RC_TRY(compare_frame(j, err));
        rc_arena_free(&j->scratch);
    }
    rc_pair defaults = {.expected = j->expected.reader.default_image,
                        .actual = j->actual.reader.default_image};
    if (!defaults.expected || !defaults.actual)
        return RC_OK;
    RC_TRY(name_part(j, "default.png", &defaults, err));
    return compare(j, &defaults, err);
}

rc_status rc_file_pair_compare(rc_arena *arena, const rc_file_comparison *comparison,
                               const rc_file_pair *files, rc_frame_results *out, rc_error *err)
{
    job j = {.comparison = comparison,
             .files = files,
             .expected = {.folder = comparison->expected, .entry = files->expected},
             .actual = {.folder = comparison->actual, .entry = files->actual},
             .arena = arena,
             .out = out};
    const rc_status status = compare_frames(&j, err);
    for (int i = 0; i < KEPT_FRAMES; i++) {
        rc_arena_free(&j.expected.arenas[i]);
        rc_arena_free(&j.actual.arenas[i]);
    }
    rc_arena_free(&j.scratch);
    rc_arena_free(&j.readers);
    return status;
}
