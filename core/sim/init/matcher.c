#include "core/sim/init/matcher.h"

#include "core/base/text.h"

#include <string.h>

/* Words by which one side of an interface is told from the other. */
#define SIDES "s m axis axi src dst sink source snk slave master "

rc_status rc_matcher_create(rc_arena *arena, const rc_nets *nets, cJSON *bench, const rc_init_notes *notes,
                            rc_matcher *out, rc_error *err)
{
    *out = (rc_matcher){.depth = 1, .bench = bench, .notes = notes};
    for (const rc_net *net = nets->items; net < nets->items + nets->count; net++)
        if (!net->array)
            RC_PUSH(arena, out->signals, ((rc_candidate){net, rc_name_read(net->name, NULL), 0}), err);
    return RC_OK;
}

static bool try_out(rc_matcher *m, rc_recogniser *recognise, bool fully)
{
    rc_matcher trial = *m;
    trial.depth++;
    trial.notes = &rc_no_notes;
    trial.bench = cJSON_CreateObject();
    const bool fits = trial.bench && recognise(&trial) && !(fully && rc_has_open_value(trial.bench));
    cJSON_Delete(trial.bench);
    for (size_t i = 0; i < m->signals.count; i++)
        if (m->signals.items[i].taken == trial.depth)
            m->signals.items[i].taken = 0;
    rc_matcher_focus(m, NULL);
    return fits;
}

bool rc_matcher_fits(rc_matcher *m, rc_recogniser *recognise)
{
    return try_out(m, recognise, false);
}

bool rc_matcher_fits_fully(rc_matcher *m, rc_recogniser *recognise)
{
    return try_out(m, recognise, true);
}

void rc_matcher_focus(rc_matcher *m, const rc_net *net)
{
    const rc_name name = rc_name_read(net ? net->name : "", NULL);
    snprintf(m->prefix, sizeof m->prefix, "%s%s", net ? SIDES : "", name.words);
    for (size_t i = 0; i < m->signals.count; i++)
        m->signals.items[i].name = rc_name_read(m->signals.items[i].net->name, m->prefix);
}

const rc_net *rc_take(rc_matcher *m, rc_candidate *signal)
{
    if (!signal)
        return NULL;
    signal->taken = m->depth;
    return signal->net;
}

/* Of two with the same stem, such as de and dvi_de, the one that shares more words with the focus wins. */
const rc_net *rc_take_stem(rc_matcher *m, rc_port_direction direction, int max_width, const char *stems)
{
    rc_candidate *best = NULL;
    int best_rank = 0;
    for (rc_candidate *s = m->signals.items; s < m->signals.items + m->signals.count; s++) {
        if (!rc_candidate_is_free(s, direction) || s->net->width > max_width)
            continue;
        const int place = rc_list_place(stems, s->name.stem);
        const int rank = place * RC_NAME_SIZE - rc_lists_shared(s->name.words, m->prefix);
        if (place >= 0 && (!best || rank < best_rank)) {
            best = s;
            best_rank = rank;
        }
    }
    return rc_take(m, best);
}

const rc_net *rc_take_word(rc_matcher *m, rc_port_direction direction, const char *words)
{
    for (; *words; words = strchr(words, ' ') + 1) {
        char word[RC_NAME_SIZE];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(words, " "), words);
        for (rc_candidate *s = m->signals.items; s < m->signals.items + m->signals.count; s++)
            if (rc_candidate_is_free(s, direction) && s->net->width == 1 &&
                rc_list_place(s->name.words, word) >= 0)
                return rc_take(m, s);
    }
    return NULL;
}

const rc_net *rc_take_part(rc_matcher *m, rc_port_direction direction, const char *part)
{
    for (rc_candidate *s = m->signals.items; s < m->signals.items + m->signals.count; s++)
        if (rc_candidate_is_free(s, direction) && s->net->width == 1 && strstr(s->name.stem, part))
            return rc_take(m, s);
    return NULL;
}

bool rc_add_signal(cJSON *object, const char *key, const rc_net *net)
{
    if (net)
        cJSON_AddStringToObject(object, key, net->name);
    return net != NULL;
}

bool rc_add_inverted(cJSON *object, const char *key, const rc_net *net)
{
    if (!net)
        return false;
    rc_text text = {""};
    rc_text_append(&text, "~%s", net->name);
    cJSON_AddStringToObject(object, key, text.text);
    return true;
}

bool rc_add_control(cJSON *object, const char *key, const rc_net *net)
{
    if (net && net->width > 1)
        return cJSON_AddItemToObject(object, key, rc_create_slice(net, 0, 1));
    return (net && rc_name_is_active_low(net->name) ? rc_add_inverted : rc_add_signal)(object, key, net);
}

cJSON *rc_create_slice(const rc_net *net, int low, int width)
{
    /* An ascending net has its least significant bit at its highest index. */
    const int step = net->ascending ? -1 : 1, least = net->ascending ? net->low + net->width - 1 : net->low;
    rc_text text = {""};
    rc_text_append(&text, "%s[%d", net->name, least + step * (low + width - 1));
    if (width > 1)
        rc_text_append(&text, ":%d", least + step * low);
    rc_text_append(&text, "]");
    return cJSON_CreateString(text.text);
}

void rc_leave_open(const rc_matcher *m, cJSON *object, const char *key, const char *what)
{
    cJSON_AddStringToObject(object, key, RC_OPEN_VALUE);
    rc_warn(&m->notes->questions, "Could not tell which port is %s: replace the \"?\" of \"%s\".", what, key);
}
