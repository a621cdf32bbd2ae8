#include "core/capture/bench.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/capture/decoders.h"
#include "core/capture/signal/net.h"
#include "core/capture/vhdl/tokenizer.h"
#include "core/scene/camera/camera.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define SETTING RC_EITHER(RC_NUMBER(-0x1p53, 0x1p53), RC_TEXT("text"))

const char *const rc_simulator_names[] = {"icarus", "verilator", "ghdl", "both", NULL};

static const char *const ASSERTION_RULES[] = {"fail", "ignore", NULL};
static const char *const POWER_UPS[] = {"zero", "random", NULL};
static const char *const PRESET_NAMES[] = {"tinyvga", "projf-sdl", NULL};
static const char *const PRESETS[] = {
    "{\"clock\": \"clk\", \"reset\": {\"port\": \"rst_n\", \"active\": 0}, \"inputs\": {\"ena\": 1},"
    " \"video\": {\"red\": \"{uo_out[0], uo_out[4]}\", \"green\": \"{uo_out[1], uo_out[5]}\","
    " \"blue\": \"{uo_out[2], uo_out[6]}\", \"hsync\": \"uo_out[7]\", \"vsync\": \"uo_out[3]\"}}",
    "{\"clock\": \"clk_pix\", \"reset\": {\"port\": \"sim_rst\"},"
    " \"video\": {\"red\": \"sdl_r\", \"green\": \"sdl_g\", \"blue\": \"sdl_b\", \"enable\": \"sdl_de\"}}",
};

#define DECODER_FIELD(key, type, kind, meaning) {key, &(type), NULL, meaning},
#define DECODER_KEY(key, type, kind, meaning) key,
#define DECODER_KIND(key, type, kind, meaning) &(kind),

static const char *const DECODER_KEYS[] = {RC_DECODERS(DECODER_KEY) NULL};
static const rc_decoder_kind *const DECODER_KINDS[] = {RC_DECODERS(DECODER_KIND)};

static const rc_field FIELDS[] = {
    RC_VERSION_FIELD,
    {"top", RC_TEXT("a module's name"), RC_REQUIRED,
     "The design's top module. With `dump`, its scope there, such as `tb.dut`."},
    {"sources", RC_LIST_OF(RC_PATH, 1, 4096), NULL,
     "Verilog or SystemVerilog files, in order; or VHDL files, in any order."},
    {"libraries", RC_MAP_OF(RC_LIST_OF(RC_PATH, 1, 4096)), "{}",
     "VHDL library to its files. Needed only where two libraries have a unit of the same name."},
    {"dump", RC_PATH, NULL,
     "In place of `sources`: the VCD or FST file of a simulation that has run, or a pipe."},
    {"include", RC_LIST_OF(RC_PATH, 0, 4096), "[]",
     "Folders of included files, beside those of the sources."},
    {"defines", RC_MAP_OF(SETTING), "{}", "Macro to value."},
    {"parameters", RC_MAP_OF(RC_EITHER(SETTING, RC_FLAG)), "{}",
     "Parameter or generic of the top to value. In Verilog, text becomes a string, and `true` is 1."},
    {"stubs", RC_LIST_OF(RC_TEXT("a module's name"), 0, 4096), "[]",
     "Modules that are left empty, whether or not a source has them: a vendor's PLL, serializer or buffer."},
    {"directory", RC_PATH, "\".\"", "Where the design's own paths start, such as those of `$readmemh`."},
    {"preset", RC_WORD(PRESET_NAMES), NULL, "A known pinout, which fills in what the bench leaves out."},
    {"simulator", RC_WORD(rc_simulator_names), NULL,
     "The one to use, unless a flag or a suite's case names another. VHDL gets `ghdl`."},
    {"clock", RC_TEXT("an input or an inner net"), "\"clk\"",
     "Signals are read just before its rising edges, and cycles count them. With `clocks`, the design may "
     "make it."},
    {"clocks", &rc_clocks_type, "{}",
     "Input or inner net to MHz. An input `clock` that is not among them runs at 25 MHz."},
    {"reset", &rc_resets_type, NULL, "One or several. Each ends shortly after a rising edge."},
    {"inputs", &rc_values_type, "{}",
     "Input or inner net to value; a negative one is two's complement. Other inputs are 0."},
    {"changes", &rc_changes_type, "[]", "New values of inputs, in order of frame or cycle."},
    {"feeds", RC_LIST_OF(&rc_feed_type, 0, RC_MAX_FEEDS), "[]", "Pictures to send into the design."},
    {"seed", RC_INTEGER(0, 0x1p53), "0", "For the stalls of feeds and streams, and for `power_up`."},
    {"power_up", RC_WORD(POWER_UPS), "\"zero\"",
     "For Verilator. `random` runs the design from all zeros, all ones and a seeded state, and a pixel that "
     "differs between them is unknown."},
    {"initial", &rc_values_type, "{}", "Register path to the value that it starts with."},
    RC_DECODERS(DECODER_FIELD) /* one key for each */
    {"timing", &rc_timing_type, NULL, "What every line and frame must measure. A difference is a mismatch."},
    {"frames", RC_INTEGER(1, RC_MAX_FRAMES), "1", "How many to capture."},
    {"unknown", RC_WORD(rc_unknown_rule_names), "\"fail\"",
     "Pixels with X or Z bits fail, are left out of comparisons, or have those bits read as 0."},
    {"assertions", RC_WORD(ASSERTION_RULES), "\"fail\"",
     "Once reset is over, `$error` or a failed assertion ends the run, or is only a warning."},
    {0},
};

