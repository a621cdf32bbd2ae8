#include "core/export/testbench.h"

#include "core/base/numbers.h"
#include "core/capture/simulator/harness.h"
#include "core/capture/video/settings.h"

#include <string.h>

enum { MAX_SOURCE_SIZE = 1 << 24 };

static const char CAPTURE[] =
    "\n"
    "  // One process reads the pins and then raises the clock, so the two cannot race.\n"
    "  task tick;\n"
    "    begin\n"
    "      `CLOCK = 1;\n"
    "      #20 `CLOCK = 0;\n"
    "      #20 if (error) $fatal(1, \"the core raised its error signal\");\n"
    "    end\n"
    "  endtask\n"
    "\n"
    "  integer frame = 0, file, line, x, waited;\n"
    "  reg counts;\n"
    "\n"
    "  task capture_picture;\n"
    "    for (line = 0; line < HEIGHT * LINES_PER_PIXEL; line++) begin\n"
    "      for (waited = 0; enable !== 1; waited++) begin\n"
    "        if (waited == 10_000_000) $fatal(1, \"no picture: enable stays low\");\n"
    "        tick;\n"
    "      end\n"
    "      if (line == 0) begin\n"
    "        counts = ready === 1;\n"
    "        if (counts) file = $fopen($sformatf(\"frame_%04d.ppm\", frame), \"wb\");\n"
    "        if (counts && file == 0) $fatal(1, \"cannot write the frame\");\n"
    "        if (counts) $fwrite(file, \"P6\\n%0d %0d\\n255\\n\", WIDTH, HEIGHT);\n"
    "      end\n"
    "      for (x = 0; x < WIDTH * CLOCKS_PER_PIXEL; x++) begin\n"
    "        if (counts && line % LINES_PER_PIXEL == 0 && x % CLOCKS_PER_PIXEL == SAMPLE_PHASE) begin\n"
    "          if (^{red, green, blue} === 1'bx) $fatal(1, \"line %0d has an unknown pixel\", line);\n"
    "          $fwrite(file, \"%c%c%c\", red, green, blue);\n"
    "          if (line / LINES_PER_PIXEL == HEIGHT - 1 && x / CLOCKS_PER_PIXEL == WIDTH - 1)\n"
    "            set_inputs(frame + 1);\n"
    "        end\n"
    "        tick;\n"
    "      end\n"
    "    end\n"
    "  endtask\n"
    "\n"
    "  integer frames = FRAMES;\n"
    "  initial begin\n"
    "    if ($value$plusargs(\"frames=%d\", frames)) $display(\"stopping after %0d\", frames);\n"
    "    set_inputs(0);\n"
    "    `RESET = RESET_LEVEL;\n"
    "    #20 repeat (RESET_CYCLES - 1) tick;\n"
    "    `RESET <= #2 !RESET_LEVEL;\n"
    "    tick;\n"
    "    while (frame < frames) begin\n"
    "      capture_picture;\n"
    "      if (counts) begin\n"
    "        $fclose(file);\n"
    "        $display(\"wrote frame_%04d.ppm\", frame);\n"
    "        frame++;\n"
    "      end\n"
    "    end\n"
    "    $finish;\n"
    "  end\n"
    "endmodule\n";

/* A port's range, with the values of the bench's parameters in place of their names. */
static rc_status resolve_range(rc_arena *arena, const rc_bench *bench, const char *at, const char **out,
                               rc_error *err)
{
    *out = "";
    for (int length; *at && at[-1] != ']'; at += length) {
        const char *word;
        length = RC_MAX(1, (int)rc_identifier_length(at));
        RC_TRY(rc_arena_printf(arena, &word, err, "%.*s", length, at));
        const cJSON *parameter = cJSON_GetObjectItemCaseSensitive(bench->parameters, word);
        RC_TRY(parameter ? rc_arena_printf(arena, out, err, "%s%d", *out, parameter->valueint)
                         : rc_arena_printf(arena, out, err, "%s%s", *out, word));
    }
    return rc_arena_printf(arena, out, err, "%s ", *out);
}

