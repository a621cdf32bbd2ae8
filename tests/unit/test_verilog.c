/* The tokenizer, the preprocessor and the outline of a design's text. */
#include "core/capture/verilog/outline.h"
#include "tests/support/support.h"

static const char *tokens_of(const char *text)
{
    rc_text all = {""};
    for (rc_token token; (token = rc_token_next(&text)).kind != RC_TOKEN_END;)
        rc_text_append(&all, "%.*s|", (int)token.length, token.text);
    return text_of("%s", all.text);
}

static rc_outline outline_of(const char *text, bool as_verilator)
{
    rc_bench bench = {.directory = ".", .defines = cJSON_Parse("{\"GIVEN\": \"from_bench\"}")};
    bench.sources = (rc_strings){(const char *[]){"design.v"}, 1};
    write_text("design.v", text);
    rc_outline outline;
    MUST(rc_outline_read(&arena, &bench, as_verilator, &outline, &err));
    cJSON_Delete((cJSON *)bench.defines);
    return outline;
}

static const char *missing_in(const char *text, const char *top, bool as_verilator)
{
    const rc_outline outline = outline_of(text, as_verilator);
    rc_strings missing;
    rc_text all = {""};
    MUST(rc_outline_missing_modules(&outline, top, &missing, &err));
    for (size_t i = 0; i < missing.count; i++)
        rc_text_append(&all, "%s|", missing.items[i]);
    return text_of("%s", all.text);
}

static void tokens_are_split_as_verilog_does(void **state)
{
    static const char *const CASES[][2] = {
        {"a$1/* b */c // d\ne", "a$1|c|e|"},
        {"\"a \\\" // b\" c", "\"a \\\" // b\"|c|"},
        {"(* a = \"*)\" *) b @(*) @(* ) c", "b|@|(|*|)|@|(|*|)|c|"},
        {"\\a//b[0] (c)", "\\a//b[0]|(|c|)|"},
        {"8'hff 1.5e3 $bits", "8|'hff|1.5e3|$bits|"},
        {"`define A b \\\r\n c // \"\n`A d``e", "`define A b \\\r\n c // \"|`A|d``e|"},
        {"a /* b", "a|"},
        {"\"a\nb (* c", "\"a|b|"},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        assert_string_equal(tokens_of(CASES[i][0]), CASES[i][1]);
}

static void only_instances_are_taken_for_instances(void **state)
{
    assert_string_equal(
        missing_in("module top import p::*; #(parameter A = 1) (interface i, input my_type t);\n"
                   "  function automatic my_type f(input a); return g(a); endfunction\n"
                   "  task run(); endtask\n"
                   "  always @ clk run();\n"
                   "  always @(posedge clk) begin : named run(); if (a) run(); else run(); end\n"
                   "  and gate (a, b, c);\n"
                   "  if (A) begin : block ONE a (); end else TWO #(.B(f(1))) b[1:0] (x), c (y);\n"
                   "  case (A) 1: THREE #5 d (); endcase\n"
                   "  \\FOUR e (); known f ();\n"
                   "endmodule\n"
                   "module known; FIVE g (); endmodule module unused; SIX h (); endmodule",
                   "top", false),
        "ONE|TWO|THREE|FOUR|FIVE|");
    assert_string_equal(
        missing_in("module a; B b (); endmodule module c; D d (); B b (); endmodule", NULL, false), "B|D|");
}

static void directives_are_followed(void **state)
{
    const char *design =
        "`timescale 1ns / 1ps\n`define NAME named\n`define WHOLE(x) whole x ();\n`define GONE\n`undef GONE\n"
        "module top;\n"
        "`ifdef VERILATOR fast a (); `elsif GIVEN `GIVEN a (); `else neither a (); `endif\n"
        "`ifdef GONE `ifndef X gone b (); `else gone b (); `endif `else kept b (); `endif\n"
        "`NAME c (); `WHOLE(d)\n"
        "`include \"body.vh\"\n`include \"absent.vh\"\n"
        "endmodule\n";
    write_text("body.vh", "included e ();");
    write_text("included.v", "module included; within f (); endmodule");
    assert_string_equal(missing_in(design, "top", false), "from_bench|kept|named|whole|included|");
    assert_string_equal(missing_in(design, "top", true), "fast|kept|named|whole|within|");
}

static void connections_are_found_by_port(void **state)
{
    const rc_outline outline =
        outline_of("module top; PLL pll (.a(clocks [0]), .b(), .c, .d({x, y}), .*); endmodule", false);
    assert_int_equal(outline.instances.count, 1);
    const rc_instance *pll = &outline.instances.items[0];
    assert_string_equal(pll->parent, "top");
    assert_string_equal(rc_instance_connection(pll, "a"), "clocks[0]");
    assert_string_equal(rc_instance_connection(pll, "c"), "c");
    assert_string_equal(rc_instance_connection(pll, "d"), "{x,y}");
    assert_null(rc_instance_connection(pll, "b"));
    assert_null(rc_instance_connection(pll, "e"));
}

static void text_that_uses_itself_ends(void **state)
{
    assert_string_equal(missing_in("`define A `A\n`A module top; B b (); endmodule\n", "top", false), "B|");
    assert_string_equal(missing_in("`include \"design.v\"\nmodule top; B b (); endmodule\n", "top", false),
                        "B|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_are_split_as_verilog_does),
        cmocka_unit_test(only_instances_are_taken_for_instances), cmocka_unit_test(directives_are_followed),
        cmocka_unit_test(connections_are_found_by_port), cmocka_unit_test(text_that_uses_itself_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
