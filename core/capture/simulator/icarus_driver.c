/* With one clock of 25 MHz, one process reads the nets and then raises the clock, so the two cannot race.
 * With `clocks`, each clock runs by itself, and the nets are read through a delay of one picosecond.
 *
 * A system task costs more than a clock of a small design, so records are written, and words read, in
 * batches. */
#include "core/capture/simulator/icarus_driver.h"

#include "core/capture/simulator/edge_times.h"

#include <inttypes.h>

enum { BATCH = RC_EDGES_PER_NOTE, HALF_RING = 128 };

static int samples_per_clock(const rc_harness *harness)
{
    return 1 + harness->bench->decoder.both_edges;
}

/* Its edges never drift from where its frequency puts them. It first rises after a whole period, so clocks in
 * a whole ratio rise together. */
static void write_clock(FILE *file, int index, int64_t hz)
{
    fprintf(file,
            "  reg [63:0] carried%1$d = 0;\n"
            "  reg high%1$d = 1;\n"
            "  always begin\n"
            "    carried%1$d = carried%1$d + 64'd%2$" PRId64 ";\n"
            "    if (carried%1$d < 64'd%3$" PRId64 ") #%4$" PRId64 ";\n"
            "    else #(%4$" PRId64 " + 1) carried%1$d = carried%1$d - 64'd%3$" PRId64 ";\n"
            "    high%1$d = !high%1$d;\n"
            "    harness.clock%1$d = high%1$d;\n"
            "  end\n",
            index, RC_HALF_SECOND_PS % hz, hz, RC_HALF_SECOND_PS / hz);
}

static void write_clock_watchdog(FILE *file, const rc_harness *harness)
{
    fprintf(file,
            "  reg [63:0] seen;\n"
            "  integer waits = 0;\n"
            "  always begin\n"
            "    seen = written + filled;\n"
            "    #(64'd%" PRId64 ") waits = seen == written + filled ? waits + 1 : 0;\n"
            "    if (waits > 0 && seen < %d) begin harness.tick = 1; #4 harness.tick = 0; #4; end\n"
            "    if (waits == %d) begin $display(\"@rendercli still\"); $finish; end\n"
            "  end\n",
            rc_still_picoseconds(harness), harness->bench->stimulus.reset_cycles, RC_STILL_WAITS);
}

static void write_free_clocks(FILE *file, const rc_harness *harness)
{
    const rc_input_map *map = &harness->inputs;
    fprintf(file, "  wire [%zu:0] now = ", 32 * harness->sampler.record_words - 1);
    rc_harness_write_record(file, harness, "harness.dut");
    fprintf(file, ";\n  wire [%zu:0] #1 record = now;\n", 32 * harness->sampler.record_words - 1);
    for (int i = 0; i < map->feed_count; i++)
        fprintf(file, "  wire #1 ready%d = harness.ready%d;\n", i, i);
    for (int i = 0; i < map->clock_count; i++)
        write_clock(file, i, map->clock_hz[i]);
    if (map->sampling_clock < 0)
        write_clock_watchdog(file, harness);
}

/* Each feed has a ring of words. When it has moved on to one half, the other is read again. */
static void write_feed_declarations(FILE *file, const rc_input_map *map)
{
    for (int i = 0; i < map->feed_count; i++)
        fprintf(file,
                "  reg [%2$d:0] words%1$d[0:%3$d];\n"
                "  reg [7:0] at%1$d = 1;\n"
                "  reg half%1$d = 0;\n"
                "  integer in%1$d;\n",
                i, map->feeds[i].layout.bits - 1, 2 * HALF_RING - 1);
}

static void write_feed_steps(FILE *file, const rc_harness *harness)
{
    const bool free = rc_has_free_clocks(harness);
    for (int i = 0; i < harness->inputs.feed_count; i++) {
        if (harness->inputs.feeds[i].feed->ready)
            fprintf(file, " if (%sready%d === 1 || !harness.feed%d[0])", free ? "" : "harness.", i, i);
        fprintf(file, " begin harness.feed%1$d <= #%2$d words%1$d[at%1$d]; at%1$d = at%1$d + 8'd1; end", i,
                free ? 1 : RC_INPUT_DELAY_PS);
    }
}

