#include "cli/options.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/capture/simulator/build.h"
#include "core/scene/turntable.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { NO_LETTER = 256 };

static const struct flag_info {
    flag_set flag;
    char letter;
    const char *name, *value, *help;
} FLAGS[] = {
    {FLAG_OUTPUT, 'o', "output", "OUT",
     "a folder, a pattern (shot_%05d.png), one .png, an .apng, or - for PPM"},
    {FLAG_CAMERA, 'c', "camera", "FILE", "a camera script that replaces the scene's"},
    {FLAG_ENGINE, 'e', "engine", "NAME", "raycast, trace, portal or raster, in place of the scene's"},
    {FLAG_SIZE, 0, "size", "WxH", "the size that replaces the scene's"},
    {FLAG_TURNTABLE, 0, "turntable", "N", "N frames once round the scene, lit from beside the camera"},
    {FLAG_SET, 0, "set", "PATH=VALUE",
     "replace a key of the scene or bench, as in samples=3; may be repeated"},
    {FLAG_FRAMES, 0, "frames", "SPEC", "only these frames: 7, 0-59 or 10,18,20-30x5"},
    {FLAG_UPDATE, 0, "update", NULL, "write the goldens that are missing or differ, and remove stale ones"},
    {FLAG_SHARD, 0, "shard", "I/N", "do only part I of N, counted from 1"},
    {FLAG_RESUME, 0, "resume", NULL, "keep frames that are whole and were made from the same inputs"},
    {FLAG_FPS, 0, "fps", "RATE", "frames a second of an .apng (default: 30)"},
    {FLAG_STATS, 0, "stats", "FILE", "write the CPU time of loading, drawing and encoding as JSON"},
    {FLAG_TOP, 0, "top", "NAME", "the design's top module, or its scope in a dump"},
    {FLAG_DUMP, 0, "dump", "FILE", "read this VCD or FST file, or a pipe or -, and simulate nothing"},
    {FLAG_DEFINE, 'D', "define", "MACRO", "NAME or NAME=VALUE; may be repeated"},
    {FLAG_PARAMETER, 'P', "parameter", "PAIR", "NAME=VALUE, for the top module; may be repeated"},
    {FLAG_STUB, 0, "stub", "MODULE", "leave it empty, though a source has it; may be repeated"},
    {FLAG_GOLDEN, 0, "golden", "DIR", "compare with the frames in this folder, or in one file"},
    {FLAG_SIMULATOR, 0, "simulator", "NAME",
     "icarus (default), verilator, both (compares the two), or ghdl for VHDL"},
    {FLAG_WINDOW, 0, "window", "X,Y,WxH", "trace only this part of each frame"},
    {FLAG_FULL_RASTER, 0, "full-raster", NULL, "a bench's frames include the blanking and syncs"},
    {FLAG_RTL, 0, "rtl", "DIR", "simulate a scene with this edited copy of its core"},
    {FLAG_TIMEOUT, 0, "timeout", "SECONDS", "the most that one frame may take"},
    {FLAG_WAVE, 0, "wave", "FILE", "write a short .vcd or .fst waveform round the first bad pixel"},
    {FLAG_PIXEL, 0, "pixel", "X,Y", "look into this pixel, bad or not"},
    {FLAG_TOLERANCE, 0, "tolerance", "N", "a channel may be off by N (default: 0)"},
    {FLAG_MAX_PIXELS, 0, "max-pixels", "N", "N pixels of a frame may differ by more (default: 0)"},
    {FLAG_BITS, 0, "bits", "N", "compare only the top N bits of each channel; or R,G,B, as in 5,6,5"},
    {FLAG_IGNORE, 0, "ignore", "X,Y,WxH", "leave this box out of the comparison; may be repeated"},
    {FLAG_MASK, 0, "mask", "FILE", "leave out the pixels that are not black in this picture"},
    {FLAG_IGNORE_HIDDEN_COLOR, 0, "ignore-hidden-color", NULL, "colour may differ where both have alpha 0"},
    {FLAG_RAW, 0, "raw", "WxH:FORMAT",
     "of raw or hex files: rgb888, bgr888, rgb565, rgb565be, rgb444, gray8"},
    {FLAG_RECURSIVE, 0, "recursive", NULL, "compare the pictures in subfolders too"},
    {FLAG_JSON, 0, "json", "FILE", "write the result of each frame as JSON"},
    {FLAG_JUNIT, 0, "junit", "FILE", "write the results as JUnit XML, for a CI system"},
    {FLAG_HTML, 0, "html", "FILE", "write one page that shows the failing frames"},
    {FLAG_WATCH, 0, "watch", NULL, "run again whenever a file that the run read changes, until Ctrl-C"},
    {FLAG_STRICT, 0, "strict", NULL, "a warning makes the exit status 1"},
    {FLAG_CPU, 0, "cpu", "LEVEL", "scalar, avx2, avx512, neon or auto (default); no pixel depends on it"},
    {FLAG_JOBS, 'j', "jobs", "N", "threads or processes (default: the CPUs that may be used)"},
    {FLAG_HELP, 'h', "help", NULL, "show this help"},
};

