#include "core/suite/checksums.h"

#include "core/base/path.h"
#include "core/render/fingerprint.h"
#include "core/report/run_fingerprint.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static rc_status add_keys(rc_checksum *checksum, const cJSON *object, const char *const *keys_of_paths,
                          rc_error *err)
{
    for (const cJSON *item = object->child; item; item = item->next) {
        if (!cJSON_IsObject(item) && rc_word_index(keys_of_paths, item->string) >= 0)
            continue;
        char *text = cJSON_PrintUnformatted(item);
        if (!text)
            return rc_out_of_memory(err);
        rc_checksum_add(checksum, item->string, strlen(item->string));
        rc_checksum_add(checksum, text, strlen(text));
        free(text);
    }
    return RC_OK;
}

static int is_verilog(const struct dirent *entry)
{
    static const char *const ENDINGS[] = {".v", ".sv", ".vh", ".svh", NULL};
    return entry->d_name[0] != '.' && rc_path_ends_with_any(entry->d_name, ENDINGS);
}

static void add_verilog_files(rc_checksum *checksum, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_verilog, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        rc_checksum_add_named_file(checksum, path);
        free(entries[i]);
    }
    free((void *)entries);
}

static rc_status add_scene(rc_arena *scratch, rc_checksum *checksum, const rc_test_input *input,
                           rc_error *err)
{
    rc_checksum scene;
    RC_TRY(rc_scene_fingerprint(scratch, input->scene, &scene, err));
    rc_playback playback = {.camera = &input->scene->camera};
    for (int frame = 0; (frame = rc_frames_from(&input->frames, frame)) >= 0; frame++) {
        const rc_frame_state state = rc_playback_state(&playback, frame);
        scene = rc_frame_fingerprint(scene, input->scene, &state);
    }
    rc_checksum_add(checksum, &scene, sizeof scene);
    if (input->scene->rtl)
        add_verilog_files(checksum, input->scene->rtl);
    return RC_OK;
}

/* No compiler names the files that $readmemh opens. So this takes each string of a line that names a file,
 * if the line reads memory or the name has a memory file's ending. Lines that write files are passed over. */
static void add_memory_files_of_line(rc_checksum *checksum, const char *directory, const char *line)
{
    static const char *const ENDINGS[] = {".hex", ".mem", ".mif", ".bin", ".dat", ".txt", NULL};
    if (strstr(line, "$fopen") || strstr(line, "$writemem"))
        return;
    for (const char *start = strchr(line, '"'), *end; start && (end = strchr(++start, '"'));
         start = strchr(end + 1, '"')) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%.*s", *start == '/' ? "" : directory, (int)(end - start), start);
        if (strstr(line, "$readmem") || rc_path_ends_with_any(path, ENDINGS))
            rc_file_add_to_checksum(path, checksum);
    }
}

static void add_memory_files(rc_checksum *checksum, const char *directory, const char *source)
{
    FILE *file = fopen(source, "re");
    char *line = NULL;
    for (size_t size = 0; file && getline(&line, &size, file) > 0;)
        add_memory_files_of_line(checksum, directory, line);
    free(line);
    if (file)
        fclose(file);
}

static rc_status add_bench(rc_checksum *checksum, const rc_bench *bench, rc_error *err)
{
    static const char *const KEYS_OF_PATHS[] = {"sources", "dump", "include", "directory", NULL};
    for (size_t i = 0; i < bench->sources.count; i++) {
        rc_checksum_add_named_file(checksum, bench->sources.items[i]);
        add_memory_files(checksum, bench->directory, bench->sources.items[i]);
    }
    const cJSON *parameter;
    cJSON_ArrayForEach (parameter, bench->parameters) {
        rc_text quoted = {""};
        rc_text_append(&quoted, "\"%s\"", cJSON_IsString(parameter) ? parameter->valuestring : "");
        add_memory_files_of_line(checksum, bench->directory, quoted.text);
    }
    return add_keys(checksum, bench->file.root, KEYS_OF_PATHS, err);
}

rc_status rc_checksum_add_input(rc_checksum *checksum, const rc_test_input *input, rc_error *err)
{
    if (input->bench)
        return add_bench(checksum, input->bench, err);
    rc_arena scratch = {0};
    const rc_status status = add_scene(&scratch, checksum, input, err);
    rc_arena_free(&scratch);
    return status;
}

void rc_checksum_add_frames(rc_checksum *checksum, const rc_frames *frames)
{
    rc_checksum_add(checksum, frames->bits, (size_t)frames->total / 8 + 1);
}

rc_status rc_checksum_add_suite(rc_checksum *checksum, const rc_suite *suite, rc_error *err)
{
    static const char *const KEYS_OF_PATHS[] = {"scene", "bench", "camera", "mask", NULL};
    for (int i = 0; i < suite->count; i++)
        RC_TRY(add_keys(checksum, suite->cases[i].item, KEYS_OF_PATHS, err));
    return RC_OK;
}