static void write_one_clock(FILE *file, const rc_harness *harness, int place)
{
    const int per_clock = samples_per_clock(harness), slot = place * per_clock + per_clock - 1;
    if (rc_has_free_clocks(harness)) {
        if (per_clock > 1)
            fprintf(file, "        if (harness.clk) @(negedge harness.clk); batch[%d] = record;\n", slot - 1);
        fprintf(file, "        @(posedge harness.clk) batch[%d] = record; filled = %d;", slot, place + 1);
        write_feed_steps(file, harness);
        fputs("\n", file);
        return;
    }
    fprintf(file, "        #%d ", RC_PERIOD_PS / 2);
    if (per_clock > 1) {
        fprintf(file, "batch[%d] = ", slot - 1);
        rc_harness_write_record(file, harness, "harness.dut");
        fputs("; ", file);
    }
    fprintf(file, "harness.clock0 = 0; #%d batch[%d] = ", RC_PERIOD_PS / 2, slot);
    rc_harness_write_record(file, harness, "harness.dut");
    fputs(";", file);
    write_feed_steps(file, harness);
    fputs(" harness.clock0 = 1;\n", file);
}

static void write_batch(FILE *file, const rc_harness *harness, int clocks)
{
    fprintf(file, "      repeat (count %s %d) begin\n", clocks > 1 ? "/" : "%", BATCH);
    for (int i = 0; i < clocks; i++)
        write_one_clock(file, harness, i);
    fputs("        $fwrite(out, \"%z\", {", file);
    for (int i = clocks * samples_per_clock(harness) - 1; i >= 0; i--)
        fprintf(file, "batch[%d]%s", i, i ? ", " : "});\n");
    fprintf(file, "        written = written + %d;\n", clocks);
    if (rc_has_free_clocks(harness))
        fputs("        filled = 0;\n        $display(\"@rendercli edge %0d %0d\", written - 1, $time);\n",
              file);
    for (int i = 0; i < harness->inputs.feed_count; i++)
        fprintf(file,
                "        if (at%1$d[7] != half%1$d) begin i = $fread(words%1$d, in%1$d, half%1$d * %2$d, "
                "%2$d); half%1$d = at%1$d[7]; end\n",
                i, HALF_RING);
    fputs("      end\n", file);
}

/* `final` writes what a $finish leaves of a batch. The last line gives the design's files the harness's
 * units. */
rc_status rc_icarus_write_driver(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_harness *harness = content;
    const bool free = rc_has_free_clocks(harness);
    fprintf(file,
            "`timescale 1ps / 1ps\n"
            "module rc_driver;\n"
            "  reg [%d:0] next;\n"
            "  reg [%zu:0] batch[0:%d];\n"
            "  reg [63:0] written = 0;\n"
            "  integer out, count, filled = 0, i;\n"
            "  rc_harness harness ();\n",
            harness->inputs.held_bits - 1, 32 * harness->sampler.record_words - 1,
            BATCH * samples_per_clock(harness) - 1);
    write_feed_declarations(file, &harness->inputs);
    if (free)
        write_free_clocks(file, harness);
    fputs("  initial begin\n    out = $fopen(\"/dev/fd/3\", \"wb\");\n", file);
    for (int i = 0; i < harness->inputs.feed_count; i++)
        fprintf(file,
                "    in%1$d = $fopen(\"/dev/fd/%2$d\", \"rb\"); i = $fread(words%1$d, in%1$d); "
                "harness.feed%1$d = words%1$d[0];\n",
                i, RC_FIRST_FEED_DESCRIPTOR + i);
    fprintf(file,
            "    while ($fscanf(32'h8000_0000, \"%%h %%h\", count, next) == 2) begin\n"
            "      harness.inputs <= #%d next;\n"
            "      if (count == 0) #%d;\n",
            free ? 1 : RC_INPUT_DELAY_PS, free ? 2 : RC_START_PS);
    write_batch(file, harness, BATCH);
    write_batch(file, harness, 1);
    fputs("      $fflush;\n    end\n    #1 $finish;\n  end\n  final begin\n", file);
    if (!free)
        fprintf(
            file,
            "    while (%d + %d * (written + filled + 1) + !harness.clock0 <= $time) filled = filled + 1;\n",
            RC_START_PS, RC_PERIOD_PS);
    fprintf(file,
            "    for (i = 0; i < %d * filled; i = i + 1) $fwrite(out, \"%%z\", {batch[i]});\n  "
            "end\nendmodule\n" RC_TIMESCALE,
            samples_per_clock(harness));
    return RC_OK;
}