const rc_type rc_bench_type = {RC_KIND_RECORD, .name = "bench", .fields = FIELDS};

static rc_status fill_in(cJSON *object, const cJSON *preset, rc_error *err)
{
    for (const cJSON *item = preset->child; item; item = item->next) {
        cJSON *own = rc_json_get(object, item->string);
        if (cJSON_IsObject(own))
            RC_TRY(fill_in(own, item, err));
        else if (!own && !cJSON_AddItemToObject(object, item->string, cJSON_Duplicate(item, true)))
            return rc_out_of_memory(err);
    }
    return RC_OK;
}

/* A bench that reads its picture in another way still gets the preset's clock and reset. */
static void drop_replaced_pins(const cJSON *bench, cJSON *preset)
{
    static const char *const PINS[] = {"red", "green", "blue", "hsync", "vsync", "enable"};
    const cJSON *video = rc_json_get(bench, "video");
    const size_t replaced = rc_json_get(video, "tmds")                                  ? RC_COUNT(PINS)
                            : rc_json_get(video, "gray") || rc_json_get(video, "index") ? 3
                                                                                        : 0;
    for (size_t i = 0; i < replaced; i++)
        cJSON_DeleteItemFromObjectCaseSensitive(rc_json_get(preset, "video"), PINS[i]);
    for (const char *const *key = DECODER_KEYS; *key && !video; key++)
        if (rc_json_get(bench, *key))
            cJSON_DeleteItemFromObjectCaseSensitive(preset, "video");
}

static rc_status apply_preset(rc_arena *arena, const rc_json *file, rc_error *err)
{
    const char *name = rc_json_text(file->root, "preset");
    const int index = name ? rc_word_index(PRESET_NAMES, name) : -1;
    if (index < 0)
        return RC_OK;
    rc_json preset;
    RC_TRY(rc_json_parse(arena, name, PRESETS[index], &preset, err));
    drop_replaced_pins(file->root, preset.root);
    return fill_in(file->root, preset.root, err);
}

static rc_status check_name(const rc_json *file, const cJSON *item, const char *name, rc_error *err)
{
    if (!rc_is_identifier(name))
        return rc_bad_json(err, file, item, "\"%.80s\" is not a VHDL or Verilog name", name);
    return RC_OK;
}

