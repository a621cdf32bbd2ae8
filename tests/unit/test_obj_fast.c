/* Compares the fast path for OBJ lines with the full reader. A tab before a line keeps it off the fast path.
 */
#include "core/scene/model/obj.h"
#include "core/scene/model/obj_fast.h"
#include "core/scene/model/obj_prescan.h"
#include "tests/support/support.h"

#include <stdio.h>

static char text[1 << 16];
static size_t length;
static unsigned seed;

static int below(int limit)
{
    return rand_r(&seed) % limit;
}

#define ADD(...) (length += (size_t)snprintf(text + length, sizeof text - length, __VA_ARGS__))

static void add_digits(int count)
{
    for (int i = 0; i < count; i++)
        ADD("%d", below(10));
}

static void add_reals(const char *keyword, int count)
{
    ADD("%s%s", keyword, below(10) ? "" : " ");
    for (int i = 0; i < count; i++) {
        ADD(" %s", below(2) ? "-" : below(20) ? "" : "+");
        add_digits(below(2) ? 1 : 1 + below(10));
        if (below(10)) {
            ADD(".");
            add_digits(below(30) ? below(11) : 60);
        }
        if (!below(10))
            ADD("e%d", below(60) - 30);
    }
}

static void add_face(int known)
{
    static const char *const BETWEEN[][2] = {{NULL, NULL}, {"/", NULL}, {"//", NULL}, {"/", "/"}};
    const char *const *between = BETWEEN[below(4)];
    ADD("f");
    for (int corners = 3 + below(3); corners > 0; corners--) {
        ADD(" %s%0*d", below(5) ? "" : "-", below(4) ? 1 : below(11), 1 + below(known));
        for (int i = 0; i < 2 && between[i]; i++)
            ADD("%s%d", between[i], 1 + below(known));
    }
}

/* Each line starts with a tab, which read_as() may drop. */
static void make_model(int groups)
{
    const char *const endings[] = {"\n", "\r\n", " \n", " \r\n", " # note\n"}, *ending = endings[below(5)];
    length = 0;
    for (int known = 1; known <= groups; known++) {
        ADD("\t"), add_reals("v", below(20) ? 3 : 6), ADD("%s", ending);
        ADD("\t"), add_reals("vn", 3), ADD("%s", ending);
        ADD("\t"), add_reals("vt", 1 + below(3)), ADD("%s", ending);
        ADD("\t"), add_face(known), ADD("%s", ending);
        if (!below(10))
            ADD("\tusemtl m%d\n", below(3));
    }
}

static rc_status read_as(bool indented, rc_mesh *mesh, rc_error *error)
{
    remove("model.obj"); /* Overwriting makes some file systems wait for the disk. */
    FILE *file = fopen("model.obj", "w");
    assert_non_null(file);
    for (size_t i = 0; i < length; i++)
        if (indented || text[i] != '\t')
            fputc(text[i], file);
    assert_int_equal(fclose(file), 0);
    rc_loader loader = {.arena = &arena};
    assert_int_equal(rc_input_files_create(&arena, &loader.files, &(rc_error){""}), RC_OK);
    return rc_obj_read(&loader, &arena, "model.obj", RC_NO_MTL, mesh, error);
}

#define ASSERT_SAME(a, b)                    \
    (assert_int_equal((a).count, (b).count), \
     assert_memory_equal((a).items, (b).items, (a).count * sizeof *(a).items))

static bool both_accept(void)
{
    rc_mesh fast, full;
    rc_error fast_error, full_error;
    const rc_status status = read_as(true, &full, &full_error);
    assert_int_equal(read_as(false, &fast, &fast_error), status);
    if (status != RC_OK) {
        /* All but the column, which the tab moves. */
        const size_t before = strcspn(full_error.message, ",");
        assert_memory_equal(fast_error.message, full_error.message, before + 1);
        assert_string_equal(strchr(fast_error.message + before, ':'),
                            strchr(full_error.message + before, ':'));
        return false;
    }
    ASSERT_SAME(fast.positions, full.positions);
    ASSERT_SAME(fast.normals, full.normals);
    ASSERT_SAME(fast.uvs, full.uvs);
    ASSERT_SAME(fast.triangles, full.triangles);
    return true;
}

static void both_read_the_same_bits(void **state)
{
    for (int i = 0; i < 100; i++, release()) {
        make_model(1 + i);
        assert_true(both_accept());
    }
}

static void both_refuse_the_same_damage(void **state)
{
    static const char DAMAGE[] = "0199-+./ #eEx:,\xb0";
    int refused = 0;
    for (int i = 0; i < 2000; i++, release()) {
        make_model(8);
        char *damaged = &text[below((int)length / 2)];
        if (*damaged >= ' ')
            *damaged = DAMAGE[below(sizeof DAMAGE - 1)];
        refused += !both_accept();
    }
    assert_in_range(refused, 400, 1600);
}

static void common_lines_take_the_fast_path(void **state)
{
    const char *lines = "\nv 1.5 -2 3e-2\r\nv  10.25 0.0 1.0 \nvt 0.5 0.5 0.0\nvn 0.0 0.0 1.0\n"
                        "f 1 2 1\nf 1/1/1 2//1 -1/1 2";
    const char *padded = text_of("%s\n%300s", lines, ""), *end = padded + strlen(padded);
    rc_mesh mesh = {0};
    MUST(rc_obj_reserve(&arena, "model.obj", padded, end, &mesh, &err));
    assert_ptr_equal(rc_obj_read_fast(padded, end, 0, &mesh), padded + strlen(lines));
    assert_int_equal(mesh.triangles.count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_read_the_same_bits),
        cmocka_unit_test(both_refuse_the_same_damage),
        cmocka_unit_test(common_lines_take_the_fast_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
