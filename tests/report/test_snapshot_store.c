/* Which frames get their pictures into a report. */
#include "core/json/json.h"
#include "core/report/snapshot_store.h"
#include "tests/support/support.h"

#include <string.h>

enum { MIB = 1 << 20, FRAMES = 12, LISTS = 3 };

static void insert(rc_snapshot_list *list, int frame, const char *kind, size_t size)
{
    static char text[RC_PICTURE_BUDGET + 2];
    memset(text, '1', size);
    text[size] = '\0';
    MUST(rc_snapshot_list_insert(list, text_of("frame_%d.png", frame), kind, text, &err));
}

static void create(rc_snapshot_list **lists, int count)
{
    rc_snapshot_store *store;
    MUST(rc_snapshot_store_create(&arena, &store, &err));
    for (int i = 0; i < count; i++)
        MUST(rc_snapshot_list_create(store, &lists[i], &err));
}

/* The numbers of the frames that have pictures. */
static const char *pictured(rc_snapshot_list *list)
{
    cJSON *root;
    MUST(rc_json_create(&arena, &root, &err));
    cJSON *frames = cJSON_AddArrayToObject(root, "frames");
    for (int i = 0; i < FRAMES; i++) {
        cJSON *frame = rc_json_add_object(frames);
        cJSON_AddStringToObject(frame, "name", text_of("frame_%d.png", i));
        cJSON_AddObjectToObject(frame, "cause");
    }
    MUST(rc_snapshot_list_attach(list, frames, &err));
    const char *numbers = "";
    for (int i = 0; i < FRAMES; i++)
        if (rc_json_get(cJSON_GetArrayItem(frames, i), "pictures"))
            numbers = text_of("%s %d", numbers, i);
    return numbers;
}

static void the_earliest_frames_stay_in_any_order(void **state)
{
    (void)state;
    static const int STRIDES[] = {1, 5, 7, 11};
    for (size_t i = 0; i < sizeof STRIDES / sizeof *STRIDES; i++) {
        rc_snapshot_list *list;
        create(&list, 1);
        for (int step = 1; step <= FRAMES; step++) {
            const int frame = step * STRIDES[i] % FRAMES;
            insert(list, frame, "shift", frame == 1 ? RC_PICTURE_BUDGET + 1 : frame < 5 ? 5 * MIB / 2 : 10);
        }
        rc_snapshot_lists_share(&list, 1);
        assert_string_equal(pictured(list), " 0 2 3");
    }
}

static void one_of_each_kind_comes_first_in_any_order(void **state)
{
    (void)state;
    static const int STRIDES[] = {1, 5, 7, 11};
    for (size_t i = 0; i < sizeof STRIDES / sizeof *STRIDES; i++) {
        rc_snapshot_list *list;
        create(&list, 1);
        for (int step = 1; step <= FRAMES; step++) {
            const int frame = step * STRIDES[i] % FRAMES;
            if (frame == 5)
                insert(list, frame, "flip", 7 * (size_t)MIB);
            else
                insert(list, frame, frame < 9 ? "shift" : "size", 5 * MIB / 2);
        }
        rc_snapshot_lists_share(&list, 1);
        assert_string_equal(pictured(list), " 0 1 9");
    }
}

static void each_case_gets_a_frame_and_then_equal_bytes(void **state)
{
    (void)state;
    static const size_t SIZES[LISTS] = {MIB / 2, MIB / 4, 5 * (size_t)MIB};
    rc_snapshot_list *lists[LISTS];
    create(lists, LISTS);
    for (int i = 0; i < LISTS; i++)
        for (int frame = 0; frame < FRAMES; frame++)
            insert(lists[i], frame, "shift", SIZES[i]);
    rc_snapshot_lists_share(lists, LISTS);
    assert_string_equal(pictured(lists[0]), " 0 1 2");
    assert_string_equal(pictured(lists[1]), " 0 1 2 3 4 5");
    assert_string_equal(pictured(lists[2]), " 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_earliest_frames_stay_in_any_order),
        cmocka_unit_test(one_of_each_kind_comes_first_in_any_order),
        cmocka_unit_test(each_case_gets_a_frame_and_then_equal_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
