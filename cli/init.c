/* rendercli init */
#include "core/sim/init/init.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/starter.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/capture/dump/input.h"

#include <limits.h>
#include <string.h>

#define OPERANDS "DIR [--top NAME FILES... | --dump FILE]"

/* Notes wait, as they mean nothing unless the bench is written. */
static void keep_note(void *notes, const char *message)
{
    rc_text_append(notes, "- %s\n", message);
}

/* A doubt is a warning to --strict. */
static void keep_doubt(void *notes, const char *message)
{
    keep_note(notes, message);
    rc_warning_list_add(console_warning_list(), message);
}

static void print_notes(const char *heading, const rc_text *notes)
{
    if (notes->text[0])
        printf("%s:\n%s", heading, notes->text);
}

/* A small design needs no word of progress. A large one gets a line for each step, and one every few seconds.
 */
typedef struct step_line {
    double started, shown;
    rc_text step;
    bool said;
} step_line;

enum { QUIET_SECONDS = 2, REPEAT_SECONDS = 10 };

static void show_step(void *context, double done, int total)
{
    (void)done, (void)total;
    step_line *line = context;
    const double now = rc_wall_seconds();
    if (now - line->started < QUIET_SECONDS || (line->said && now - line->shown < REPEAT_SECONDS))
        return;
    console_say("%s (%.0f s so far)", line->step.text, now - line->started);
    line->shown = now;
    line->said = true;
}

static void start_step(void *context, const char *step)
{
    step_line *line = context;
    line->step.text[0] = 0;
    line->said = false;
    rc_text_append(&line->step, "%s", step);
    show_step(line, 0, 1);
}

static void print_for_shell(const char *word)
{
    rc_text text = {""};
    rc_text_append_for_shell(&text, word);
    fputs(text.text, stdout);
}

static void print_ports(const rc_nets *ports, bool inputs)
{
    fputs(inputs ? "Its inputs:" : "Its outputs:", stdout);
    for (const rc_net *port = ports->items; port < ports->items + ports->count; port++)
        if (port->input == inputs)
            printf(port->width > 1 ? " %s[%d:%d]" : " %s", port->name, port->low + port->width - 1,
                   port->low);
    putchar('\n');
}

static rc_status write_starter(rc_arena *arena, const options *given, rc_error *err)
{
    const char *suite;
    RC_TRY(starter_write(arena, given, &suite, err));
    printf("Wrote a scene, a VGA design with its bench, and a suite with its goldens. To check them:\n"
           "  rendercli test");
    print_for_shell(suite);
    putchar('\n');
    return RC_OK;
}

static rc_status copy_texts(rc_arena *arena, const repeated_flag *flag, rc_strings *out, rc_error *err)
{
    for (size_t i = 0; i < flag->count; i++)
        RC_PUSH(arena, *out, flag->texts[i], err);
    return RC_OK;
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    if (!given->top && given->operand_count == 1 &&
        !(given->given & (FLAG_DEFINE | FLAG_PARAMETER | FLAG_STUB | FLAG_DUMP)))
        return write_starter(arena, given, err);
    if (given->dump && (given->operand_count > 1 ||
                        given->given & (FLAG_DEFINE | FLAG_PARAMETER | FLAG_STUB | FLAG_SIMULATOR)))
        return rc_bad_input(
            err, "rendercli: a dump is only read, so init --dump takes a folder and at most --top");
    for (int i = 1; i < given->operand_count; i++)
        RC_TRY(rc_dump_refuse_misplaced(given->operands[i], err));
    if (!given->dump && (!given->top || given->operand_count < 2))
        return rc_bad_input(err, "rendercli: init needs a design's %s; usage: rendercli init " OPERANDS,
                            given->top ? "Verilog or VHDL files" : "top module and its files");
    rc_text facts = {""}, guesses = {""}, questions = {""};
    step_line line = {.started = rc_wall_seconds()};
    rc_init_request request = {
        .folder = given->operands[0],
        .top = given->top,
        .dump = given->dump,
        .simulator =
            given->given & (FLAG_SIMULATOR | FLAG_DUMP) ? (rc_simulator)given->simulator : RC_BOTH_SIMULATORS,
        .progress = {show_step, &line, console_progress(0).stop},
        .steps = {start_step, &line},
        .notes = {{keep_note, &facts}, {keep_doubt, &guesses}, {keep_doubt, &questions}}};
    for (int i = 1; i < given->operand_count; i++)
        RC_PUSH(arena, request.paths, given->operands[i], err);
    RC_TRY(copy_texts(arena, &given->defines, &request.defines, err));
    RC_TRY(copy_texts(arena, &given->parameters, &request.parameters, err));
    RC_TRY(copy_texts(arena, &given->stubs, &request.stubs, err));

    rc_init_outcome outcome;
    const char *frames;
    RC_TRY(rc_path_join(arena, request.folder, "out/", &frames, err));
    RC_TRY(rc_init_bench(arena, &request, &outcome, err));
    printf("Wrote %s for %s.\n", outcome.path, outcome.top);
    print_notes("Found", &facts);
    print_notes("Guessed, so check", &guesses);
    print_notes("Could not tell", &questions);
    if (!outcome.complete) {
        print_ports(&outcome.ports, true);
        print_ports(&outcome.ports, false);
    }
    printf("%s:\n  rendercli sim", outcome.complete ? "To see its picture" : "Fill in each \"?\", then run");
    print_for_shell(outcome.path);
    fputs(" -o", stdout);
    print_for_shell(frames);
    puts(outcome.simulator == RC_VERILATOR ? " --simulator verilator" : "");
    return RC_OK;
}

const command init_command = {
    .name = "init",
    .operands = OPERANDS,
    .summary = "Write a bench for your video design or its dump, or a starter project.",
    .examples = "  rendercli init starter\n"
                "  rendercli init test --top tt_um_demo src/*.v\n"
                "  rendercli init test --top top -D SIM rtl/*.sv headers/\n"
                "  rendercli init test --top blur -P WIDTH=96 -P HEIGHT=64 blur.v\n"
                "  rendercli init test --top vga_top src/*.vhd\n"
                "  rendercli init test --dump tb.vcd\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .flags = FLAG_TOP | FLAG_DUMP | FLAG_DEFINE | FLAG_PARAMETER | FLAG_STUB | FLAG_SIMULATOR,
    .run = run,
};
