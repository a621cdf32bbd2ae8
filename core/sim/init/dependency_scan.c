#include "core/sim/init/dependency_scan.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/capture/signal/expression.h"
#include "core/sim/init/nearby.h"

#include <limits.h>
#include <string.h>

#define SPACE " \t\r\n"

enum { MAX_SOURCE_SIZE = 1 << 28 };

static const char *const MEMORY_ENDINGS[] = {".hex", ".mem", ".mif", ".dat", ".bin", ".vmem", NULL};
static const char *const DIRECTIVES[] = {
    "timescale", "default_nettype", "resetall", "ifdef", "ifndef", "elsif", "else", "endif", "undef", NULL};

typedef struct source {
    const char *path, *folder;
    bool given, included, has_package;
    bool has_include, borrows_macro;
    bool needed;
    const char *text;
    rc_strings macros, modules; /* that it defines */
} source;

typedef struct scanner {
    rc_arena *arena;
    rc_error *err;
    const rc_init_notes *notes;
    rc_bench *bench;
    RC_LIST(source) files;
    rc_strings folders;        /* where included files are found already */
    rc_strings nearby;         /* where else to look, the nearest first */
    rc_strings memories;       /* as the design names them */
    rc_strings declared, used; /* modules */
} scanner;

static rc_status add_once(scanner *s, rc_strings *texts, const char *text)
{
    return rc_strings_add(s->arena, texts, text, s->err);
}

static rc_status add_file(scanner *s, const char *path, bool given)
{
    source file = {.given = given, .included = !given};
    RC_TRY(rc_real_path(s->arena, path, &file.path, s->err));
    for (size_t i = 0; i < s->files.count; i++)
        if (strcmp(s->files.items[i].path, file.path) == 0) {
            s->files.items[i].included |= !given;
            return RC_OK;
        }
    RC_TRY(rc_parent_folder(s->arena, file.path, &file.folder, s->err));
    RC_PUSH(s->arena, s->files, file, s->err);
    return given ? add_once(s, &s->folders, file.folder) : RC_OK;
}

/* One that is nowhere may be under an `ifdef, so the compiler has the last word. */
static rc_status follow_include(scanner *s, const char *name)
{
    const char *folder = rc_first_holder(&s->folders, name), *path = name;
    if (!folder && (folder = rc_first_holder(&s->nearby, name))) {
        RC_TRY(add_once(s, &s->folders, folder));
        RC_TRY(add_once(s, &s->bench->include, folder));
    }
    if (!folder)
        return RC_OK;
    if (name[0] != '/')
        RC_TRY(rc_path_join(s->arena, folder, name, &path, s->err));
    return add_file(s, path, false);
}

static bool is_word(const char *at, const char *word)
{
    return rc_identifier_length(at) == strlen(word) && strncmp(at, word, strlen(word)) == 0;
}

/* `at` follows a backtick. */
static rc_status read_directive(scanner *s, source *file, const char *at)
{
    const bool defines = is_word(at, "define");
    const char *name;
    if (defines)
        at += strlen("define") + strspn(at + strlen("define"), SPACE);
    RC_TRY(rc_arena_printf(s->arena, &name, s->err, "%.*s", (int)rc_identifier_length(at), at));
    if (defines)
        return add_once(s, &file->macros, name);
    file->has_include |= is_word(at, "include");
    file->borrows_macro |= rc_word_index(DIRECTIVES, name) < 0 && !rc_strings_have(&file->macros, name);
    return RC_OK;
}

/* `before` is the last word ahead of the string. */
static rc_status read_string(scanner *s, const char *before, const char **at)
{
    const char *start = *at + 1, *end = start, *text;
    while (*end && *end != '"' && *end != '\n')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    *at = end + (*end == '"');
    RC_TRY(rc_arena_printf(s->arena, &text, s->err, "%.*s", (int)(end - start), start));
    if (text[0] && is_word(before, "include"))
        return follow_include(s, text);
    /* The tail of a concatenation, such as {FOLDER, "/font.hex"}. */
    if (text[0] == '/' && (*at)[strspn(*at, SPACE)] == '}')
        return RC_OK;
    const bool read = is_word(before, "readmemh") || is_word(before, "readmemb");
    return text[0] && (read || rc_path_ends_with_any(text, MEMORY_ENDINGS)) ? add_once(s, &s->memories, text)
                                                                            : RC_OK;
}

/* An instance is a word and then `#(`, or two words and then `(`. What else looks so has no file of its name.
 */
static rc_status read_word(scanner *s, source *file, const char *before, const char *word)
{
    const size_t length = rc_identifier_length(word);
    const char *name, *next = word + length + strspn(word + length, SPACE);
    const size_t instance = rc_identifier_length(next);
    const bool declares = is_word(before, "module");
    if (!declares && *next != '#' && !(instance && next[instance + strspn(next + instance, SPACE)] == '('))
        return RC_OK;
    RC_TRY(rc_arena_printf(s->arena, &name, s->err, "%.*s", (int)length, word));
    if (declares)
        RC_TRY(add_once(s, &file->modules, name));
    return add_once(s, declares ? &s->declared : &s->used, name);
}

