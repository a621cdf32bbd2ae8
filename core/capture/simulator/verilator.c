/* Compiles a design with Verilator, and keeps the program for the next run. */
#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/build.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Other people's designs are simulated, not linted. */
#define LENIENT "-Wno-fatal", "-Wno-lint", "-Wno-style", "--no-timing"

enum { MAX_FILE_SIZE = 1 << 30 };

/* Several times quicker, to build and to run, than the Verilog driver under --timing. */
static const char DRIVER[] = "#include \"Vharness.h\"\n"
                             "#include <cstdio>\n"
                             "#include <cstring>\n"
                             "int main(int argc, char **argv) {\n"
                             "  VerilatedContext context;\n"
                             "  context.commandArgs(argc, argv);\n"
                             "  context.traceEverOn(VM_TRACE);\n"
                             "  Vharness top{&context};\n"
                             "  FILE *out = fdopen(3, \"wb\");\n"
                             "  uint32_t inputs[sizeof top.inputs / 4], sample[2] = {0, 0};\n"
                             "  auto settle = [&](int picoseconds) {\n"
                             "    context.timeInc(picoseconds);\n"
                             "    top.eval();\n"
                             "  };\n"
                             "  for (unsigned count; scanf(\"%x\", &count) == 1; fflush(nullptr)) {\n"
                             "    for (size_t i = sizeof inputs / 4; i-- > 0;)\n"
                             "      if (scanf(\"%8x\", &inputs[i]) != 1) return 1;\n"
                             "    memcpy(&top.inputs, inputs, sizeof inputs);\n"
                             "    for (settle(0); count > 0 && !context.gotFinish(); count--) {\n"
                             "      top.clk = 0;\n"
                             "      settle(20000);\n"
                             "      sample[0] = top.pins;\n"
                             "      fwrite_unlocked(sample, sizeof sample, 1, out);\n"
                             "      top.clk = 1;\n"
                             "      settle(20000);\n"
                             "    }\n"
                             "    if (count > 0) return 0;\n"
                             "  }\n"
                             "  sample[0] = 0x80000000u;\n"
                             "  fwrite(sample, sizeof sample, 1, out);\n"
                             "}\n";

static rc_status read_scratch_file(const rc_build *build, const char *name, rc_bytes *out, rc_error *err)
{
    const char *path;
    RC_TRY(rc_path_join(build->arena, build->scratch, name, &path, err));
    return rc_file_read(build->arena, path, MAX_FILE_SIZE, out, err) == RC_OK ? RC_OK : RC_ENVIRONMENT_ERROR;
}

/* Undoes what Verilator does to C++ keywords, dollars and double underscores. */
static void restore_name(char *name)
{
    const char *from = strncmp(name, "__SYM__", 7) == 0 ? name + 7 : name;
    while (*from) {
        const bool coded = strncmp(from, "__0", 3) == 0 && from[3] && from[4];
        *name++ = (char)(coded ? strtol((char[]){from[3], from[4], 0}, NULL, 16) : *from);
        from += coded ? 5 : 1;
    }
    *name = 0;
}

/* Reads lines such as `VL_OUT8(&rgb,5,0);`, which give the bits of a port of any type. */
static rc_status read_ports(rc_build *build, rc_error *err)
{
    rc_bytes header;
    RC_TRY(read_scratch_file(build, "probe/Vprobe.h", &header, err));
    for (const char *at = (const char *)header.data; (at = strstr(at + 1, " VL_"));) {
        char direction[8], name[256], high[16], low[16];
        if (sscanf(at, " VL_%7[INOUTW0-9](&%255[^,],%15[-0-9],%15[-0-9]", direction, name, high, low) != 4)
            continue;
        restore_name(name);
        rc_port port = {.input = direction[0] == 'I' && direction[2] != 'O',
                        .low = (int)strtol(low, NULL, 10)};
        port.width = (int)strtol(high, NULL, 10) - port.low + 1;
        RC_TRY(rc_arena_printf(build->arena, &port.name, err, "%s", name));
        if (rc_is_identifier(name))
            RC_PUSH(build->arena, build->harness.ports, port, err);
    }
    return RC_OK;
}

static rc_status parameter_flag(rc_arena *arena, const cJSON *item, const char **out, rc_error *err)
{
    char text[4096] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (!stream)
        return rc_out_of_memory(err);
    rc_write_literal(stream, item);
    fclose(stream);
    return rc_arena_printf(arena, out, err, "-G%s=%s", item->string, text);
}

