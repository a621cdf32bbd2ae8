#include "core/sim/init/input_pins.h"

#include "core/base/numbers.h"
#include "core/sim/init/clock_pins.h"
#include "core/sim/init/color_pins.h"
#include "core/sim/init/nearby.h"
#include "core/sim/init/stream_pins.h"
#include "core/sim/init/video_pins.h"

#include <string.h>

#define HIGH_RESETS "rst reset rstpix pixrst arst areset srst "
#define LOW_RESETS "rstn resetn nrst nreset rstni arstn aresetn rstb resetb rstl resetl cpuresetn "
#define ENABLING "en ena enable ce clken locked oe " RC_PIXEL_ENABLE_STEMS
#define LOCKS "lock locked extlock plllock "

enum { DEFAULT_RESET_CYCLES = 10, START_DELAY = 10 };

static const rc_net *take_first_reset(rc_matcher *m)
{
    const rc_net *port = rc_take_stem(m, RC_INPUT, 1, LOW_RESETS "clrn " HIGH_RESETS "clr clear ");
    port = port ? port : rc_take_word(m, RC_INPUT, LOW_RESETS HIGH_RESETS);
    for (rc_candidate *s = m->signals.items; !port && s < m->signals.items + m->signals.count; s++)
        if (rc_candidate_is_free(s, RC_INPUT) && s->net->width == 1 &&
            (strstr(s->name.stem, "rst") || strstr(s->name.stem, "reset")) &&
            !rc_lists_shared(s->name.words, "first burst "))
            port = rc_take(m, s);
    return port;
}

void rc_match_resets(rc_matcher *m)
{
    const int cycles = rc_reset_cycles_needed(m->bench);
    cJSON *list = cJSON_CreateArray();
    for (const rc_net *port = take_first_reset(m); port;
         port = rc_take_word(m, RC_INPUT, LOW_RESETS HIGH_RESETS)) {
        cJSON *reset = rc_json_add_object(list);
        const bool low = rc_name_has_stem(port->name, LOW_RESETS "clrn ") ||
                         rc_name_has_word(port->name, LOW_RESETS "n ") || rc_name_is_active_low(port->name);
        rc_add_signal(reset, "port", port);
        cJSON_AddNumberToObject(reset, "active", !low);
        if (cycles > DEFAULT_RESET_CYCLES)
            cJSON_AddNumberToObject(reset, "cycles", cycles);
    }
    const int count = cJSON_GetArraySize(list);
    if (count > 1) {
        cJSON_AddItemToObject(m->bench, "reset", list);
        rc_warn(&m->notes->guesses,
                "Took %d inputs for resets, each active at the level that its name suggests.", count);
        return;
    }
    if (count == 1)
        cJSON_AddItemToObject(m->bench, "reset", cJSON_DetachItemFromArray(list, 0));
    else
        rc_warn(&m->notes->guesses,
                "Found no reset. If there is one, add \"reset\": {\"port\": NAME, \"active\": 0 or 1}.");
    cJSON_Delete(list);
}

void rc_match_start(rc_matcher *m)
{
    const rc_net *start = rc_take_word(m, RC_INPUT, "start go trigger ");
    if (!start)
        return;
    const int cycle = RC_MAX(rc_reset_cycles_needed(m->bench), DEFAULT_RESET_CYCLES) + START_DELAY;
    const bool low = rc_name_is_active_low(start->name);
    if (low)
        cJSON_AddNumberToObject(rc_object_of_key(m->bench, "inputs"), start->name, 1);
    cJSON *changes = cJSON_AddArrayToObject(m->bench, "changes"), *feed;
    for (int after = 0; after < 2; after++) {
        cJSON *change = rc_json_add_object(changes);
        cJSON_AddNumberToObject(change, "cycle", cycle + after);
        cJSON_AddNumberToObject(cJSON_AddObjectToObject(change, "inputs"), start->name, after == low);
    }
    cJSON_ArrayForEach (feed, rc_json_get(m->bench, "feeds"))
        cJSON_AddNumberToObject(feed, "delay", 2 * START_DELAY);
    rc_warn(&m->notes->guesses, "%s gets one pulse, at cycle %d. Further frames may each need another.",
            start->name, cycle);
}