/* Declares a register for each name in a line such as "input logic [31:0] x_i, z_i, // comment". */
static rc_status declare_inputs(rc_arena *arena, FILE *file, const rc_bench *bench, const char *line,
                                rc_strings *names, rc_error *err)
{
    const char *range = "";
    for (const char *at = line; *at && !strchr("\n/", *at);) {
        const int length = (int)(*at == '[' ? strcspn(at, "]") + 1 : rc_identifier_length(at));
        if (*at == '[') {
            RC_TRY(resolve_range(arena, bench, at, &range, err));
        } else if (length > 2 && strncmp(at + length - 2, "_i", 2) == 0) {
            const char *name;
            RC_TRY(rc_arena_printf(arena, &name, err, "%.*s", length, at));
            RC_PUSH(arena, *names, name, err);
            fprintf(file, "  reg %s%s = 0;\n", range, name);
        }
        at += length ? length : 1;
    }
    return RC_OK;
}

static rc_status write_instance(rc_arena *arena, FILE *file, const rc_bench *bench, rc_error *err)
{
    const char *source;
    rc_strings names = {0};
    RC_TRY(rc_file_read_text(arena, bench->sources.items[bench->sources.count - 1], MAX_SOURCE_SIZE, &source,
                             err));
    const char *end = strstr(source, "\n);");
    for (const char *line = source; (line = strchr(line, '\n')) && end && line < end;) {
        line += strspn(line, "\n ");
        if (strncmp(line, "input ", 6) == 0)
            RC_TRY(declare_inputs(arena, file, bench, line, &names, err));
    }
    fputc('\n', file);
    rc_harness_write_instance(file, bench);
    for (size_t i = 0; i < names.count; i++)
        fprintf(file, "%s\n    .%s(%s)", i ? "," : " (", names.items[i], names.items[i]);
    fputs("\n  );\n\n", file);
    return RC_OK;
}

static rc_status write_pins(FILE *file, const rc_video *video, rc_error *err)
{
    for (rc_pin pin = 0; pin <= RC_PIN_ERROR; pin++) {
        const char *absent = pin == RC_PIN_READY ? "1'b1" : "1'b0";
        fprintf(file, "  wire %s%s = ", pin <= RC_PIN_BLUE ? "[7:0] " : "", rc_pin_names[pin]);
        RC_TRY(rc_expression_write_verilog(rc_video_has(video, pin) ? rc_video_source_of(video, pin) : absent,
                                           file, err));
        fputs(";\n", file);
    }
    return RC_OK;
}

static void write_change(FILE *file, int frame, const cJSON *inputs)
{
    fprintf(file, "      if (next == %d) begin", frame);
    for (const cJSON *item = inputs->child; item; item = item->next) {
        fprintf(file, " %s <= #2 ", item->string);
        rc_write_literal(file, item);
        fputc(';', file);
    }
    fputs(" end\n", file);
}

rc_status rc_testbench_write(FILE *file, const void *content, rc_error *err)
{
    const rc_bench *bench = content;
    const rc_video *video = bench->decoder.settings;
    const rc_reset *reset = bench->stimulus.resets.items;
    fprintf(
        file,
        "// Runs the core as bench.json says, and writes frame_0000.ppm and on. +frames=N stops after N.\n"
        "`timescale 1ns / 1ps\n`define CLOCK %s\n`define RESET %s\n\nmodule testbench;\n"
        "  localparam WIDTH = %d, HEIGHT = %d, FRAMES = %d, RESET_LEVEL = 1'b%d, RESET_CYCLES = %d;\n"
        "  localparam CLOCKS_PER_PIXEL = %d, SAMPLE_PHASE = %d, LINES_PER_PIXEL = %d;\n\n",
        bench->stimulus.clock->valuestring, reset->signal->valuestring, video->size[0], video->size[1],
        bench->frames, reset->active, reset->cycles, video->clocks_per_pixel, video->sample_phase,
        video->lines_per_pixel);
    rc_arena arena = {0};
    const rc_status status = write_instance(&arena, file, bench, err);
    rc_arena_free(&arena);
    RC_TRY(status);
    RC_TRY(write_pins(file, video, err));
    fputs("\n  task set_inputs(input integer next);\n    begin\n", file);
    write_change(file, 0, bench->stimulus.inputs);
    for (const cJSON *change = bench->stimulus.changes->child; change; change = change->next)
        write_change(file, rc_json_int(change, "frame"), rc_json_get(change, "inputs"));
    fputs("    end\n  endtask\n", file);
    fputs(CAPTURE, file);
    return RC_OK;
}
