#include "core/sim/init/dump_design.h"

#include "core/capture/dump/scope.h"
#include "core/sim/init/dry_run.h"
#include "core/sim/init/names.h"
#include "core/sim/init/pinout.h"

#include <limits.h>
#include <stdlib.h>

enum { MAX_TRIED_SCOPES = 400 };

/* A dump does not say which way a signal goes. */
static bool looks_like_input(const char *path)
{
    const rc_name name = rc_name_read(path, NULL);
    const bool comes_in = rc_lists_shared(name.words, "s i in input slave sink snk ");
    if (strstr(name.stem, "ready") || rc_lists_shared(name.words, "rdy "))
        return !comes_in;
    if (rc_lists_shared(name.words, "o out en ena enable ce sck sclk spi lcd tft oled "))
        return strcmp(path, "ena") == 0;
    return comes_in || strstr(name.stem, "clk") || strstr(name.stem, "clock") || strstr(name.stem, "reset") ||
           (strstr(name.stem, "rst") && !strstr(name.stem, "irst") && !strstr(name.stem, "urst"));
}

static rc_status read_scope(rc_arena *arena, const rc_vcd_header *header, const char *path, rc_design *out,
                            rc_error *err)
{
    rc_dump_scope scope;
    RC_TRY(rc_dump_scope_read(arena, header, path, false, &scope, err));
    rc_nets *ports = &out->build.harness.nets;
    *ports = (rc_nets){0};
    out->bench.top = path;
    for (size_t i = 0, next = 0; i < scope.parts.count; i++) {
        const rc_dump_part *part = &scope.parts.items[i];
        if (part->net != next)
            continue;
        rc_net net = scope.nets.items[next++];
        net.input = looks_like_input(net.name);
        if (rc_is_register_path(net.name) && !part->variable->is_real && !part->variable->is_constant)
            RC_PUSH(arena, *ports, net, err);
    }
    return RC_OK;
}

static rc_status has_picture(rc_arena *arena, const rc_design *design, bool *out, rc_error *err)
{
    rc_draft draft = {0};
    RC_TRY(rc_json_create(arena, &draft.root, err));
    RC_TRY(rc_pinout_guess(arena, design, draft.root, &rc_no_notes, err));
    *out = rc_draft_can_run(&draft);
    return RC_OK;
}

static int by_depth(const void *a, const void *b)
{
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    const int deeper = rc_dump_depth(first) - rc_dump_depth(second);
    return deeper ? deeper : strcmp(first, second);
}

/* If none has a picture, the one with the most signals is the likeliest. */
static rc_status choose_scope(rc_arena *arena, const rc_vcd_header *header, rc_design *design,
                              const char **out, rc_error *err)
{
    rc_strings scopes = {0};
    for (size_t i = 0; i < header->variables.count; i++)
        if (i == 0 || header->variables.items[i].scope != header->variables.items[i - 1].scope)
            RC_PUSH(arena, scopes, header->variables.items[i].scope, err);
    if (scopes.count)
        qsort((void *)scopes.items, scopes.count, sizeof *scopes.items, by_depth);
    bool found = false;
    for (size_t i = 0, most = 0; i < scopes.count && i < MAX_TRIED_SCOPES && !found; i++) {
        RC_TRY(read_scope(arena, header, scopes.items[i], design, err));
        RC_TRY(has_picture(arena, design, &found, err));
        if (found || design->build.harness.nets.count > most) {
            most = design->build.harness.nets.count;
            *out = scopes.items[i];
        }
    }
    return RC_OK;
}

rc_status rc_design_read_dump(rc_arena *arena, const rc_init_request *request, rc_design *out, rc_error *err)
{
    rc_dump_input *input;
    rc_vcd_scanner scanner;
    rc_vcd_header header;
    const char *path = "";
    char whole[PATH_MAX];
    const bool is_stdin = strcmp(request->dump, "-") == 0;
    if (!is_stdin)
        RC_TRY(rc_dump_input_open(arena, request->dump, 0, &request->progress, &input, err));
    if (is_stdin || input->is_pipe || !realpath(request->dump, whole))
        return rc_bad_input(err, "%s: init reads a dump more than once, so it must be a file", request->dump);
    RC_TRY(rc_arena_printf(arena, &out->bench.dump, err, "%s", whole));
    RC_TRY(rc_vcd_scanner_create(arena, input, &scanner, err));
    RC_TRY(rc_vcd_read_header(&scanner, "", NULL, &header, err));
    if (request->top && rc_dump_scope_find(arena, &header, request->top, &path, err) != RC_OK) {
        rc_error_prepend(err, "%s: ", request->dump);
        return RC_BAD_INPUT;
    }
    if (!request->top)
        RC_TRY(choose_scope(arena, &header, out, &path, err));
    RC_TRY(read_scope(arena, &header, path, out, err));
    if (out->build.harness.nets.count == 0)
        return rc_bad_input(err, "%s: the scope \"%s\" has no signals", request->dump, path);
    if (!request->top)
        rc_warn(&request->notes.facts, "Reads the scope \"%s\"; --top names another.", path);
    rc_warn(&request->notes.guesses,
            "A dump does not mark ports, so the bench may name signals inside the design.");
    if (header.left_out)
        rc_warn(&request->notes.guesses, "Looked only at the dump's first %zu variables.",
                header.variables.count);
    return RC_OK;
}