/* A stub's ports are nets too, and so show each place at which its parent is instantiated. */
static void hold_lock(const rc_matcher *m, const rc_nets *nets, const rc_instance *pll,
                      const rc_connection *lock)
{
    rc_text ending = {""};
    rc_text_append(&ending, "%s.%s", pll->name, lock->name);
    const size_t length = strlen(ending.text);
    for (const rc_net *net = nets->items; net < nets->items + nets->count; net++) {
        const int scope = (int)strlen(net->name) - (int)length;
        if (scope < 0 || strcmp(net->name + scope, ending.text) != 0 ||
            (scope && net->name[scope - 1] != '.'))
            continue;
        rc_text path = {""};
        const rc_net *wire;
        rc_text_append(&path, "%.*s%s", scope, net->name, lock->expression);
        if (rc_nets_find(nets, path.text, strlen(path.text), &wire, &(rc_error){""}) != RC_OK) {
            rc_warn(&m->notes->questions, "Could not tell which net %s drives: hold it at 1 in \"inputs\".",
                    net->name);
            continue;
        }
        rc_set_key(rc_object_of_key(m->bench, "inputs"), wire->name, cJSON_CreateNumber(1));
        rc_warn(&m->notes->facts, "%s is the lock of the stub %s, so the bench drives it.", wire->name,
                pll->module);
    }
}

static void hold_vhdl_locks(const rc_matcher *m, const rc_vhdl_design *design)
{
    for (size_t i = 0; i < design->signals.count; i++) {
        const rc_vhdl_signal *signal = design->signals.items[i];
        const rc_vhdl_token *port = signal->connections.stub_port;
        char name[RC_NAME_SIZE];
        if (!port || rc_vhdl_is_top_port(signal))
            continue;
        snprintf(name, sizeof name, "%.*s", port->length, port->text);
        if (!rc_name_has_word(name, LOCKS))
            continue;
        rc_set_key(rc_object_of_key(m->bench, "inputs"), signal->path, cJSON_CreateNumber(1));
        rc_warn(&m->notes->facts, "%s is the lock of a stub, so the bench drives it.", signal->path);
    }
}

static void hold_locks(const rc_matcher *m, const rc_design *design)
{
    if (design->build.vhdl)
        hold_vhdl_locks(m, design->build.vhdl);
    for (size_t i = 0; i < design->outline.instances.count; i++) {
        const rc_instance *instance = &design->outline.instances.items[i];
        if (!rc_strings_have(&design->stubs, instance->module))
            continue;
        for (size_t k = 0; k < instance->ports.count; k++) {
            const rc_connection *port = &instance->ports.items[k];
            if (port->name && port->expression[0] && rc_name_has_word(port->name, LOCKS))
                hold_lock(m, &design->build.harness.nets, instance, port);
        }
    }
}

/* The KEY buttons of Terasic's boards are active low. */
static bool rests_high(const rc_candidate *input)
{
    const rc_net *port = input->net;
    return rc_name_is_active_low(port->name) || strcmp(port->name, "KEY") == 0 ||
           rc_lists_shared(input->name.words, "tkeep tstrb ") ||
           (port->width == 1 && (rc_list_place(ENABLING, input->name.stem) >= 0 ||
                                 rc_lists_shared(input->name.words, RC_READY_STEMS "aclken ")));
}

static void doubt_holding(const rc_matcher *m, const rc_design *design, const rc_candidate *input)
{
    const char *name = input->net->name;
    if (rc_strings_have(&design->build.clock_inputs, name))
        rc_note_risky_guess(
            m->notes, m->bench,
            "%s clocks something, but is held still. If it is a clock, move it to \"clocks\".", name);
    else if (rc_name_has_stem(name, RC_PIXEL_ENABLE_STEMS) && rc_name_has_word(name, "pix pixel pxl "))
        rc_warn(&m->notes->guesses,
                "%s looks like a pixel enable. It is held at 1, so each clock is a pixel.", name);
    else if (rc_lists_shared(input->name.words, RC_READY_STEMS))
        rc_warn(&m->notes->guesses, "%s is held ready, and what is sent there is not read.", name);
    else if (input->net->width > 1 && rc_name_is_of_pixels(name))
        rc_note_risky_guess(m->notes, m->bench,
                            "%s looks like pixels, but is held still, as no port says when they are taken. A "
                            "feed's \"ready\" may name an inner signal that does.",
                            name);
}

void rc_hold_other_inputs(rc_matcher *m, const rc_design *design)
{
    rc_text held[2] = {{""}, {""}};
    for (rc_candidate *s = m->signals.items; s < m->signals.items + m->signals.count; s++) {
        if (!rc_candidate_is_free(s, RC_INPUT))
            continue;
        const bool high = rests_high(s) && s->net->width < 32;
        cJSON_AddNumberToObject(rc_object_of_key(m->bench, "inputs"), s->net->name,
                                high ? (1u << s->net->width) - 1 : 0);
        rc_text_append(&held[high], "%s%s", held[high].text[0] ? ", " : "", s->net->name);
        doubt_holding(m, design, s);
    }
    for (int high = 0; high < 2; high++)
        if (held[high].text[0])
            rc_warn(&m->notes->guesses, "Under \"inputs\", held still %s: %s.", high ? "and high" : "at 0",
                    held[high].text);
    hold_locks(m, design);
}
