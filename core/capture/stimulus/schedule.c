#include "core/capture/stimulus/schedule.h"

#include "core/base/numbers.h"

static const cJSON *next_with(const cJSON *change, const char *key)
{
    while (change && !rc_json_get(change, key))
        change = change->next;
    return change;
}

static rc_status apply_changes(rc_schedule *s, const cJSON **next, const char *key, int64_t until,
                               rc_error *err)
{
    for (; *next && rc_json_number(*next, key) <= (double)until; *next = next_with((*next)->next, key))
        RC_TRY(rc_input_map_set_all(s->map, s->file, rc_json_get(*next, "inputs"), s->held, err));
    return RC_OK;
}

/* All bits of a wide reset move together. One that a preset guessed may not be there. */
static void set_reset(rc_schedule *s, const rc_reset *reset, bool active)
{
    rc_input_map_set(s->map, reset->signal->valuestring, active == reset->active ? -1 : 0, s->held,
                     &(rc_error){""});
}

rc_status rc_schedule_start(rc_arena *arena, const rc_input_map *map, const rc_json *file,
                            const rc_stimulus *stimulus, rc_schedule *out, rc_error *err)
{
    const cJSON *changes = stimulus->changes->child;
    *out = (rc_schedule){map, file, stimulus, NULL, next_with(changes, "frame"), next_with(changes, "cycle"),
                         -1};
    RC_NEW(arena, out->held, map->held_bits / 64, err);
    if (map->always_ready)
        RC_TRY(rc_input_map_set(map, map->always_ready->valuestring, 1, out->held, err));
    RC_TRY(rc_input_map_set_all(map, file, stimulus->inputs, out->held, err));
    RC_TRY(apply_changes(out, &out->by_frame, "frame", 0, err));
    for (size_t i = 0; i < stimulus->resets.count; i++)
        set_reset(out, &stimulus->resets.items[i], false);
    return RC_OK;
}

rc_status rc_schedule_advance(rc_schedule *s, int frame, int64_t cycle, rc_error *err)
{
    for (size_t i = 0; i < s->stimulus->resets.count; i++) {
        const rc_reset *reset = &s->stimulus->resets.items[i];
        if (s->cycle < 0 || (s->cycle < reset->cycles && reset->cycles <= cycle))
            set_reset(s, reset, cycle < reset->cycles);
    }
    s->cycle = cycle;
    RC_TRY(apply_changes(s, &s->by_frame, "frame", frame, err));
    return apply_changes(s, &s->by_cycle, "cycle", cycle, err);
}

int64_t rc_schedule_next_cycle(const rc_schedule *s)
{
    int64_t next = s->by_cycle ? (int64_t)rc_json_number(s->by_cycle, "cycle") : INT64_MAX;
    for (size_t i = 0; i < s->stimulus->resets.count; i++)
        if (s->stimulus->resets.items[i].cycles > s->cycle)
            next = RC_MIN(next, s->stimulus->resets.items[i].cycles);
    return next;
}
