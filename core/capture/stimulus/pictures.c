#include "core/capture/stimulus/pictures.h"

#include "core/base/path.h"

static const char *const PNG_ENDINGS[] = {".png", ".apng", NULL};
static const char *const OTHER_PICTURE_ENDINGS[] = {".bmp", ".tga", ".jpg", ".jpeg", NULL};

struct rc_picture_reader {
    const rc_pictures *pictures;
    int next;
    rc_arena file, picture; /* of an animation, and of the latest picture */
    rc_frame_reader frames;
    rc_world world;
    rc_renderer renderer;
    rc_playback playback;
};

static rc_status count_frames(const char *path, int *out, rc_error *err)
{
    rc_arena arena = {0};
    rc_frame_reader reader = {.frames = 1};
    const rc_status status = rc_path_ends_with_any(path, PNG_ENDINGS)
                                 ? rc_frame_reader_open(&arena, path, &reader, err)
                                 : rc_texture_read(&arena, path, &reader.still, err);
    rc_arena_free(&arena);
    *out = reader.frames;
    return status;
}

rc_status rc_pictures_find(rc_arena *arena, const char *path, rc_input_files *files,
                           const rc_warnings *warnings, rc_pictures *out, rc_error *err)
{
    *out = (rc_pictures){.path = path};
    if (rc_path_is_folder(path)) {
        RC_TRY(rc_folder_list(arena, path, &out->folder, err));
        rc_folder_warn_of_skipped(&out->folder, NULL, warnings);
        out->count = out->folder.count;
        if (out->count == 0)
            return rc_bad_input(err, "%s: has no PNG files to feed", path);
        return rc_folder_add_to_inputs(&out->folder, files, err);
    }
    if (rc_path_ends_with_any(path, PNG_ENDINGS) || rc_path_ends_with_any(path, OTHER_PICTURE_ENDINGS)) {
        RC_TRY(rc_input_files_add(files, path, err));
        return count_frames(path, &out->count, err);
    }
    rc_scene *scene;
    RC_NEW(arena, scene, 1, err);
    RC_TRY(
        rc_scene_load(arena, path, &(rc_scene_overrides){.warnings = warnings, .files = files}, scene, err));
    out->scene = scene;
    out->count = scene->camera.frames;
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

rc_status rc_picture_reader_next(rc_picture_reader *reader, rc_image *out, rc_error *err)
{
    const rc_pictures *pictures = reader->pictures;
    const int index = reader->next;
    reader->next = (index + 1) % pictures->count;
    rc_arena_free(&reader->picture);
    if (pictures->scene) {
        const rc_pose pose = rc_playback_seek(&reader->playback, index);
        RC_TRY(rc_renderer_draw(&reader->renderer, &pose, err));
        *out = reader->renderer.image;
        return RC_OK;
    }
    if (pictures->folder.count)
        return rc_png_read(&reader->picture, pictures->folder.entries[index].path, out, err);
    if (!rc_path_ends_with_any(pictures->path, PNG_ENDINGS))
        return rc_texture_read(&reader->picture, pictures->path, out, err);
    /* A still picture stays in memory. */
    if (index == 0 && (reader->frames.animation || !reader->frames.path)) {
        rc_arena_free(&reader->file);
        RC_TRY(rc_frame_reader_open(&reader->file, pictures->path, &reader->frames, err));
    }
    if (reader->frames.frames != pictures->count)
        return rc_bad_input(err, "%s: changed during the run", pictures->path);
    return rc_frame_reader_next(&reader->frames, &reader->picture, out, err);
}