void options_print_help(flag_set flags, const char *output_help)
{
    for (const struct flag_info *info = FLAGS; info < FLAGS + RC_COUNT(FLAGS); info++) {
        if (!(flags & info->flag))
            continue;
        const int used = (info->letter ? printf("  -%c, ", info->letter) : printf("      ")) +
                         printf("--%s %s", info->name, info->value ? info->value : "");
        const char *help = output_help && info->flag == FLAG_OUTPUT ? output_help : info->help;
        if (info->flag == FLAG_SIMULATOR && flags & FLAG_STUB)
            help = "try the design with icarus, verilator or ghdl (default: the first that can)";
        printf("%*s%s\n", RC_MAX(26 - used, 1), "", help);
    }
}

static rc_status read_integer(const char *text, int min, int max, int *out, rc_error *err)
{
    int64_t value;
    if (!rc_scan_decimal(&text, max, &value) || *text || value < min)
        return rc_bad_input(err, "expected an integer from %d to %d", min, max);
    *out = (int)value;
    return RC_OK;
}

static rc_status read_size(const char *text, int *width, int *height, rc_error *err)
{
    int64_t across, down;
    if (!rc_scan_decimal(&text, INT32_MAX, &across) || !*text || !strchr("xX", *text++) ||
        !rc_scan_decimal(&text, INT32_MAX, &down) || *text)
        return rc_bad_input(err, "expected a width and a height, such as 640x480");
    *width = (int)across;
    *height = (int)down;
    return rc_image_check_size(across, down, err);
}

static rc_status read_seconds(const char *text, double *out, rc_error *err)
{
    char *end;
    *out = strtod(text, &end);
    return !*end && *out > 0 && *out <= 1e9 ? RC_OK
                                            : rc_bad_input(err, "expected a number of seconds above 0");
}

static rc_status read_fps(const char *text, double *out, rc_error *err)
{
    char *end;
    *out = strtod(text, &end);
    return !*end && *out >= 0.01 && *out <= 1000 ? RC_OK
                                                 : rc_bad_input(err, "expected a number from 0.01 to 1000");
}

static rc_status read_window(const char *text, int window[4], rc_error *err)
{
    for (int i = 0; i < 2; i++) {
        int64_t corner;
        if (!rc_scan_decimal(&text, RC_MAX_IMAGE_SIDE, &corner) || *text++ != ',')
            return rc_bad_input(err, "expected the top left pixel and a size, such as 100,80,32x24");
        window[i] = (int)corner;
    }
    return read_size(text, &window[2], &window[3], err);
}

static rc_status read_pixel(const char *text, int pixel[2], rc_error *err)
{
    for (int i = 0; i < 2; i++) {
        int64_t place;
        if (!rc_scan_decimal(&text, RC_MAX_IMAGE_SIDE, &place) || *text++ != (i ? 0 : ','))
            return rc_bad_input(err, "expected a column and a row, such as 100,80");
        pixel[i] = (int)place;
    }
    return RC_OK;
}

static rc_status check_word(const char *text, const char *const *words, rc_error *err)
{
    if (rc_word_index(words, text) >= 0)
        return RC_OK;
    rc_error_set(err, "expected ");
    rc_error_append_words(err, words);
    return RC_BAD_INPUT;
}

static rc_status read_cpu(const char *text, rc_cpu *out, rc_error *err)
{
    RC_TRY(check_word(text, rc_cpu_names, err));
    *out = (rc_cpu)rc_word_index(rc_cpu_names, text);
    if (!rc_cpu_has(*out))
        return rc_bad_input(err, "this processor lacks it; its best is %s",
                            rc_cpu_names[rc_cpu_resolve(RC_CPU_AUTO)]);
    return RC_OK;
}

