#include "core/export/kit.h"

#include "core/base/modes.h"
#include "core/base/path.h"

void rc_kit_parameter(rc_kit *kit, const char *name, int64_t value)
{
    cJSON_AddNumberToObject(kit->parameters, name, (double)value);
}

cJSON *rc_kit_inputs(rc_kit *kit, int frame)
{
    if (frame == 0)
        return rc_json_get(kit->bench, "inputs");
    cJSON *changes = rc_json_get(kit->bench, "changes");
    cJSON *change = changes->child ? changes->child->prev : NULL; /* the last */
    if (change && rc_json_int(change, "frame") == frame)
        return rc_json_get(change, "inputs");
    change = rc_json_add_object(changes);
    cJSON_AddNumberToObject(change, "frame", frame);
    return cJSON_AddObjectToObject(change, "inputs");
}

void rc_word_append(rc_word *word, int64_t value, int bits)
{
    while (bits-- > 0)
        word->values[word->bits++] = (uint8_t)(value >> bits & 1);
}

void rc_word_print(FILE *file, const rc_word *word)
{
    int digit = 0;
    for (int i = 0; i < word->bits; i++) {
        digit = digit << 1 | word->values[i];
        if ((word->bits - 1 - i) % 4 == 0) {
            fprintf(file, "%x", digit);
            digit = 0;
        }
    }
}

static rc_status fill_memory(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_memory *memory = content;
    fprintf(file, "// %s\n", memory->comment);
    for (size_t i = 0; i < memory->count; i++) {
        if (memory->words)
            rc_word_print(file, &memory->words[i]);
        else
            fprintf(file, "%0*x", (memory->bits + 3) / 4, memory->values[i]);
        fputc((i + 1) % memory->per_line == 0 || i + 1 == memory->count ? '\n' : ' ', file);
    }
    return RC_OK;
}

rc_status rc_kit_write_file(const rc_kit *kit, const char *name, rc_file_filler *fill, const void *content,
                            rc_error *err)
{
    const char *path;
    RC_TRY(rc_path_join(kit->arena, kit->folder, name, &path, err));
    RC_TRY(rc_input_files_guard(kit->scene->files, path, err));
    return rc_file_create(path, fill, content, err);
}

rc_status rc_kit_write_memory(const rc_kit *kit, const rc_memory *memory, rc_error *err)
{
    return rc_kit_write_file(kit, memory->name, fill_memory, memory, err);
}

bool rc_timing_for(int width, int height, rc_timing *out)
{
    for (int i = 0; rc_mode_names[i]; i++) {
        const rc_axis_timing *h = &rc_modes[i].across, *v = &rc_modes[i].down;
        /* The cores have one level for both syncs. */
        if (h->visible != width || v->visible != height || h->polarity != v->polarity)
            continue;
        *out = (rc_timing){width,      (int)h->front_porch, (int)h->sync, (int)h->back_porch,
                           height,     (int)v->front_porch, (int)v->sync, (int)v->back_porch,
                           h->polarity};
        return true;
    }
    *out = (rc_timing){width, 4, 8, 4, height, 1, 2, 2, false};
    return false;
}

void rc_kit_timing(rc_kit *kit, const rc_timing *timing)
{
    rc_kit_parameter(kit, "WIDTH", timing->width);
    rc_kit_parameter(kit, "H_FRONT", timing->h_front);
    rc_kit_parameter(kit, "H_SYNC", timing->h_sync);
    rc_kit_parameter(kit, "H_BACK", timing->h_back);
    rc_kit_parameter(kit, "HEIGHT", timing->height);
    rc_kit_parameter(kit, "V_FRONT", timing->v_front);
    rc_kit_parameter(kit, "V_SYNC", timing->v_sync);
    rc_kit_parameter(kit, "V_BACK", timing->v_back);
    rc_kit_parameter(kit, "SYNC_LEVEL", timing->positive);
}
