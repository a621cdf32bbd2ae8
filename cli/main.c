#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "cli/watch.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/version.h"

#include <cJSON.h>
#include <errno.h>
#include <png.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>
#include <zlib.h>
#ifdef RC_HAVE_ISAL
#include <isa-l.h>
#endif

static const command *const COMMANDS[] = {&render_command, &sim_command,   &diff_command,
                                          &test_command,   &merge_command, &export_command,
                                          &init_command,   &check_command, &schema_command};

/* ISA-L and xxHash give the versions of their headers, and stb_image has none to give. */
static void print_version(void)
{
    printf("rendercli " RC_VERSION "\nlibraries: libpng %s, zlib %s, ", png_get_libpng_ver(NULL),
           zlibVersion());
#ifdef RC_HAVE_ISAL
    printf("ISA-L %d.%d.%d, ", ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION, ISAL_PATCH_VERSION);
#endif
    printf("cJSON %s, xxHash %d.%d.%d, stb_image\n", cJSON_Version(), XXH_VERSION_MAJOR, XXH_VERSION_MINOR,
           XXH_VERSION_RELEASE);
    printf("cpu: %s\n", rc_cpu_names[rc_cpu_resolve(RC_CPU_AUTO)]);
}

static void print_overview(FILE *stream)
{
    fputs("rendercli draws JSON scenes in fixed point: the same PNG frames on every machine.\n"
          "It also tests Verilog and VHDL video designs against goldens, and says why a picture is wrong.\n\n"
          "Usage: rendercli SCENE -o OUT [options]     short for render\n"
          "       rendercli COMMAND ... [options]\n"
          "       rendercli --version\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < RC_COUNT(COMMANDS); i++)
        fprintf(stream, "  %-8s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
}

static void print_help(const command *chosen, bool overview)
{
    if (overview)
        print_overview(stdout);
    else
        printf("Usage: rendercli %s %s [options]\n\n%s\n", chosen->name, chosen->operands, chosen->summary);
    printf("\nOptions%s:\n", overview ? " of render (for the others: rendercli COMMAND --help)" : "");
    options_print_help(chosen->flags | FLAGS_OF_ALL, chosen->output_help);
    printf("\nExamples:\n%s", chosen->examples);
    puts("\nExit status: 0 done, 1 a mismatch, 2 bad usage or input, 3 a write, simulator or design failed.");
}

static const command *find_command(const char *word)
{
    for (size_t i = 0; i < RC_COUNT(COMMANDS); i++)
        if (strcmp(word, COMMANDS[i]->name) == 0)
            return COMMANDS[i];
    return NULL;
}

/* A bare word that is no file is a mistyped command sooner than a scene. */
static rc_status check_first_word(const char *word, rc_error *err)
{
    if (strpbrk(word, "-./") || access(word, F_OK) == 0)
        return RC_OK;
    rc_suggestion nearest = {.typed = word};
    for (size_t i = 0; i < RC_COUNT(COMMANDS); i++)
        rc_suggestion_consider(&nearest, COMMANDS[i]->name);
    const char *near = rc_suggestion_near(&nearest);
    rc_error_set(err, "rendercli: \"%.80s\" is neither a command nor a file; ", word);
    if (near)
        rc_error_append(err, "did you mean %s?", near);
    else
        rc_error_append(err, "rendercli --help lists the commands");
    return RC_BAD_INPUT;
}

static bool asks_for_reports(const options *given)
{
    return given->json || given->junit || given->html;
}

/* A command that compares frames has its verdict from its report. Any other has only its warnings against it.
 */
static rc_status run_command(rc_arena *arena, const command *chosen, const options *given, rc_error *err)
{
    const rc_status status = chosen->run(arena, given, err);
    if (status > RC_MISMATCH && console_is_interrupted() && chosen != &merge_command &&
        asks_for_reports(given))
        report_interruption(arena, given, chosen->name, NULL);
    const rc_verdict verdict = rc_verdict_of(
        &(rc_evidence){RC_GOAL_NONE, status, .warnings = rc_warning_list_count(console_warning_list()),
                       .strict = given->given & FLAG_STRICT});
    if (verdict.reason)
        console_say("%s", verdict.reason);
    return verdict.status;
}

static rc_status run(rc_arena *arena, int argc, char **argv, rc_error *err)
{
    if (strcmp(argv[1], "--version") == 0) {
        print_version();
        return RC_OK;
    }
    const bool asks_help = strcmp(argv[1], "help") == 0;
    const command *named = find_command(argv[asks_help && argc > 2 ? 2 : 1]);
    const command *chosen = named ? named : &render_command;
    options given = {.given = FLAG_HELP};
    if (!asks_help) {
        RC_TRY(named ? RC_OK : check_first_word(argv[1], err));
        RC_TRY(options_parse(arena, argc - (named != NULL), argv + (named != NULL), chosen->name,
                             chosen->flags | FLAGS_OF_ALL, &given, err));
    }
    if (given.given & FLAG_HELP) {
        print_help(chosen, !named);
        return RC_OK;
    }
    RC_TRY(console_open(arena, err));
    RC_TRY(rc_input_files_create(arena, &given.scene.files, err));
    given.scene.warnings = &console_warnings;
    if (asks_for_reports(&given))
        console_catch_signals();
    report_files_remove_old(&given, chosen == &merge_command);
    if (given.operand_count > chosen->max_operands)
        return rc_bad_input(err, "rendercli: \"%s\" is one argument too many; usage: rendercli %s %s",
                            given.operands[chosen->max_operands], chosen->name, chosen->operands);
    if (given.operand_count < chosen->min_operands || (chosen->needs_output && !given.output))
        return rc_bad_input(err, "rendercli: %s is missing; usage: rendercli %s %s",
                            given.operand_count < chosen->min_operands ? "an argument" : "-o", chosen->name,
                            chosen->operands);
    if (given.given & FLAG_WATCH) {
        bool is_run;
        RC_TRY(watch(&given, &is_run, err));
        if (!is_run)
            return RC_OK;
        report_files_remove_old(&given, false);
    }
    RC_TRY(options_read_regions(arena, &given, err));
    return run_command(arena, chosen, &given, err);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        fputs("\nrendercli --help has the options, with examples.\n", stderr);
        return RC_BAD_INPUT;
    }
    /* A closed pipe or a file size limit is then a failed write, with a message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    rc_arena arena = {0};
    rc_error err = {""};
    rc_status status = run(&arena, argc, argv, &err);
    rc_arena_free(&arena);
    if (status < RC_BAD_INPUT && (fflush(stdout) != 0 || ferror(stdout)))
        status = rc_environment_error(&err, "standard output: cannot write: %s", strerror(errno));
    if (status >= RC_BAD_INPUT && err.message[0])
        console_say("%s", err.message);
    console_pass_on_signal();
    return (int)status;
}
