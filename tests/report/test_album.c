/* Which frames get their pictures into a report. */
#include "core/json/json.h"
#include "core/report/album.h"
#include "tests/support/support.h"

#include <string.h>

enum { MIB = 1 << 20, FRAMES = 12, ALBUMS = 3 };

static void insert(rc_album *album, int frame, size_t size)
{
    static char text[RC_PICTURE_BUDGET + 2];
    memset(text, '1', size);
    text[size] = '\0';
    MUST(rc_album_insert(album, text_of("frame_%d.png", frame), text, &err));
}

static void create(rc_album **albums, int count)
{
    rc_shelf *shelf;
    MUST(rc_shelf_create(&arena, &shelf, &err));
    for (int i = 0; i < count; i++)
        MUST(rc_album_create(shelf, &albums[i], &err));
}

/* The numbers of the frames that have pictures. */
static const char *pictured(rc_album *album)
{
    cJSON *root;
    MUST(rc_json_create(&arena, &root, &err));
    cJSON *frames = cJSON_AddArrayToObject(root, "frames");
    for (int i = 0; i < FRAMES; i++) {
        cJSON *frame = rc_json_add_object(frames);
        cJSON_AddStringToObject(frame, "name", text_of("frame_%d.png", i));
        cJSON_AddObjectToObject(frame, "cause");
    }
    MUST(rc_album_attach(album, frames, &err));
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
        rc_album *album;
        create(&album, 1);
        for (int step = 1; step <= FRAMES; step++) {
            const int frame = step * STRIDES[i] % FRAMES;
            insert(album, frame, frame == 1 ? RC_PICTURE_BUDGET + 1 : frame < 5 ? 5 * MIB / 2 : 10);
        }
        rc_albums_share(&album, 1);
        assert_string_equal(pictured(album), " 0 2 3");
    }
}

static void each_case_gets_a_frame_and_then_equal_bytes(void **state)
{
    (void)state;
    static const size_t SIZES[ALBUMS] = {MIB / 2, MIB / 4, 5 * (size_t)MIB};
    rc_album *albums[ALBUMS];
    create(albums, ALBUMS);
    for (int i = 0; i < ALBUMS; i++)
        for (int frame = 0; frame < FRAMES; frame++)
            insert(albums[i], frame, SIZES[i]);
    rc_albums_share(albums, ALBUMS);
    assert_string_equal(pictured(albums[0]), " 0 1 2");
    assert_string_equal(pictured(albums[1]), " 0 1 2 3 4 5");
    assert_string_equal(pictured(albums[2]), " 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_earliest_frames_stay_in_any_order),
        cmocka_unit_test(each_case_gets_a_frame_and_then_equal_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