static rc_status add_text(const char *text, repeated_flag *flag, rc_error *err)
{
    if (flag->count == MAX_REPEATS)
        return rc_bad_input(err, "at most %d can be given", MAX_REPEATS);
    flag->texts[flag->count++] = text;
    return RC_OK;
}

static rc_status read_value(rc_arena *arena, flag_set which, const char *text, options *out, rc_error *err)
{
    switch (which) {
    case FLAG_OUTPUT:
        out->output = text;
        return RC_OK;
    case FLAG_CAMERA:
        out->scene.camera = text;
        return RC_OK;
    case FLAG_ENGINE:
        out->scene.engine = text;
        return check_word(text, rc_engine_names, err);
    case FLAG_CPU:
        return read_cpu(text, &out->scene.cpu, err);
    case FLAG_SIZE:
        return read_size(text, &out->scene.width, &out->scene.height, err);
    case FLAG_TURNTABLE:
        return read_integer(text, 1, RC_MAX_TURNTABLE_FRAMES, &out->scene.turntable, err);
    case FLAG_SET:
        RC_PUSH(arena, out->scene.settings, text, err);
        return rc_setting_check(text, err);
    case FLAG_WINDOW:
        return read_window(text, out->scene.window, err);
    case FLAG_RTL:
        out->scene.rtl = text;
        return RC_OK;
    case FLAG_FRAMES:
        out->frames = text;
        return RC_OK;
    case FLAG_SHARD:
        return rc_shard_parse(text, &out->shard, err);
    case FLAG_FPS:
        return read_fps(text, &out->fps, err);
    case FLAG_STATS:
        out->stats = text;
        return RC_OK;
    case FLAG_TOP:
        out->top = text;
        return RC_OK;
    case FLAG_DUMP:
        out->dump = text;
        return RC_OK;
    case FLAG_DEFINE:
        return add_text(text, &out->defines, err);
    case FLAG_PARAMETER:
        return add_text(text, &out->parameters, err);
    case FLAG_STUB:
        return add_text(text, &out->stubs, err);
    case FLAG_GOLDEN:
        out->golden = text;
        return RC_OK;
    case FLAG_SIMULATOR:
        out->simulator = rc_word_index(rc_simulator_names, text);
        return check_word(text, rc_simulator_names, err);
    case FLAG_TIMEOUT:
        return read_seconds(text, &out->timeout, err);
    case FLAG_WAVE:
        out->wave = text;
        return RC_OK;
    case FLAG_PIXEL:
        return read_pixel(text, out->pixel, err);
    case FLAG_TOLERANCE:
        return read_integer(text, 0, UINT8_MAX, &out->tolerance, err);
    case FLAG_MAX_PIXELS:
        return read_integer(text, 0, INT32_MAX, &out->max_pixels, err);
    case FLAG_BITS:
        return rc_compared_bits_parse(text, &out->bits, err);
    case FLAG_RAW:
        return rc_raw_layout_parse(text, &out->raw, err);
    case FLAG_IGNORE:
        if (out->box_count == MAX_BOXES)
            return rc_bad_input(err, "at most %d boxes can be given; --mask takes any shape", MAX_BOXES);
        return rc_box_parse(text, &out->boxes[out->box_count++], err);
    case FLAG_MASK:
        if (out->mask)
            return rc_bad_input(err, "only one mask can be given, and %s is one", out->mask);
        out->mask = text;
        return RC_OK;
    case FLAG_JSON:
        out->json = text;
        return RC_OK;
    case FLAG_JUNIT:
        out->junit = text;
        return RC_OK;
    case FLAG_HTML:
        out->html = text;
        return RC_OK;
    case FLAG_JOBS:
        RC_TRY(read_integer(text, 1, INT32_MAX, &out->jobs, err));
        out->jobs = RC_MIN(out->jobs, RC_MAX_THREADS);
        return RC_OK;
    default:
        return RC_OK;
    }
}

static int code_of(const struct flag_info *info)
{
    return info->letter ? info->letter : NO_LETTER + (int)(info - FLAGS);
}

