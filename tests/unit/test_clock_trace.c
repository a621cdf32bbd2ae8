/* Each simulator's netlist shows the same clocks. */
#include "core/capture/simulator/build.h"
#include "tests/support/support.h"

static const char *joined(rc_strings names)
{
    rc_text all = {""};
    for (size_t i = 0; i < names.count; i++)
        rc_text_append(&all, "%s%s", i ? " " : "", names.items[i]);
    return text_of("%s", all.text);
}

static void clocks_are_traced_under_both_simulators(void **state)
{
    write_text("bench.json", text_of("{\"top\": \"clocked\", \"sources\": [\"%s/tests/sim/clocked.sv\"], "
                                     "\"stubs\": [\"PLL\", \"clocked_described\"],"
                                     "\"video\": {\"red\": \"r\", \"green\": \"r\", \"blue\": \"r\", "
                                     "\"enable\": \"data\", \"size\": [1, 1]}}",
                                     getenv("ROOT")));
    rc_bench bench;
    MUST(rc_bench_load(&arena, "bench.json", &bench, &err));
    for (rc_simulator simulator = RC_ICARUS; simulator <= RC_VERILATOR; simulator++) {
        rc_build build;
        MUST(rc_build_read_design(&arena, &bench, simulator, &(rc_progress){0}, &build, &err));
        assert_string_equal(joined(build.clock_inputs), "bits by_assign by_port direct inverted");
        assert_string_equal(joined(build.undriven_clocks), "described high low plain wrapped");
        assert_int_equal(rc_nets_ports(&build.harness.nets).count, 11);
    }
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(clocks_are_traced_under_both_simulators)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