static rc_status scan(scanner *s, size_t index)
{
    const char *text;
    RC_TRY(rc_file_read_text(s->arena, s->files.items[index].path, MAX_SOURCE_SIZE, &text, s->err));
    s->files.items[index].text = text;
    for (const char *at = text, *word = ""; *at;) {
        source *file = &s->files.items[index];
        if (at[0] == '/' && at[1] == '/') {
            at = strchrnul(at, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : "";
        } else if (*at == '`') {
            RC_TRY(read_directive(s, file, ++at));
        } else if (*at == '"') {
            RC_TRY(read_string(s, word, &at));
        } else if (rc_identifier_length(at)) {
            RC_TRY(read_word(s, file, word, at));
            word = at;
            at += rc_identifier_length(at);
            file->has_package |= is_word(word, "package");
        } else {
            at++;
        }
    }
    return RC_OK;
}

static rc_status find_module(scanner *s, const char *name)
{
    for (size_t i = 0; i < 2 * s->nearby.count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s.%s", s->nearby.items[i / 2], name, i % 2 ? "v" : "sv");
        if (rc_folder_holds("", path)) {
            rc_warn(&s->notes->facts, "Added %s, as no file given has the module %s.", path, name);
            return add_file(s, path, true);
        }
    }
    return RC_OK;
}

/* A module is looked for only when every file so far has been read, as any may declare it. */
static rc_status scan_all(scanner *s)
{
    for (size_t file = 0, module = 0; file < s->files.count || module < s->used.count;) {
        if (file < s->files.count)
            RC_TRY(scan(s, file++));
        else if (!rc_strings_have(&s->declared, s->used.items[module++]))
            RC_TRY(find_module(s, s->used.items[module - 1]));
    }
    return RC_OK;
}

static bool mentions(const source *file, const rc_strings *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (strstr(file->text, names->items[i]))
            return true;
    return false;
}

/* Any mention counts, as an instance may hide in a macro. */
static void mark_needed(scanner *s, source *file)
{
    file->needed = true;
    for (source *other = s->files.items; other < s->files.items + s->files.count; other++)
        if (!other->needed && (other->has_package || !other->modules.count ||
                               mentions(file, &other->modules) || mentions(file, &other->macros)))
            mark_needed(s, other);
}

/* Files of macros and packages go first, and those that count on another file's macros go last. */
static int rank(const source *file)
{
    if (file->has_package || (file->macros.count && !file->modules.count))
        return 0;
    return file->borrows_macro && !file->has_include ? 2 : 1;
}

/* A file that another includes is left out, or it would be compiled twice. */
static rc_status order_sources(scanner *s, rc_strings *needed)
{
    for (int pass = 0; pass < 3; pass++)
        for (size_t i = 0; i < s->files.count; i++) {
            const source *file = &s->files.items[i];
            if (!file->given || rank(file) != pass)
                continue;
            if (file->included)
                RC_TRY(add_once(s, &s->bench->include, file->folder));
            else
                RC_PUSH(s->arena, s->bench->sources, file->path, s->err);
            if (!file->included && file->needed)
                RC_PUSH(s->arena, *needed, file->path, s->err);
        }
    if (s->bench->sources.count == 0)
        return rc_bad_input(s->err, "rendercli: no source is given; name the design's files");
    return RC_OK;
}

static rc_status add_given(scanner *s, const char *path)
{
    if (!rc_path_is_folder(path))
        return add_file(s, path, true);
    RC_TRY(rc_real_path(s->arena, path, &path, s->err));
    RC_TRY(add_once(s, &s->bench->include, path));
    return add_once(s, &s->folders, path);
}

rc_status rc_scan_dependencies(rc_arena *arena, const rc_strings *paths, const rc_init_notes *notes,
                               rc_bench *bench, rc_strings *needed, rc_error *err)
{
    scanner s = {.arena = arena, .err = err, .notes = notes, .bench = bench};
    for (size_t i = 0; i < paths->count; i++)
        RC_TRY(add_given(&s, paths->items[i]));
    for (size_t i = 0; i < s.folders.count; i++)
        RC_TRY(rc_nearby_add(arena, s.folders.items[i], &s.nearby, err));
    RC_TRY(scan_all(&s));
    bench->directory = rc_choose_directory(&s.nearby, &s.memories, &notes->questions);
    for (size_t i = 0; i < s.files.count; i++)
        if (rc_strings_have(&s.files.items[i].modules, bench->top))
            mark_needed(&s, &s.files.items[i]);
    return order_sources(&s, needed);
}
