#include "cli/report_commands.h"

#include "core/base/path.h"
#include "core/compare/folder_frames.h"
#include "core/report/commands.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* These say where and how a run is done and what it writes. Every other flag is repeated. */
#define FLAGS_NOT_REPEATED                                                                               \
    (FLAG_WATCH | FLAG_OUTPUT | FLAG_FPS | FLAG_WAVE | FLAG_PIXEL | FLAG_JSON | FLAG_JUNIT | FLAG_HTML | \
     FLAG_UPDATE | FLAG_SHARD | FLAG_JOBS | FLAG_CPU)

static const char TOO_LONG[] = "the command would be too long";
static const char ONE_FILE[] =
    "one side has its frames in one file; make the expected pictures again as they were made";

/* A file that is accepted replaces the one of its name among the expected ones. */
typedef struct compared_files {
    rc_folder expected, actual;
    bool of_folders, is_simulated; /* `actual` is empty if it is simulated */
} compared_files;

static void append_path(rc_text *text, const char *path)
{
    rc_text word = {""};
    rc_text_append(&word, "%s%s", path[0] == '-' ? "./" : "", path);
    rc_text_append_for_shell(text, word.text);
}

static void append_flags(rc_text *text, const options *given, flag_set except)
{
    for (size_t i = 0; i < given->typed.count; i++) {
        const typed_flag *flag = &given->typed.items[i];
        if (flag->flag & (FLAGS_NOT_REPEATED | except))
            continue;
        rc_text_append(text, " --%s", flag->name);
        if (flag->value)
            rc_text_append_for_shell(text, flag->value);
    }
}

static rc_text whole_run(const options *given, const char *command, flag_set except)
{
    rc_text text = {""};
    rc_text_append(&text, "rendercli %s", command);
    for (int i = 0; i < given->operand_count; i++)
        append_path(&text, given->operands[i]);
    append_flags(&text, given, except);
    return text;
}

/* A flag that is there for other cases would be a warning or an error for this one alone. */
static void append_case(rc_text *text, const options *given, const rc_suite_case *item, flag_set except)
{
    rc_text_append(text, "rendercli test");
    append_path(text, given->operands[0]);
    rc_text_append_for_shell(text, item->name);
    append_flags(text, given,
                 except | (item->simulates ? 0 : FLAG_SIMULATOR) |
                     (item->simulates && item->scene ? 0 : FLAG_RTL));
}

void report_commands_append_update(const options *given, const rc_suite_case *suite_case, rc_text *text)
{
    append_case(text, given, suite_case, FLAG_STRICT);
    rc_text_append(text, " --update");
}

/* False, with nothing added, if the command was cut. */
static bool add_command(cJSON *object, const char *key, const rc_text *command)
{
    return strlen(command->text) + 1 < sizeof command->text &&
           cJSON_AddStringToObject(object, key, command->text);
}

static const char *fault_of_frame(const cJSON *frame)
{
    const char *cause = rc_json_text(rc_json_get(frame, "cause"), "kind");
    if (rc_json_number(frame, "unknown") > 0)
        return "a frame has unknown (X or Z) pixels, which no picture can hold";
    if (cause && strcmp(cause, "stalls") == 0)
        return "the design gives the right picture only without stalls";
    if (rc_json_word(frame, "status", rc_frame_status_words) == RC_FRAME_MISMATCH &&
        rc_json_int(frame, "pixels") == 0)
        return "a frame has no pixel left to compare";
    return strstr(rc_json_text(frame, "name"), "(verilator against icarus)") ? "the two simulators disagree"
                                                                             : NULL;
}

/* Whether the message says no more than that this command is needed. */
static bool only_asks_for(const char *message, const char *command)
{
    const char *found = command ? strstr(message, command) : NULL;
    return found && strcmp(found, command) == 0 && !memchr(message, '\n', (size_t)(found - message));
}

/* What new expected pictures would hide or leave unmended; NULL if there is nothing. `update` may be NULL. */
static const char *fault_of(const rc_test_record *test, const char *update)
{
    if (test->status > RC_MISMATCH)
        return "the run broke off";
    for (const cJSON *frame = rc_test_record_frames(test)->child; frame; frame = frame->next)
        if (rc_frame_fails(frame) && fault_of_frame(frame))
            return fault_of_frame(frame);
    if (test->evidence.strict && test->evidence.warnings)
        return "a warning fails a strict run";
    if (test->message && !only_asks_for(test->message, update))
        return "there is a fault that new expected pictures would not mend";
    return NULL;
}

