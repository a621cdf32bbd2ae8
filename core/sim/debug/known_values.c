#include "core/sim/debug/known_values.h"

#include "core/capture/dump/changes.h"
#include "core/capture/dump/header.h"

static const char *note_change(void *known, size_t index, rc_vcd_value value)
{
    bool is_known = true;
    for (size_t i = 0; value.kind == 'b' && i < value.digits.length; i++)
        is_known &= !(rc_vcd_digits[(unsigned char)value.digits.text[i]] & RC_VCD_UNKNOWN);
    ((bool *)known)[index] |= is_known;
    return NULL;
}

rc_status rc_vcd_find_known(rc_vcd_scanner *scanner, rc_strings codes, double end, bool **known,
                            rc_error *err)
{
    rc_vcd_changes changes;
    RC_NEW(scanner->arena, *known, codes.count, err);
    RC_TRY(rc_vcd_changes_start(scanner, codes, note_change, *known, &changes, err));
    while (!changes.ended && changes.next_time < end)
        RC_TRY(rc_vcd_read_step(&changes, err));
    return RC_OK;
}

/* As the compiled program has it: with no range, and no backslash before an escaped name. */
static rc_status path_of(rc_arena *arena, const rc_vcd_variable *variable, const char **out, rc_error *err)
{
    const char *name = variable->reference + (*variable->reference == '\\'), *range = strrchr(name, '[');
    const size_t length = range && strchr(range, ':') ? (size_t)(range - name) : strlen(name);
    return rc_arena_printf(arena, out, err, "%s.%.*s", variable->scope, (int)length, name);
}

rc_status rc_vcd_never_known(rc_arena *arena, const char *path, double end, const rc_progress *progress,
                             rc_strings *out, rc_error *err)
{
    rc_dump_input *input;
    rc_vcd_scanner scanner;
    rc_vcd_header header;
    rc_strings codes = {0};
    bool *known;
    RC_TRY(rc_dump_input_open(arena, path, 0, progress, &input, err));
    RC_TRY(rc_vcd_scanner_create(arena, input, &scanner, err));
    RC_TRY(rc_vcd_read_header(&scanner, NULL, NULL, &header, err));
    for (size_t i = 0; i < header.variables.count; i++)
        RC_PUSH(arena, codes, header.variables.items[i].code, err);
    RC_TRY(rc_vcd_find_known(&scanner, codes, end, &known, err));
    *out = (rc_strings){0};
    for (size_t i = 0; i < codes.count; i++) {
        const char *name;
        if (known[i])
            continue;
        RC_TRY(path_of(arena, &header.variables.items[i], &name, err));
        RC_PUSH(arena, *out, name, err);
    }
    return RC_OK;
}
