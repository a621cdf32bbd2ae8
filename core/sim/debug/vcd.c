#include "core/sim/debug/vcd.h"

#include <stdlib.h>
#include <string.h>

typedef struct variable {
    const char *path;
    size_t code;
} variable;

typedef struct header {
    rc_strings scopes; /* the paths of those that are open */
    RC_LIST(variable) variables;
} header;

/* Icarus counts its identifiers in base 94, lowest digit first. */
static size_t read_code(const char *text)
{
    size_t code = 0;
    for (size_t weight = 1; *text >= '!' && *text <= '~'; text++, weight *= 94)
        code += (size_t)(*text - '!') * weight;
    return code;
}

static const char *word_at(const char *line, int index)
{
    for (; index > 0; index--) {
        line += strcspn(line, " \n");
        line += strspn(line, " ");
    }
    return line;
}

static rc_status read_declaration(rc_arena *arena, const char *line, header *h, rc_error *err)
{
    const bool scope = strncmp(line, "$scope ", 7) == 0;
    if (strncmp(line, "$upscope", 8) == 0 && h->scopes.count > 0)
        h->scopes.count--;
    if (!scope && strncmp(line, "$var ", 5) != 0)
        return RC_OK;
    const char *name = word_at(line, scope ? 2 : 4), *path;
    name += *name == '\\';
    RC_TRY(rc_arena_printf(arena, &path, err, "%s%s%.*s",
                           h->scopes.count ? h->scopes.items[h->scopes.count - 1] : "",
                           h->scopes.count ? "." : "", (int)strcspn(name, " \n"), name));
    if (scope) {
        RC_PUSH(arena, h->scopes, path, err);
        return RC_OK;
    }
    RC_PUSH(arena, h->variables, ((variable){path, read_code(word_at(line, 3))}), err);

    return RC_OK;
}

static const char *next_line(const char *line)
{
    line = strchrnul(line, '\n');
    return line + strspn(line, "\n");
}

rc_status rc_vcd_never_known(rc_arena *arena, const char *dump, int64_t end, rc_strings *out, rc_error *err)
{
    header h = {0};
    const char *line = dump;
    for (; *line && strncmp(line, "$enddefinitions", 15) != 0; line = next_line(line))
        RC_TRY(read_declaration(arena, line, &h, err));

    bool *known;
    RC_NEW(arena, known, h.variables.count + 1, err);
    for (; *line && (*line != '#' || strtoll(line + 1, NULL, 10) < end); line = next_line(line)) {
        const bool vector = *line == 'r' || (*line == 'b' && line[1 + strspn(line + 1, "01")] == ' ');
        if (!vector && *line != '0' && *line != '1')
            continue;
        const size_t code = read_code(vector ? word_at(line, 1) : line + 1);
        if (code < h.variables.count)
            known[code] = true;
    }
    *out = (rc_strings){0};
    for (size_t i = 0; i < h.variables.count; i++)
        if (h.variables.items[i].code < h.variables.count && !known[h.variables.items[i].code])
            RC_PUSH(arena, *out, h.variables.items[i].path, err);
    return RC_OK;
}
