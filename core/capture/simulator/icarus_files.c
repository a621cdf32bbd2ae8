/* A call is a line such as
 *     %vpi_call/w 3 1 "$readmemh", NAME, v0x5646 {1 0 0};
 * whose last numbers say what it takes off the stacks. One that takes nothing can go before it. */
#include "core/capture/simulator/icarus_files.h"

#include "core/base/numbers.h"
#include "core/capture/simulator/harness.h"

#include <string.h>

static const struct {
    const char *start, *mode; /* $fopen's mode is its second argument, without which it writes */
} CALLS[] = {{"\"$readmemh\", ", "\"r\""},
             {"\"$readmemb\", ", "\"r\""},
             {"\"$writememh\", ", "\"w\""},
             {"\"$writememb\", ", "\"w\""},
             {"\"$fopen\" 32, ", NULL}};

static int argument_length(const char *argument)
{
    const char *at = argument;
    bool quoted = false;
    for (int depth = 0; *at && *at != '\n' && (quoted || depth > 0 || (*at != ',' && *at != ' ')); at++) {
        quoted ^= *at == '"';
        depth += quoted ? 0 : (*at == '<') - (*at == '>');
    }
    return (int)(at - argument);
}

static void write_note(FILE *file, const char *line, const char *end)
{
    const char *task = memchr(line, '"', (size_t)(end - line));
    if (!task || strncmp(line, "    %vpi_", 9) != 0)
        return;
    for (size_t i = 0; i < RC_COUNT(CALLS); i++) {
        if (strncmp(task, CALLS[i].start, strlen(CALLS[i].start)) != 0)
            continue;
        const char *name = task + strlen(CALLS[i].start), *after = name + argument_length(name);
        const char *mode = CALLS[i].mode ? CALLS[i].mode : *after == ',' ? after + 2 : "\"w\"";
        fprintf(file, "    %%vpi_call 0 0 \"$display\", \"%s%%0s %%0s\", %.*s, %.*s {0 0 0};\n",
                RC_OPENS_MARKER, argument_length(mode), mode, (int)(after - name), name);
    }
}

rc_status rc_icarus_write_naming_files(FILE *file, const void *program, rc_error *err)
{
    (void)err;
    for (const char *line = program, *end; *line; line = end + (*end != 0)) {
        end = strchrnul(line, '\n');
        write_note(file, line, end);
        fprintf(file, "%.*s\n", (int)(end - line), line);
    }
    return RC_OK;
}