static rc_status check_names(const rc_json *file, const cJSON *map, rc_error *err)
{
    for (const cJSON *item = map->child; item; item = item->next) {
        RC_TRY(check_name(file, item, item->string, err));
        if (cJSON_IsString(item) && strpbrk(item->valuestring, "\r\n"))
            return rc_bad_json(err, file, item, "has a line break; a value is one line");
    }
    return RC_OK;
}

static rc_status check_initial_values(const rc_bench *bench, rc_error *err)
{
    const rc_json *file = &bench->file;
    for (const cJSON *item = bench->initial->child; item; item = item->next)
        if (!rc_is_register_path(item->string))
            return rc_bad_json(err, file, item, "expected a register's path, such as timing.count");
    return RC_OK;
}

static rc_status read_decoder(rc_arena *arena, const rc_json *file, rc_input_files *files,
                              rc_decoder_config *out, rc_error *err)
{
    RC_TRY(rc_json_at_most_one(file, file->root, DECODER_KEYS, err));
    for (int i = 0; DECODER_KEYS[i]; i++)
        if (rc_json_get(file->root, DECODER_KEYS[i]))
            return DECODER_KINDS[i]->configure(arena, file, rc_json_get(file->root, DECODER_KEYS[i]), files,
                                               out, err);
    rc_text keys = {""};
    rc_text_append_words(&keys, DECODER_KEYS);
    return rc_bad_json(err, file, file->root, "needs a key that says how signals make a picture: %s",
                       keys.text);
}

static rc_status read_path(rc_arena *arena, const rc_json *file, const cJSON *item, bool folder,
                           const char **out, rc_error *err)
{
    RC_TRY(rc_path_resolve(arena, file->path, item->valuestring, out, err));
    if (access(*out, R_OK) != 0)
        return rc_bad_json(err, file, item, "%s: cannot read: %s", *out, strerror(errno));
    if (rc_path_is_folder(*out) != folder)
        return rc_bad_json(err, file, item, "%s is not a %s", *out, folder ? "folder" : "file");
    return RC_OK;
}

static rc_status read_paths(rc_arena *arena, const rc_json *file, const char *key, bool folders,
                            rc_strings *out, rc_error *err)
{
    for (const cJSON *item = rc_json_get(file->root, key)->child; item; item = item->next) {
        const char *path;
        RC_TRY(read_path(arena, file, item, folders, &path, err));
        RC_PUSH(arena, *out, path, err);
    }
    return RC_OK;
}

bool rc_bench_is_vhdl(const rc_bench *bench)
{
    return bench->sources.count && rc_is_vhdl_file(bench->sources.items[0]);
}

rc_status rc_check_one_language(const rc_strings *sources, rc_error *err)
{
    for (size_t i = 1; i < sources->count; i++) {
        const bool is_vhdl = rc_is_vhdl_file(sources->items[i]);
        if (is_vhdl != rc_is_vhdl_file(sources->items[0]))
            return rc_bad_input(err,
                                "%s is VHDL and %s is not, and no simulator here takes both languages; leave "
                                "one out with stubs, or read a dump from a simulator that does",
                                sources->items[is_vhdl ? i : 0], sources->items[is_vhdl ? 0 : i]);
    }
    return RC_OK;
}

/* A library's file may be in "sources" too. */
static rc_status add_to_library(rc_arena *arena, const char *path, const char *library, rc_bench *bench,
                                rc_error *err)
{
    for (size_t i = 0; i < bench->sources.count; i++)
        if (!bench->libraries.items[i] && rc_path_same_file(bench->sources.items[i], path)) {
            bench->libraries.items[i] = library;
            return RC_OK;
        }
    RC_PUSH(arena, bench->sources, path, err);
    RC_PUSH(arena, bench->libraries, library, err);
    return RC_OK;
}

