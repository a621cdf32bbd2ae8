#include "core/capture/stimulus/pictures.h"

#include "core/base/path.h"
#include "core/imageio/endings.h"
#include "core/scene/scene_document.h"
#include "core/scene/scene_reader.h"

/* These are read as textures are. */
static const char *const TEXTURE_ENDINGS[] = {".bmp", ".tga", ".jpg", ".jpeg", NULL};

struct rc_picture_reader {
    const rc_pictures *pictures;
    int next;
    rc_arena file, picture; /* of a file of frames, and of the latest picture */
    rc_frame_reader frames;
    rc_world world;
    rc_renderer renderer;
    rc_playback playback;
};

static rc_status open_file(rc_arena *arena, const rc_pictures *pictures, rc_frame_reader *out, rc_error *err)
{
    *out = (rc_frame_reader){pictures->path, .frames = 1};
    return rc_path_ends_with_any(pictures->path, TEXTURE_ENDINGS)
               ? rc_texture_read(arena, pictures->path, false, &out->still, err)
               : rc_frame_reader_open(arena, pictures->path, pictures->raw, out, err);
}

static rc_status find_in_file(rc_pictures *pictures, rc_input_files *files, rc_error *err)
{
    RC_TRY(rc_input_files_add(files, pictures->path, err));
    rc_arena arena = {0};
    rc_frame_reader reader;
    const rc_status status = open_file(&arena, pictures, &reader, err);
    rc_arena_free(&arena);
    pictures->count = reader.frames;
    return status;
}

static rc_status find_in_folder(rc_arena *arena, rc_pictures *pictures, rc_input_files *files,
                                const rc_warnings *warnings, rc_error *err)
{
    rc_folder *folder = &pictures->folder;
    RC_TRY(rc_folder_list(arena, pictures->path, pictures->raw, folder, err));
    rc_folder_warn_of_skipped(folder, NULL, warnings);
    pictures->count = folder->count;
    if (folder->count == 0)
        return rc_bad_input(err, "%s: has no PNG, PPM, PGM or BMP files to feed", pictures->path);
    return rc_folder_add_to_inputs(folder, files, err);
}

rc_status rc_pictures_find(rc_arena *arena, const char *path, rc_raw_layout raw, rc_input_files *files,
                           const rc_warnings *warnings, rc_pictures *out, rc_error *err)
{
    *out = (rc_pictures){.path = path, .raw = raw};
    if (rc_path_is_folder(path))
        return find_in_folder(arena, out, files, warnings, err);
    if (raw.format || (rc_picture_format_of(path) != RC_FORMAT_NONE && !rc_is_level_file(path)))
        return find_in_file(out, files, err);
    rc_scene *scene;
    RC_NEW(arena, scene, 1, err);
    RC_TRY(
        rc_scene_load(arena, path, &(rc_scene_overrides){.warnings = warnings, .files = files}, scene, err));
    out->scene = scene;
    out->count = scene->frames;
    return rc_engine_accepts(scene->engine, scene, err);
}

static void release(void *resource)
{
    rc_picture_reader *reader = resource;
    rc_arena_free(&reader->picture);
    rc_arena_free(&reader->file);
}

rc_status rc_picture_reader_create(rc_arena *arena, const rc_pictures *pictures, rc_picture_reader **out,
                                   rc_error *err)
{
    rc_picture_reader *reader;
    RC_NEW(arena, reader, 1, err);
    RC_TRY(rc_arena_defer(arena, release, reader, err));
    reader->pictures = pictures;
    *out = reader;
    if (!pictures->scene)
        return RC_OK;
    reader->playback.camera = &pictures->scene->camera;
    RC_TRY(rc_world_create(arena, pictures->scene, &reader->world, err));
    return rc_renderer_init(arena, &reader->world, 1, &reader->renderer, err);
}

static rc_status read_from_file(rc_picture_reader *reader, int index, rc_image *out, rc_error *err)
{
    const rc_pictures *pictures = reader->pictures;
    if (!reader->frames.path)
        RC_TRY(open_file(&reader->file, pictures, &reader->frames, err));
    if (reader->frames.frames != pictures->count)
        return rc_bad_input(err, "%s: changed during the run", pictures->path);
    return rc_frame_reader_get(&reader->frames, index, &reader->picture, out, err);
}

rc_status rc_picture_reader_next(rc_picture_reader *reader, rc_image *out, rc_error *err)
{
    const rc_pictures *pictures = reader->pictures;
    const int index = reader->next;
    reader->next = (index + 1) % pictures->count;
    rc_arena_free(&reader->picture);
    if (pictures->scene) {
        const rc_frame_state state = rc_playback_state(&reader->playback, index);
        RC_TRY(rc_renderer_draw(&reader->renderer, &state, err));
        *out = reader->renderer.image;
        return RC_OK;
    }
    const char *path = pictures->folder.count ? pictures->folder.entries[index].path : pictures->path;
    RC_TRY(pictures->folder.count ? rc_picture_read(&reader->picture, path, pictures->raw, out, err)
                                  : read_from_file(reader, index, out, err));
    return out->unknown ? rc_bad_input(err, "%s: picture %d has unknown (X or Z) pixels, which cannot be fed",
                                       path, index)
                        : RC_OK;
}
