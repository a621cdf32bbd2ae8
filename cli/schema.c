/* rendercli schema */
#include "cli/command.h"
#include "core/capture/bench.h"
#include "core/json/describe.h"
#include "core/suite/suite.h"

#include <strings.h>

static const rc_type *const FORMATS[] = {&rc_scene_type, &rc_camera_type, &rc_bench_type, &rc_suite_type,
                                         NULL};

static void print_reference(void)
{
    puts("# Keys of the file formats\n\n"
         "This page is the output of `rendercli schema reference`. [Scenes](scenes.md) and\n"
         "[Benches](benches.md) explain what the keys describe. Every object also allows `comment` and "
         "`$schema`.");
    for (const rc_type *const *format = FORMATS; *format; format++)
        rc_type_write_reference(*format, FORMATS, stdout);
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    (void)arena;
    const char *wanted = given->operands[0];
    if (strcasecmp(wanted, "reference") == 0) {
        print_reference();
        return RC_OK;
    }
    rc_error_set(err, "rendercli: no format is named \"%.80s\"; expected ", wanted);
    for (const rc_type *const *format = FORMATS; *format; format++) {
        if (strcasecmp(wanted, (*format)->name) == 0)
            return rc_type_write_schema(*format, stdout, err);
        rc_error_append(err, "%s, ", (*format)->name);
    }
    rc_error_append(err, "or reference");
    return RC_BAD_INPUT;
}

const command schema_command = {
    .name = "schema",
    .operands = "FORMAT",
    .summary = "Print a format's JSON Schema for editors, or the reference of all keys.",
    .examples = "  rendercli schema scene > scene.schema.json\n"
                "  rendercli schema reference\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
