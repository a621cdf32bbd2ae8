/* Writes model files, and checks what they load as. */
#ifndef RC_TESTS_UNIT_MODEL_FILES_H
#define RC_TESTS_UNIT_MODEL_FILES_H

#include "core/scene/scene_reader.h"
#include "tests/unit/refusals.h"

#define NONE RC_NO_INDEX

static inline FILE *create(const char *path)
{
    MUST(rc_make_parents(path, &err));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

static inline void write_bytes(const char *path, const void *data, size_t size)
{
    FILE *file = create(path);
    fwrite(data, 1, size, file);
    assert_int_equal(fclose(file), 0);
}

static inline rc_bytes bytes_of(const char *path)
{
    rc_bytes bytes;
    MUST(rc_file_read(&arena, path, 1 << 26, &bytes, &err));
    return bytes;
}

static inline void put_bytes(FILE *file, const void *data, size_t size, bool reversed)
{
    for (size_t i = 0; i < size; i++)
        fputc(((const char *)data)[reversed ? size - 1 - i : i], file);
}

#define PUT(file, type, value, big_endian) put_bytes(file, &(type){(type)(value)}, sizeof(type), big_endian)

static inline const rc_mesh *mesh_at(const char *path)
{
    return &load(text_of("{'objects': [{'file': '%s'}]}", path))->objects;
}

static inline void assert_warned(const char *fact)
{
    if (!strstr(warned, fact))
        give_up("expected \"%s\" in the warnings: %s", fact, warned);
}

static inline rc_status status_of(const char *path)
{
    rc_scene scene;
    return rc_scene_load(&arena, path, &(rc_scene_overrides){0}, &scene, &err);
}

static inline void assert_file_refused(const char *path, const char *fact)
{
    if (status_of(path) != RC_BAD_INPUT || !strstr(err.message, path) || !strstr(err.message, fact))
        give_up("expected %s to be refused with \"%s\": %s", path, fact, err.message);
}

/* For a binary file, wherever it ends. */
static inline void assert_refused_when_cut(const char *path)
{
    const rc_bytes whole = bytes_of(path);
    for (size_t size = 0; size < whole.size; size += 1 + size / 16) {
        write_bytes(path, whole.data, size);
        assert_file_refused(path, "");
    }
    write_bytes(path, whole.data, whole.size - 1);
    assert_file_refused(path, "cut off");
}

#endif
