#include "core/capture/simulator/icarus_netlist.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PROGRAM_SIZE = 1 << 30 };

/* The scope's nets follow its ports, each as `"name", LEFT RIGHT`. */
static void read_range(const char *scope, const char *name, rc_net *port)
{
    char pattern[300], *rest;
    snprintf(pattern, sizeof pattern, " \"%s\", ", name);
    const char *net = strstr(scope, pattern);
    if (!net)
        return;
    const long left = strtol(net + strlen(pattern), &rest, 10), right = strtol(rest, NULL, 10);
    port->low = (int)RC_MIN(left, right);
    port->ascending = left < right;
}

/* Reads the precision of time, which a design may make finer, and lines such as `.port_info 2 /OUTPUT 6
 * "rgb";`. */
rc_status rc_icarus_read_netlist(rc_build *build, rc_error *err)
{
    const char *path, *program;
    RC_TRY(rc_path_join(build->arena, build->scratch, "probe.vvp", &path, err));
    if (rc_file_read_text(build->arena, path, MAX_PROGRAM_SIZE, &program, err) != RC_OK)
        return RC_ENVIRONMENT_ERROR;
    const char *precision = strstr(program, ":vpi_time_precision - ");
    const long digits = precision ? strtol(strchr(precision, '-') + 1, NULL, 10) : 12;
    build->ticks_per_ns = digits >= 15 ? 1000000 : digits == 14 ? 100000 : digits == 13 ? 10000 : 1000;
    const char *line = strstr(program, ".scope module, \"dut\" ");
    while (line && (line = strchr(line, '\n')) && *++line == ' ') {
        char direction[16], width[16], name[256];
        if (sscanf(line, " .port_info %*s /%15s %15s \"%255[^\"]", direction, width, name) != 3 ||
            !rc_is_identifier(name))
            continue;
        rc_net port = {
            .is_port = true, .input = strcmp(direction, "INPUT") == 0, .width = (int)strtol(width, NULL, 10)};
        read_range(line, name, &port);
        RC_TRY(rc_arena_printf(build->arena, &port.name, err, "%s", name));
        RC_PUSH(build->arena, build->harness.nets, port, err);
    }
    return RC_OK;
}
