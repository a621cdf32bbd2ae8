#include "core/base/dependencies.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static int list = -1;

void rc_dependencies_start(int descriptor)
{
    list = descriptor;
}

bool rc_dependencies_are_wanted(void)
{
    return list >= 0;
}

void rc_dependencies_note(rc_dependency kind, const char *path)
{
    if (list < 0 || !path)
        return;
    if (kind == RC_DEPENDS_ON_FILE && access(path, F_OK) != 0)
        kind = RC_DEPENDS_ON_MISSING;
    char record[PATH_MAX + 1];
    const int length = snprintf(record, sizeof record, "%c%s", (char)kind, path);
    /* One write, as threads share the file. */
    if (length < (int)sizeof record && write(list, record, (size_t)length + 1) < 0)
        perror("rendercli: --watch");
}
