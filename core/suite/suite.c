#include "core/suite/suite.h"

#include "core/base/path.h"
#include "core/base/search_tree.h"
#include "core/base/text.h"
#include "core/capture/simulator/build.h"
#include "core/scene/scene.h"

#include <limits.h>
#include <string.h>

enum { MAX_CASES = 10000, MAX_NAME = 200, MAX_BOXES_OF_CASE = 1000 };

static const char *const RUNS[] = {"render", "sim", NULL};

#define BOX_TEXT RC_TEXT("a box, such as \"0,0,640x2\"")
#define BOX_NUMBER RC_INTEGER(-RC_MAX_BOX_NUMBER, RC_MAX_BOX_NUMBER)

static const rc_field CASE_FIELDS[] = {
    {"name", RC_TEXT("a folder's name"), RC_REQUIRED, "The case's goldens are `GOLDEN/NAME/frame_NNNN.png`."},
    {"scene", RC_PATH, NULL, "A scene, level or model file. A case has this or `bench`."},
    {"bench", RC_PATH, NULL, "A bench file."},
    {"frames", RC_EITHER(RC_TEXT("frames, such as \"0,10-20x5\""), RC_INTEGER(0, INT_MAX)), NULL,
     "As for `--frames`. Without it, every frame."},
    {"run", RC_EITHER(RC_LIST_OF(RC_WORD(RUNS), 1, 2), RC_WORD(RUNS)), NULL,
     "What makes the frames: the C model, the HDL, or each. Without it, `render` for a scene and `sim` for a "
     "bench."},
    {"engine", RC_WORD(rc_engine_names), NULL, "Replaces the scene's engine."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_IMAGE_SIDE), 2, 2), NULL, "Replaces the scene's size."},
    {"camera", RC_EITHER(&rc_camera_type, RC_PATH), NULL, "Replaces the scene's camera script."},
    {"simulator", RC_WORD(rc_simulator_names), "\"icarus\"",
     "`both` also compares the two. A bench's own `simulator` replaces the default."},
    {"tolerance", RC_INTEGER(0, 255), "0", "A channel may be off by this much."},
    {"max_pixels", RC_INTEGER(0, INT_MAX), "0", "This many pixels of each frame may be off by more."},
    {"ignore",
     RC_EITHER(RC_LIST_OF(RC_EITHER(BOX_TEXT, RC_EITHER(RC_LIST_OF(BOX_NUMBER, 4, 4), BOX_NUMBER)), 0,
                          MAX_BOXES_OF_CASE),
               BOX_TEXT),
     NULL, "Boxes to leave out, as well as those of `--ignore`: each is `\"X,Y,WxH\"` or `[X, Y, W, H]`."},
    {"mask", RC_PATH, NULL,
     "A picture whose pixels that are not black are left out, as well as those of `--mask`."},
    {"bits", RC_EITHER(RC_INTEGER(1, 16), RC_LIST_OF(RC_INTEGER(1, 16), 3, 3)), NULL,
     "Only so many top bits of each channel are compared, or of red, green and blue."},
    {"raw", RC_RAW_LAYOUT_TYPE, NULL, "As for `--raw`: the layout of goldens that have no header."},
    {0},
};

static const rc_field FIELDS[] = {
    RC_VERSION_FIELD,
    {"golden", RC_PATH, "\"golden\"", "The folder that has a folder of goldens for each case."},
    {"cases", RC_LIST_OF(RC_RECORD("case", CASE_FIELDS), 1, MAX_CASES), RC_REQUIRED, "What to test."},
    {0},
};

const rc_type rc_suite_type = {RC_KIND_RECORD, .name = "suite", .fields = FIELDS};

static int by_name(const void *a, const void *b)
{
    return strcasecmp(((const rc_suite_case *)a)->name, ((const rc_suite_case *)b)->name);
}

rc_suite_case *rc_suite_find(const rc_suite *suite, const char *name)
{
    rc_suite_case *const *node = tfind(&(rc_suite_case){.name = name}, suite->by_name, by_name);
    return node ? *node : NULL;
}

