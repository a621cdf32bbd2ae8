#include "core/capture/bench.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/capture/decoders.h"
#include "core/capture/signal/net.h"
#include "core/scene/camera/camera.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define VALUES RC_MAP_OF(RC_INTEGER(-0x1p53, 0x1p53))
#define SETTINGS RC_MAP_OF(RC_EITHER(RC_NUMBER(-0x1p53, 0x1p53), RC_TEXT("text")))
#define PORT RC_TEXT("a port's name")

static const char *const ASSERTION_RULES[] = {"fail", "ignore", NULL};
static const char *const PRESET_NAMES[] = {"tinyvga", "projf-sdl", NULL};
static const char *const PRESETS[] = {
    "{\"clock\": \"clk\", \"reset\": {\"port\": \"rst_n\", \"active\": 0}, \"inputs\": {\"ena\": 1},"
    " \"video\": {\"red\": \"{uo_out[0], uo_out[4]}\", \"green\": \"{uo_out[1], uo_out[5]}\","
    " \"blue\": \"{uo_out[2], uo_out[6]}\", \"hsync\": \"uo_out[7]\", \"vsync\": \"uo_out[3]\"}}",
    "{\"clock\": \"clk_pix\", \"reset\": {\"port\": \"sim_rst\"},"
    " \"video\": {\"red\": \"sdl_r\", \"green\": \"sdl_g\", \"blue\": \"sdl_b\", \"enable\": \"sdl_de\"}}",
};

static const rc_field RESET_FIELDS[] = {
    {"port", PORT, NULL, "The reset input."},
    {"active", RC_INTEGER(0, 1), "1", "The level that resets."},
    {"cycles", RC_INTEGER(1, 1000000), "10", "For how many rising clock edges."},
    {0},
};

static const rc_field CHANGE_FIELDS[] = {
    {"frame", RC_INTEGER(0, RC_MAX_FRAMES - 1), RC_REQUIRED,
     "The change comes just after the last pixel of the frame before this one."},
    {"inputs", VALUES, RC_REQUIRED, "Port to value. Other inputs keep theirs."},
    {0},
};

#define DECODER_FIELD(key, type, kind, meaning) {key, &(type), NULL, meaning},
#define DECODER_KEY(key, type, kind, meaning) key,
#define DECODER_KIND(key, type, kind, meaning) &(kind),

static const char *const DECODER_KEYS[] = {RC_DECODERS(DECODER_KEY) NULL};
static const rc_decoder_kind *const DECODER_KINDS[] = {RC_DECODERS(DECODER_KIND)};