static bool fail_alike(const rc_test_record *a, const rc_test_record *b)
{
    const cJSON *first = rc_test_record_frames(a)->child, *second = rc_test_record_frames(b)->child;
    for (; first && second; first = first->next, second = second->next)
        if (rc_frame_fails(first) != rc_frame_fails(second) ||
            rc_json_int(first, "pixels") != rc_json_int(second, "pixels"))
            return false;
    return true;
}

static const char *add_for_case(const options *given, const rc_suite_case *item, const rc_test_record *test,
                                cJSON *commands)
{
    rc_text reproduce = {""}, update = {""};
    append_case(&reproduce, given, item, 0);
    report_commands_append_update(given, item, &update);
    add_command(commands, "reproduce", &reproduce);
    if (given->given & FLAG_UPDATE && test->status != RC_OK)
        return "this run was an update, and did not succeed";
    const char *fault = fault_of(test, update.text);
    /* A case's "render" comes just before its "sim". */
    if (!fault && !(given->given & FLAG_UPDATE) && item->renders && strcmp(test->run, "sim") == 0 &&
        !fail_alike(test - 1, test))
        return "the HDL core and the C model disagree";
    return fault || add_command(commands, "update", &update) ? fault : TOO_LONG;
}

static int by_name(const void *name, const void *entry)
{
    return rc_picture_order(name, ((const rc_folder_entry *)entry)->name);
}

static const rc_folder_entry *entry_named(const rc_folder *folder, const char *name)
{
    return folder->count
               ? bsearch(name, folder->entries, (size_t)folder->count, sizeof(rc_folder_entry), by_name)
               : NULL;
}

/* The frames of an animation are named as if it were a subfolder. */
static const rc_folder_entry *file_of(const compared_files *files, const rc_folder *side, const char *frame)
{
    if (!files->of_folders)
        return side->entries;
    rc_text above = {""};
    rc_text_append(&above, "%.*s", (int)(rc_path_name(frame) - frame) - (strchr(frame, '/') != NULL), frame);
    const rc_folder_entry *entry = entry_named(side, frame);
    return entry ? entry : entry_named(side, above.text);
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(rc_path_name(path), '.');
    return rc_path_ends_with(path, ".apng") ? ".png" : dot ? dot : "";
}

static bool is_file_of_type(const char *path, int (*examine)(const char *, struct stat *), mode_t type)
{
    struct stat info;
    return examine(path, &info) == 0 && (info.st_mode & S_IFMT) == type;
}

static void append_step(rc_text *steps, const char *program, const char *path)
{
    rc_text_append(steps, "%s%s", steps->text[0] ? " && " : "", program);
    if (path)
        append_path(steps, path);
}

/* Clears the way for a new expected file, and gives its path. A link is replaced, and not written through. */
static rc_text append_preparation(rc_text *steps, const rc_folder *folder, const rc_folder_entry *old,
                                  const char *name)
{
    rc_text path = {""}, above = {""};
    if (old) {
        if (is_file_of_type(old->path, lstat, S_IFLNK))
            append_step(steps, "rm", old->path);
        rc_text_append(&path, "%s", old->path);
        return path;
    }
    rc_text_append(&path, "%s%s%s", folder->path, rc_path_ends_with(folder->path, "/") ? "" : "/", name);
    rc_text_append(&above, "%.*s", (int)(rc_path_name(path.text) - path.text), path.text);
    if (!rc_path_is_folder(above.text))
        append_step(steps, "mkdir -p", above.text);
    return path;
}

/* Gives the reason if no command can do it. */
static const char *append_replacement(rc_text *steps, const compared_files *files,
                                      const rc_folder_entry *expected, const rc_folder_entry *actual,
                                      const char *frame)
{
    const char *name = actual ? actual->name : frame;
    const rc_folder_entry *like = expected                ? expected
                                  : files->expected.count ? files->expected.entries
                                                          : NULL;
    if (like && strcasecmp(ending_of(like->path), ending_of(actual ? actual->path : frame)) != 0)
        return "the expected pictures are in another file format; make them again as they were made";
    if ((expected && !is_file_of_type(expected->path, stat, S_IFREG)) ||
        (actual && !is_file_of_type(actual->path, stat, S_IFREG)))
        return "a picture came through a pipe";
    const rc_text path = append_preparation(steps, &files->expected, expected, name);
    append_step(steps, "cp", actual ? actual->path : NULL);
    if (!actual)
        rc_text_append(steps, " " RC_NEW_FRAMES "/%s", frame);
    append_path(steps, path.text);
    return NULL;
}