static rc_status read_libraries(rc_arena *arena, rc_bench *bench, rc_error *err)
{
    const rc_json *file = &bench->file;
    while (bench->libraries.count < bench->sources.count)
        RC_PUSH(arena, bench->libraries, NULL, err);
    for (const cJSON *files = rc_json_get(file->root, "libraries")->child; files; files = files->next) {
        RC_TRY(check_name(file, files, files->string, err));
        if (rc_word_index((const char *const[]){"ieee", "std", NULL}, files->string) >= 0)
            return rc_bad_json(err, file, files, "comes with GHDL; put further packages in another library");
        for (const cJSON *item = files->child; item; item = item->next) {
            const char *path, *library = strcasecmp(files->string, "work") == 0 ? NULL : files->string;
            RC_TRY(read_path(arena, file, item, false, &path, err));
            RC_TRY(add_to_library(arena, path, library, bench, err));
        }
    }
    return RC_OK;
}

static rc_status read_sources(rc_arena *arena, rc_bench *bench, rc_error *err)
{
    static const struct {
        const char *key;
        bool of_vhdl;
    } KEYS[] = {{"include", false}, {"defines", false}, {"libraries", true}};
    const rc_json *file = &bench->file;
    RC_TRY(read_paths(arena, file, "sources", false, &bench->sources, err));
    const bool is_vhdl = rc_bench_is_vhdl(bench);
    for (size_t i = 0; i < RC_COUNT(KEYS); i++)
        if (KEYS[i].of_vhdl != is_vhdl && rc_json_get(file->root, KEYS[i].key)->child)
            return rc_bad_json(err, file, rc_json_get(file->root, KEYS[i].key), "is for %s",
                               is_vhdl ? "Verilog, and the sources are VHDL"
                                       : "VHDL, and the sources are Verilog");
    if (is_vhdl)
        RC_TRY(read_libraries(arena, bench, err));
    if (is_vhdl && bench->simulator < 0)
        bench->simulator = RC_GHDL;
    RC_TRY_AT(file, rc_json_get(file->root, "sources"), err, rc_check_one_language(&bench->sources, err));
    return RC_OK;
}

static void make_flags_numbers(const cJSON *values)
{
    for (cJSON *item = values->child; item; item = item->next)
        if (cJSON_IsBool(item)) {
            cJSON_SetNumberHelper(item, cJSON_IsTrue(item));
            item->type = cJSON_Number;
        }
}

typedef struct warning_list {
    rc_arena *arena;
    rc_strings *texts;
} warning_list;

static rc_status add_warning(const warning_list *list, const char *message, rc_error *err)
{
    RC_TRY(rc_arena_printf(list->arena, &message, err, "%s", message));
    RC_PUSH(list->arena, *list->texts, message, err);
    return RC_OK;
}

static void keep_warning(void *list, const char *message)
{
    add_warning(list, message, &(rc_error){""});
}

/* A feed's handshake is still read, for a stream's latency. */
static void warn_of_unused_keys(const rc_bench *bench, const rc_warnings *warnings)
{
    static const char *const KEYS[] = {"include",   "defines", "parameters", "stubs",     "directory",
                                       "simulator", "clocks",  "inputs",     "changes",   "feeds",
                                       "seed",      "initial", "assertions", "libraries", "power_up"};
    const char *unused[RC_COUNT(KEYS) + 2] = {0}, **next = unused;
    for (size_t i = 0; i < RC_COUNT(KEYS); i++) {
        const cJSON *item = rc_json_get(bench->file.root, KEYS[i]);
        if (item && !rc_json_is_default(item))
            *next++ = KEYS[i];
    }
    if (bench->decoder.stall > 0)
        *next++ = "stall";
    rc_text list = {""};
    rc_text_append_words(&list, unused);
    if (next > unused)
        rc_warn(warnings, "%s: a dump is only read, so nothing comes of %s", bench->file.path, list.text);
}

/* A dump need not exist yet, as its testbench may run later. */
static rc_status read_dump(rc_arena *arena, const char *dump, const rc_warnings *warnings, rc_bench *out,
                           rc_error *err)
{
    out->dump = dump && strcmp(dump, "-") == 0 ? "/dev/stdin" : dump;
    if (!dump)
        RC_TRY(rc_path_resolve(arena, out->file.path, rc_json_text(out->file.root, "dump"), &out->dump, err));
    warn_of_unused_keys(out, warnings);
    return rc_input_files_add(out->files, out->dump, err);
}