static const struct flag_info *info_of(int code)
{
    for (const struct flag_info *info = FLAGS; info < FLAGS + RC_COUNT(FLAGS); info++)
        if (code_of(info) == code)
            return info;
    return NULL;
}

static rc_status unknown_flag(const char *typed, const char *command, flag_set allowed, rc_error *err)
{
    rc_text name = {""};
    const char *word = typed + strspn(typed, "-");
    rc_text_append(&name, "%.*s", (int)strcspn(word, "="), word);
    rc_suggestion nearest = {.typed = name.text};
    for (const struct flag_info *info = FLAGS; info < FLAGS + RC_COUNT(FLAGS); info++)
        if (allowed & info->flag)
            rc_suggestion_consider(&nearest, info->name);
    const char *near = rc_suggestion_near(&nearest);
    rc_error_set(err, "rendercli: unknown option %.80s; ", typed);
    if (allowed & FLAG_SET && rc_type_find_field(&rc_scene_type, name.text))
        rc_error_append(err, "for that key of a scene, write --set %s=VALUE. See", name.text);
    else if (near)
        rc_error_append(err, "did you mean --%s? See", near);
    else
        rc_error_append(err, "see");
    rc_error_append(err, " rendercli %s --help", command);
    return RC_BAD_INPUT;
}

/* getopt_long takes any unique prefix, and a script that relied on one would break with a later flag. */
static bool is_abbreviated(const char *typed, const struct flag_info *info)
{
    return strncmp(typed, "--", 2) == 0 && strcspn(typed + 2, "=") != strlen(info->name);
}

rc_status options_parse(rc_arena *arena, int argc, char **argv, const char *command, flag_set allowed,
                        options *out, rc_error *err)
{
    struct option long_options[RC_COUNT(FLAGS) + 1] = {0};
    char letters[2 * RC_COUNT(FLAGS) + 2] = ":", *letter = letters + 1;
    for (const struct flag_info *info = FLAGS; info < FLAGS + RC_COUNT(FLAGS); info++) {
        long_options[info - FLAGS] = (struct option){info->name, info->value != NULL, NULL, code_of(info)};
        if (info->letter)
            letter += sprintf(letter, "%c%s", info->letter, info->value ? ":" : "");
    }

    *out = (options){.jobs = rc_cpu_count()};
    for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
        const struct flag_info *info = info_of(code == ':' ? optopt : code);
        const char short_form[] = {'-', (char)optopt, 0};
        const char *typed =
            code == '?' && optopt ? short_form : argv[optind - 1 - (optarg == argv[optind - 1])];
        if (!info || is_abbreviated(typed, info))
            return unknown_flag(typed, command, allowed, err);
        if (!(allowed & info->flag))
            return rc_bad_input(err, "rendercli: %s takes no --%s; see rendercli %s --help", command,
                                info->name, command);
        /* An unset shell variable leaves an empty value, or the next flag in its place. */
        if (code == ':' || (optarg && (!optarg[0] || strncmp(optarg, "--", 2) == 0)))
            return rc_bad_input(err, "rendercli: %.*s needs a value, %s", (int)strcspn(typed, "="), typed,
                                info->value);
        out->given |= info->flag;
        RC_PUSH(arena, out->typed, ((typed_flag){info->flag, info->name, optarg}), err);
        if (optarg && read_value(arena, info->flag, optarg, out, err) != RC_OK) {
            rc_error_prepend(err, "rendercli: --%s %.80s: ", info->name, optarg);
            return RC_BAD_INPUT;
        }
    }
    out->operands = argv + optind;
    out->operand_count = argc - optind;
    return RC_OK;
}

rc_status options_read_regions(rc_arena *arena, options *given, rc_error *err)
{
    for (int i = 0; i < given->box_count; i++)
        RC_PUSH(arena, given->regions.boxes, given->boxes[i], err);
    return given->mask ? rc_regions_add_mask(arena, &given->regions, given->mask, given->scene.files, err)
                       : RC_OK;
}

rc_status options_choose_frames(rc_arena *arena, const options *given, int total, rc_frames *out,
                                rc_error *err)
{
    const rc_status status = rc_frames_choose(arena, given->frames, total, out, err);
    if (status != RC_OK)
        rc_error_prepend(err, "%s: --frames: ", given->operands[0]);
    else
        rc_frames_keep_shard(out, given->shard);
    return status;
}