static const rc_field FIELDS[] = {
    RC_VERSION_FIELD,
    {"top", RC_TEXT("a module's name"), RC_REQUIRED, "The design's top module."},
    {"sources", RC_LIST_OF(RC_PATH, 1, 4096), RC_REQUIRED, "Verilog or SystemVerilog files, in order."},
    {"include", RC_LIST_OF(RC_PATH, 0, 4096), "[]",
     "Folders of included files, beside those of the sources."},
    {"defines", SETTINGS, "{}", "Macro to value."},
    {"parameters", SETTINGS, "{}", "Parameter of the top module to value. Text becomes a Verilog string."},
    {"stubs", RC_LIST_OF(RC_TEXT("a module's name"), 0, 4096), "[]",
     "Modules that are left empty, whether or not a source has them: a vendor's PLL, serializer or buffer."},
    {"directory", RC_PATH, "\".\"", "Where the design's own `$readmemh` paths start."},
    {"preset", RC_WORD(PRESET_NAMES), NULL, "A known pinout, which fills in what the bench leaves out."},
    {"clock", PORT, "\"clk\"", "Signals are read just before its rising edges."},
    {"reset", RC_RECORD("reset", RESET_FIELDS), NULL, "It ends shortly after a rising edge."},
    {"inputs", VALUES, "{}", "Port to value; a negative one is two's complement. Other inputs are 0."},
    {"changes", RC_LIST_OF(RC_RECORD("change", CHANGE_FIELDS), 0, RC_MAX_FRAMES), "[]",
     "New values of inputs, in order of frame."},
    {"initial", VALUES, "{}", "Register path to the value that it starts with."},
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

static rc_status apply_preset(rc_arena *arena, const rc_json *file, rc_error *err)
{
    const char *name = rc_json_text(file->root, "preset");
    const int index = name ? rc_word_index(PRESET_NAMES, name) : -1;
    if (index < 0)
        return RC_OK;
    rc_json preset;
    RC_TRY(rc_json_parse(arena, name, PRESETS[index], &preset, err));
    return fill_in(file->root, preset.root, err);
}

static rc_status need(const rc_json *file, const cJSON *object, const char *key, rc_error *err)
{
    return rc_json_get(object, key) ? RC_OK : rc_bad_json(err, file, object, "\"%s\" is missing", key);
}

static rc_status check_name(const rc_json *file, const cJSON *item, const char *name, rc_error *err)
{
    if (!rc_is_identifier(name))
        return rc_bad_json(err, file, item, "\"%.80s\" is not a Verilog name", name);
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

static rc_status check_inputs(const rc_bench *bench, const cJSON *inputs, rc_error *err)
{
    if (rc_json_get(inputs, bench->clock->valuestring))
        return rc_bad_json(err, &bench->file, inputs, "\"%s\" is the clock, so it takes no value",
                           bench->clock->valuestring);
    return check_names(&bench->file, inputs, err);
}

static rc_status check_stimulus(const rc_bench *bench, rc_error *err)
{
    const rc_json *file = &bench->file;
    RC_TRY(check_name(file, bench->clock, bench->clock->valuestring, err));
    if (bench->reset.port)
        RC_TRY(check_name(file, bench->reset.port, bench->reset.port->valuestring, err));
    RC_TRY(check_inputs(bench, bench->inputs, err));
    int earlier = 0;
    for (const cJSON *change = bench->changes->child; change; change = change->next) {
        if (rc_json_int(change, "frame") < earlier)
            return rc_bad_json(err, file, change, "comes after a change at frame %d; put them in order",
                               earlier);
        earlier = rc_json_int(change, "frame");
        RC_TRY(check_inputs(bench, rc_json_get(change, "inputs"), err));
    }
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
    return need(file, file->root, DECODER_KEYS[0], err);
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

rc_status rc_bench_from_json(rc_arena *arena, const rc_json *file, rc_input_files *files, rc_bench *out,
                             rc_error *err)
{
    const cJSON *root = file->root;
    const bool names_reset = rc_json_get(root, "reset") != NULL;
    RC_TRY(apply_preset(arena, file, err));
    RC_TRY(rc_json_check(file, &rc_bench_type, err));
    *out = (rc_bench){.file = *file,
                      .top = rc_json_text(root, "top"),
                      .clock = rc_json_get(root, "clock"),
                      .defines = rc_json_get(root, "defines"),
                      .parameters = rc_json_get(root, "parameters"),
                      .initial = rc_json_get(root, "initial"),
                      .inputs = rc_json_get(root, "inputs"),
                      .stubs = rc_json_get(root, "stubs"),
                      .changes = rc_json_get(root, "changes"),
                      .frames = rc_json_int(root, "frames"),
                      .ignores_assertions = rc_json_word(root, "assertions", ASSERTION_RULES) == 1,
                      .unknown = (rc_unknown_rule)rc_json_word(root, "unknown", rc_unknown_rule_names)};
    const cJSON *reset = rc_json_get(root, "reset");
    if (reset) {
        RC_TRY(need(file, reset, "port", err));
        out->reset.port = rc_json_get(reset, "port");
        out->reset.active = rc_json_int(reset, "active");
        out->reset.optional = !names_reset;
        out->reset.cycles = rc_json_int(reset, "cycles");
    }
    RC_TRY(check_name(file, rc_json_get(root, "top"), out->top, err));
    RC_TRY(check_names(file, out->defines, err));
    RC_TRY(check_names(file, out->parameters, err));
    for (const cJSON *stub = out->stubs->child; stub; stub = stub->next)
        RC_TRY(check_name(file, stub, stub->valuestring, err));
    RC_TRY(check_stimulus(out, err));
    RC_TRY(read_paths(arena, file, "sources", false, &out->sources, err));
    out->files = files;
    if (!files)
        RC_TRY(rc_input_files_create(arena, &out->files, err));
    RC_TRY(rc_input_files_add(out->files, file->path, err));
    RC_TRY(read_decoder(arena, file, out->files, &out->decoder, err));
    for (size_t i = 0; i < out->sources.count; i++)
        RC_TRY(rc_input_files_add(out->files, out->sources.items[i], err));
    RC_TRY(read_paths(arena, file, "include", true, &out->include, err));
    return read_path(arena, file, rc_json_get(root, "directory"), true, &out->directory, err);
}

rc_status rc_bench_load(rc_arena *arena, const char *path, rc_bench *out, rc_error *err)
{
    rc_json file;
    RC_TRY(rc_json_read(arena, path, &file, err));
    return rc_bench_from_json(arena, &file, NULL, out, err);
}
