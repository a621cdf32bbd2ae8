#include "core/sim/init/input_scene.h"

#include "core/base/embedded.h"
#include "core/base/path.h"
#include "core/sim/init/bench_text.h"
#include "core/sim/init/notes.h"

#include <string.h>
#include <sys/stat.h>

#define STARTER "scenes/starter/"
#define MODEL "crystal.obj"

static rc_status print_text(FILE *file, const void *text, rc_error *err)
{
    (void)err;
    fputs(text, file);
    return RC_OK;
}

/* "input", or else "input2" and so on, so that nothing of the user's is touched. */
static rc_status find_free_name(rc_arena *arena, const char *folder, const char **name, rc_error *err)
{
    for (int number = 1;; number++) {
        const char *path;
        struct stat info;
        RC_TRY(rc_arena_printf(arena, name, err, "input%.0d", number > 1 ? number : 0));
        RC_TRY(rc_path_join(arena, folder, *name, &path, err));
        if (lstat(path, &info) != 0)
            return RC_OK;
    }
}

rc_status rc_input_scene_write(rc_arena *arena, const char *folder, const int size[2], const char **out,
                               rc_error *err)
{
    rc_json scene;
    RC_TRY(rc_json_parse(arena, STARTER "scene.json", rc_embedded_text(STARTER "scene.json"), &scene, err));
    rc_set_key(scene.root, "comment",
               cJSON_CreateString("What the bench feeds. For more pictures, raise the camera's frames."));
    rc_set_key(scene.root, "size", cJSON_CreateIntArray(size, 2));
    rc_set_key(rc_json_get(scene.root, "camera"), "frames", cJSON_CreateNumber(1));

    const char *name, *path;
    RC_TRY(find_free_name(arena, folder, &name, err));
    RC_TRY(rc_arena_printf(arena, &path, err, "%s/%s/" MODEL, folder, name));
    RC_TRY(rc_file_create(path, print_text, rc_embedded_text(STARTER MODEL), err));
    RC_TRY(rc_arena_printf(arena, out, err, "%s/scene.json", name));
    RC_TRY(rc_path_join(arena, folder, *out, &path, err));
    return rc_file_write(path, rc_bench_print, scene.root, err);
}