static const char *add_for_frame(const compared_files *files, cJSON *frame)
{
    const char *name = rc_json_text(frame, "name");
    const rc_folder_entry *expected = file_of(files, &files->expected, name),
                          *actual = file_of(files, &files->actual, name);
    const bool is_missing = rc_json_word(frame, "status", rc_frame_status_words) == RC_FRAME_MISSING;
    rc_text steps = {""};
    if (actual || (files->is_simulated && !is_missing)) {
        const char *refusal = append_replacement(&steps, files, expected, actual, name);
        if (refusal)
            return refusal;
    } else if (expected) {
        append_step(&steps, "rm", expected->path);
    } else {
        return "a picture's name is not UTF-8";
    }
    if (expected && expected->mask)
        append_step(&steps, "rm -f", expected->mask);
    return add_command(frame, RC_ACCEPT_STEPS, &steps) ? NULL : TOO_LONG;
}

static rc_status list_files(rc_arena *arena, const options *given, compared_files *out, rc_error *err)
{
    if (out->is_simulated)
        return rc_folder_list_frames(arena, given->golden, given->raw, &out->expected, err);
    rc_folder *const sides[] = {&out->expected, &out->actual};
    for (int i = 0; i < 2; i++)
        RC_TRY(out->of_folders ? rc_folder_list_for_diff(arena, given->operands[i], given->raw,
                                                         given->given & FLAG_RECURSIVE, sides[i], err)
                               : rc_folder_of_file(arena, given->operands[i], given->raw, sides[i], err));
    return RC_OK;
}

static const char *add_for_frames(rc_arena *arena, const options *given, const rc_test_record *test)
{
    compared_files files = {.is_simulated = given->golden};
    files.of_folders = rc_path_is_folder(files.is_simulated ? given->golden : given->operands[0]);
    const char *refusal = fault_of(test, NULL);
    rc_error ignored;
    if (refusal || !rc_test_record_failures(test))
        return refusal;
    if (files.of_folders != (files.is_simulated || rc_path_is_folder(given->operands[1])))
        return ONE_FILE;
    if (list_files(arena, given, &files, &ignored) != RC_OK)
        return "the pictures changed during the run";
    if (files.expected.file)
        return ONE_FILE;
    if (!files.is_simulated && !files.actual.count)
        return "there are no actual pictures";
    for (cJSON *frame = rc_test_record_frames(test)->child; frame && !refusal; frame = frame->next)
        refusal = rc_frame_fails(frame) ? add_for_frame(&files, frame) : NULL;
    return refusal;
}

static const char *add_for_simulation(rc_arena *arena, const options *given, const rc_test_record *test,
                                      cJSON *commands)
{
    const rc_text any_frames = whole_run(given, "sim", FLAG_FRAMES),
                  capture = whole_run(given, "sim", FLAG_FRAMES | FLAG_GOLDEN | FLAG_RAW | FLAG_STRICT);
    if (!add_command(commands, "any_frames", &any_frames) || !add_command(commands, "capture", &capture))
        return TOO_LONG;
    if (!given->golden)
        return fault_of(test, NULL) ? fault_of(test, NULL)
                                    : "the frames are held to the C model, not to goldens";
    if (given->dump && !is_file_of_type(given->dump, stat, S_IFREG))
        return "the dump came through a pipe";
    return given->given & FLAG_WINDOW ? "--window makes only a part of each frame"
                                      : add_for_frames(arena, given, test);
}

rc_status report_commands_add(rc_arena *arena, const options *given, const rc_suite *suite,
                              rc_report_record *record, rc_error *err)
{
    const rc_text whole = whole_run(given, record->settings.command, 0);
    for (size_t i = 0; rc_report_has_pictures(&record->settings) && i < record->tests.count; i++) {
        const rc_test_record *test = &record->tests.items[i];
        const rc_suite_case *item = suite ? rc_suite_find(suite, test->name) : NULL;
        cJSON *commands = cJSON_AddObjectToObject(test->details, RC_COMMANDS);
        if (!commands)
            return rc_out_of_memory(err);
        if (!item)
            add_command(commands, "reproduce", &whole);
        const char *refusal = item    ? add_for_case(given, item, test, commands)
                              : suite ? "the fault belongs to no case"
                              : strcmp(record->settings.command, "sim") == 0
                                  ? add_for_simulation(arena, given, test, commands)
                                  : add_for_frames(arena, given, test);
        if (refusal && !cJSON_AddStringToObject(commands, "refusal", refusal))
            return rc_out_of_memory(err);
    }
    return RC_OK;
}