static rc_status probe(rc_build *build, const char *verilator, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    const char *const fixed[] = {verilator,  "--cc",   LENIENT,        "--Mdir",  "probe",
                                 "--prefix", "Vprobe", "--top-module", bench->top};
    const char **command, *printed;
    size_t count = RC_COUNT(fixed);
    RC_NEW(build->arena, command, count + (size_t)cJSON_GetArraySize(bench->parameters) + 1, err);
    memcpy(command, fixed, sizeof fixed);
    for (const cJSON *item = bench->parameters->child; item; item = item->next)
        RC_TRY(parameter_flag(build->arena, item, &command[count++], err));
    RC_TRY(rc_build_compile(build, command, &printed, err));
    return read_ports(build, err);
}

/* The preprocessor's output holds the harness, the sources, what they include and the defines. */
static rc_status fingerprint(const rc_build *build, const char *const *compile, uint64_t *out, rc_error *err)
{
    const char *version, *design;
    RC_TRY(rc_build_compile(build, (const char *[]){compile[0], "--version", NULL}, &version, err));
    RC_TRY(rc_build_compile(build, (const char *[]){compile[0], "-E", LENIENT, "harness.v", NULL}, &design,
                            err));
    *out = rc_hash_text(rc_hash_text(rc_hash_text(RC_HASH_START, version), design), DRIVER);
    for (compile++; *compile && strcmp(*compile, "-j") != 0; compile++)
        *out = rc_hash_text(*out, *compile);
    return RC_OK;
}

/* *out is NULL if the user has no cache. */
static rc_status cache_path(rc_arena *arena, uint64_t hash, const char **out, rc_error *err)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const bool named = cache && cache[0];
    *out = NULL;
    if (!named && !(home && home[0]))
        return RC_OK;
    return rc_arena_printf(arena, out, err, "%s%s/rendercli/verilator-%016" PRIx64, named ? cache : home,
                           named ? "" : "/.cache", hash);
}

static rc_status fill_program(FILE *file, const void *bytes, rc_error *err)
{
    fchmod(fileno(file), 0755);
    return rc_fill_with_bytes(file, bytes, err);
}

/* It appears whole, so processes that build at once only repeat each other's work. A cache that cannot be
 * written costs time and nothing else. */
static void keep_program(const rc_build *build, const char *cached)
{
    rc_bytes program;
    rc_error ignored;
    if (cached && read_scratch_file(build, "model/Vharness", &program, &ignored) == RC_OK)
        rc_file_create(cached, fill_program, &program, &ignored);
}

rc_status rc_verilator_build(rc_build *build, rc_error *err)
{
    const char *verilator = rc_build_program("VERILATOR", "verilator"), *cached, *printed;
    char jobs[16];
    snprintf(jobs, sizeof jobs, "%d", rc_cpu_count());
    const char *const compile[] = {verilator,
                                   "--cc",
                                   "--exe",
                                   "--build",
                                   LENIENT,
                                   "--x-assign",
                                   "0",
                                   "--x-initial",
                                   "0",
                                   "--Mdir",
                                   "model",
                                   "--prefix",
                                   "Vharness",
                                   "--top-module",
                                   "rc_harness",
                                   "-MAKEFLAGS",
                                   "-s OPT_FAST=-O2 OPT_GLOBAL=-O0",
                                   "-j",
                                   jobs,
                                   "driver.cpp",
                                   "harness.v",
                                   NULL};
    build->advice = "install Verilator 5 (Debian: apt install verilator g++ make), or name it in VERILATOR";
    RC_TRY(probe(build, verilator, err));
    if (build->ports_only)
        return RC_OK;
    if (build->harness.bench->trace)
        RC_TRY(rc_verilator_add_tracing(build, verilator, err));
    RC_TRY(rc_harness_plan(&build->harness, err));
    RC_TRY(rc_scratch_write(build->scratch, "harness.v", rc_harness_write, &build->harness, err));

    uint64_t hash;
    RC_TRY(fingerprint(build, compile, &hash, err));
    RC_TRY(cache_path(build->arena, hash, &cached, err));
    if (cached && access(cached, X_OK) == 0) {
        build->argv[0] = cached;
        build->advice = "delete it, and it will be built again";
        return RC_OK;
    }
    RC_TRY(rc_scratch_write(build->scratch, "driver.cpp", rc_fill_with_text, DRIVER, err));
    RC_TRY(rc_build_compile(build, compile, &printed, err));
    keep_program(build, cached);
    return rc_path_join(build->arena, build->scratch, "model/Vharness", &build->argv[0], err);
}