/* A name is one visible folder of the golden folder, and one operand of the command line. */
static rc_status check_name(const rc_suite *suite, const char *name, rc_error *err)
{
    if (!name[0] || strlen(name) > MAX_NAME)
        return rc_bad_input(err, "a name has 1 to %d bytes", MAX_NAME);
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '\x7f')
            return rc_bad_input(err, "a name cannot have control characters; remove them");
    if (strpbrk(name, "/\\") || strchr(".-", name[0]))
        return rc_bad_input(err,
                            "\"%s\" must name one folder inside the golden folder; use no slash or "
                            "backslash, and do not start with a dot or a dash",
                            name);
    const rc_suite_case *twin = rc_suite_find(suite, name);
    if (twin)
        return rc_bad_input(
            err, "cases[%d] is named \"%s\" already%s; rename one", (int)(twin - suite->cases), twin->name,
            strcmp(twin->name, name) ? ", which is the same folder on macOS and Windows" : "");
    return RC_OK;
}

static bool has_run(const cJSON *runs, const char *word)
{
    for (const cJSON *run = runs->child ? runs->child : runs; run; run = runs->child ? run->next : NULL)
        if (strcasecmp(run->valuestring, word) == 0)
            return true;
    return false;
}

static rc_status check_bench_case(const rc_json *file, const rc_suite_case *suite_case, rc_error *err)
{
    static const char *const OF_SCENES[] = {"engine", "size", "camera", NULL};
    for (const char *const *key = OF_SCENES; *key; key++)
        if (rc_json_get(suite_case->item, *key))
            return rc_bad_json(err, file, rc_json_get(suite_case->item, *key),
                               "is for a scene, and this case has a bench; remove it");
    if (suite_case->renders)
        return rc_bad_json(err, file, rc_json_get(suite_case->item, "run"),
                           "a bench has no C model to render; remove this, or make it [\"sim\"]");
    return RC_OK;
}

static bool has_four_numbers(const cJSON *list)
{
    int numbers = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        numbers += cJSON_IsNumber(item);
    return numbers == 4 && cJSON_GetArraySize(list) == 4;
}

static rc_status add_box(rc_arena *arena, const cJSON *item, rc_regions *out, rc_error *err)
{
    rc_pixel_box box;
    if (cJSON_IsString(item)) {
        RC_TRY(rc_box_parse(item->valuestring, &box, err));
    } else if (!has_four_numbers(item)) {
        return rc_bad_input(err, "a box is \"X,Y,WxH\" or a list of four numbers, [X, Y, W, H]");
    } else {
        int numbers[4];
        rc_json_ints(item, 4, numbers);
        RC_TRY(rc_box_from_numbers(numbers, &box, err));
    }
    RC_PUSH(arena, out->boxes, box, err);
    return RC_OK;
}

static rc_status read_regions(rc_arena *arena, const rc_json *file, rc_suite_case *out, rc_error *err)
{
    const cJSON *ignore = rc_json_get(out->item, "ignore"), *box;
    if (cJSON_IsString(ignore) || has_four_numbers(ignore))
        RC_TRY_AT(file, ignore, err, add_box(arena, ignore, &out->boxes, err));
    else
        cJSON_ArrayForEach (box, ignore)
            RC_TRY_AT(file, box, err, add_box(arena, box, &out->boxes, err));
    const char *mask = rc_json_text(out->item, "mask");
    return mask ? rc_path_resolve(arena, file->path, mask, &out->mask, err) : RC_OK;
}

static rc_status read_bits_and_layout(const rc_json *file, rc_suite_case *out, rc_error *err)
{
    const cJSON *bits = rc_json_get(out->item, "bits"), *raw = rc_json_get(out->item, "raw");
    if (cJSON_IsNumber(bits))
        out->bits = (rc_compared_bits){{bits->valueint, bits->valueint, bits->valueint}};
    else
        rc_json_ints(bits, 3, out->bits.channels);
    if (raw)
        RC_TRY_AT(file, raw, err, rc_raw_layout_parse(raw->valuestring, &out->raw, err));
    return RC_OK;
}