rc_status rc_bench_with_dump(rc_arena *arena, const rc_json *file, const char *dump, rc_input_files *files,
                             rc_bench *out, rc_error *err)
{
    const cJSON *root = file->root;
    const bool names_reset = rc_json_get(root, "reset") != NULL,
               is_dumped = dump || rc_json_get(root, "dump");
    const bool names_inputs = rc_json_get(root, "inputs") != NULL;
    RC_TRY(apply_preset(arena, file, err));
    if (is_dumped && !names_inputs)
        cJSON_DeleteItemFromObjectCaseSensitive(file->root, "inputs");
    RC_TRY(rc_json_check(file, &rc_bench_type, err));
    RC_TRY(rc_json_at_most_one(file, root, (const char *const[]){"sources", "dump", NULL}, err));
    if (!is_dumped && !rc_json_get(root, "sources"))
        return rc_bad_json(err, file, root,
                           "\"sources\" is missing, or \"dump\" for a simulation that has run");
    *out = (rc_bench){.file = *file,
                      .top = rc_json_text(root, "top"),
                      .defines = rc_json_get(root, "defines"),
                      .parameters = rc_json_get(root, "parameters"),
                      .initial = rc_json_get(root, "initial"),
                      .stubs = rc_json_get(root, "stubs"),
                      .simulator = rc_json_word(root, "simulator", rc_simulator_names),
                      .frames = rc_json_int(root, "frames"),
                      .ignores_assertions = rc_json_word(root, "assertions", ASSERTION_RULES) == 1,
                      .random_power_up = rc_json_word(root, "power_up", POWER_UPS) == 1,
                      .unknown = (rc_unknown_rule)rc_json_word(root, "unknown", rc_unknown_rule_names)};
    if (!is_dumped)
        RC_TRY(check_name(file, rc_json_get(root, "top"), out->top, err));
    RC_TRY(check_names(file, out->defines, err));
    RC_TRY(check_names(file, out->parameters, err));
    make_flags_numbers(out->parameters);
    for (const cJSON *stub = out->stubs->child; stub; stub = stub->next)
        RC_TRY(check_name(file, stub, stub->valuestring, err));
    RC_TRY(check_initial_values(out, err));
    if (!is_dumped)
        RC_TRY(read_sources(arena, out, err));
    out->files = files;
    if (!files)
        RC_TRY(rc_input_files_create(arena, &out->files, err));
    RC_TRY(rc_input_files_add(out->files, file->path, err));
    RC_TRY(read_decoder(arena, file, out->files, &out->decoder, err));
    if (rc_json_get(root, "timing") && !rc_json_get(root, "video"))
        return rc_bad_json(err, file, rc_json_get(root, "timing"),
                           "is for \"video\", so nothing would check it");
    warning_list list = {arena, &out->warnings};
    RC_TRY(rc_stimulus_read(arena, file, !names_reset, out->files, &(rc_warnings){keep_warning, &list},
                            &out->stimulus, err));
    if (is_dumped)
        return read_dump(arena, dump, &(rc_warnings){keep_warning, &list}, out, err);
    for (size_t i = 0; i < out->sources.count; i++)
        RC_TRY(rc_input_files_add(out->files, out->sources.items[i], err));
    RC_TRY(read_paths(arena, file, "include", true, &out->include, err));
    return read_path(arena, file, rc_json_get(root, "directory"), true, &out->directory, err);
}

rc_status rc_bench_from_json(rc_arena *arena, const rc_json *file, rc_input_files *files, rc_bench *out,
                             rc_error *err)
{
    return rc_bench_with_dump(arena, file, NULL, files, out, err);
}

rc_status rc_bench_load(rc_arena *arena, const char *path, rc_bench *out, rc_error *err)
{
    rc_json file;
    RC_TRY(rc_json_read(arena, path, &file, err));
    return rc_bench_from_json(arena, &file, NULL, out, err);
}