static rc_status read_case(rc_arena *arena, const rc_suite *suite, const cJSON *item, rc_suite_case *out,
                           rc_error *err)
{
    const rc_json *file = &suite->file;
    const char *scene = rc_json_text(item, "scene"), *bench = rc_json_text(item, "bench");
    const cJSON *runs = rc_json_get(item, "run");
    *out = (rc_suite_case){item, rc_json_text(item, "name"), .picked = true,
                           .renders = runs ? has_run(runs, "render") : !bench,
                           .simulates = runs ? has_run(runs, "sim") : bench != NULL};
    RC_TRY_AT(file, rc_json_get(item, "name"), err, check_name(suite, out->name, err));
    RC_TRY(rc_json_at_most_one(file, item, (const char *const[]){"scene", "bench", NULL}, err));
    if (!scene && !bench)
        return rc_bad_json(err, file, item, "there is nothing to test; add a \"scene\" or a \"bench\"");
    RC_TRY(read_regions(arena, file, out, err));
    RC_TRY(read_bits_and_layout(file, out, err));
    if (scene)
        return rc_path_resolve(arena, file->path, scene, &out->scene, err);
    RC_TRY(check_bench_case(file, out, err));
    return rc_path_resolve(arena, file->path, bench, &out->bench, err);
}

rc_status rc_suite_from_json(rc_arena *arena, const rc_json *file, rc_suite *out, rc_error *err)
{
    RC_TRY(rc_json_check(file, &rc_suite_type, err));
    *out = (rc_suite){.file = *file, .whole = true};
    RC_TRY(rc_path_resolve(arena, file->path, rc_json_text(file->root, "golden"), &out->golden, err));
    if (rc_path_ends_with(out->golden, "/."))
        RC_TRY(rc_arena_printf(arena, &out->golden, err, "%.*s", (int)strlen(out->golden) - 1, out->golden));
    const cJSON *cases = rc_json_get(file->root, "cases");
    RC_NEW(arena, out->cases, cJSON_GetArraySize(cases), err);
    RC_TRY(rc_search_tree_create(arena, &out->by_name, err));
    for (const cJSON *item = cases->child; item; item = item->next, out->count++) {
        RC_TRY(read_case(arena, out, item, &out->cases[out->count], err));
        if (!tsearch(&out->cases[out->count], out->by_name, by_name))
            return rc_out_of_memory(err);
    }
    return RC_OK;
}

void rc_suite_override(rc_suite *suite, rc_compared_bits bits, rc_raw_layout raw)
{
    for (rc_suite_case *item = suite->cases; item < suite->cases + suite->count; item++) {
        item->bits = bits.channels[0] ? bits : item->bits;
        item->raw = raw.format ? raw : item->raw;
    }
}

rc_status rc_suite_pick(rc_suite *suite, char *const *names, int count, rc_error *err)
{
    suite->whole = count == 0;
    for (int i = 0; i < suite->count; i++)
        suite->cases[i].picked = suite->whole;
    for (int i = 0; i < count; i++) {
        rc_suite_case *found = rc_suite_find(suite, names[i]);
        if (!found) {
            rc_suggestion nearest = {.typed = names[i]};
            for (int known = 0; known < suite->count; known++)
                rc_suggestion_consider(&nearest, suite->cases[known].name);
            const char *near = rc_suggestion_near(&nearest);
            rc_error_set(err, "%s: no case is named \"%.200s\"; ", suite->file.path, names[i]);
            if (near)
                rc_error_append(err, "did you mean \"%s\"?", near);
            else
                rc_error_append(err, "rendercli check lists the cases");
            return RC_BAD_INPUT;
        }
        found->picked = true;
    }
    return RC_OK;
}
