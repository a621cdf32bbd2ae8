# shellcheck shell=bash
# rendercli init for designs other than a VGA top: what it recognises, and how sure it says that it is.

# start [ARGUMENT...]: writes a new t/bench.json for top.v, which is the standard input.
start() {
    rm -rf t
    cat >top.v
    expect 0 rendercli init t --top top --simulator icarus top.v "$@"
    cp stdout notes
}

# holds FILTER: jq finds it true of the bench.
holds() {
    jq -e "$1" t/bench.json >/dev/null || fail "not $1: $(cat t/bench.json notes)"
}

# under HEADING WORD: a note below that heading has the word.
under() {
    sed -n "/^$1/,/^[^-]/p" notes | grep -q "^-.*$2" || fail "no $2 under $1: $(cat notes)"
}

amend() {
    jq "$1" t/bench.json >t/new.json
    mv t/new.json t/bench.json
}

gives_what_was_fed() {
    expect 0 rendercli t/input/scene.json -o fed/
    expect 0 rendercli sim t/bench.json --golden fed/
}

# draws WIDTH HEIGHT: in the bench's picture, each pixel's red is its column and its green is its row.
draws() {
    local x y pixel
    expect 0 rendercli sim t/bench.json -o -
    {
        printf 'P6\n%d %d\n255\n' "$1" "$2"
        for ((y = 0; y < $2; y++)); do
            for ((x = 0; x < $1; x++)); do
                printf -v pixel '\\x%02x' "$x" "$y" 0
                printf %b "$pixel"
            done
        done
    } | cmp - stdout || fail "another picture: $(cat t/bench.json)"
}

# raster CLOCK RESET [ENABLE]: the registers x and y, and de and vs, for a picture of 8x6.
raster() {
    echo "reg [7:0] x, y; assign de = x < 8 && y < 6, vs = y == 8;
          always @(posedge $1) if ($2) {x, y} <= 0;
            else if (${3:-1}) begin x <= x == 13 ? 0 : x + 1; if (x == 13) y <= y == 10 ? 0 : y + 1; end"
}

test_init_connects_an_axi_stream() {
    start <<'END'
module top (input aclk, aresetn, input [23:0] s_axis_tdata, input [2:0] s_axis_tkeep,
  input s_axis_tvalid, s_axis_tlast, input [1:0] s_axis_tuser, output s_axis_tready,
  output [23:0] m_axis_tdata, output m_axis_tvalid, m_axis_tlast, m_axis_tuser, input m_axis_tready);
  assign m_axis_tdata = &s_axis_tkeep ? s_axis_tdata : 0, s_axis_tready = m_axis_tready;
  assign {m_axis_tvalid, m_axis_tlast, m_axis_tuser} = {s_axis_tvalid, s_axis_tlast, s_axis_tuser[0]};
endmodule
END
    holds '.stream.ready == "m_axis_tready" and .feeds[0].first == "s_axis_tuser[0]" and .reset.active == 0'
    holds '(.stream.comment | contains("m_axis_tdata")) and (.feeds[0].comment | contains("s_axis_tdata"))'
    under Guessed "order of colours"
    under Found input/scene.json
    gives_what_was_fed
}

PLAIN_STREAM='input clk_i, rst_ni, valid_i, ready_i, input [7:0] r_i, g_i, b_i, output valid_o, ready_o,
              output [7:0] r_o, g_o, b_o'
PLAIN_BODY='assign {valid_o, ready_o, r_o, g_o, b_o} = {valid_i, ready_i, r_i, g_i, b_i};'

test_init_takes_a_size_only_from_a_pair_of_parameters() {
    start -P IMG_HEIGHT="8'h0a" <<<"module top #(parameter DATA_WIDTH = 8, KERNEL_W = 3, KERNEL_H = 3, IMG_WIDTH = 24,
        IMG_HEIGHT = 480) ($PLAIN_STREAM); $PLAIN_BODY endmodule"
    holds '.parameters == {IMG_HEIGHT: 10} and .stream.size == [24, 10] and .feeds[0].ready == "ready_o"'
    gives_what_was_fed

    start <<<"module top #(parameter WIDTH = 8) ($PLAIN_STREAM); $PLAIN_BODY endmodule"
    holds '.stream.size == "?"'
    under "Could not tell" size
    expect 2 rendercli sim t/bench.json
}

test_init_reads_parameters() {
    local bad
    start -P A=-3 --parameter B=2.5 -P C=0x10 -P D=font.hex -P 'E="12"' -P A=1_000 \
        <<<'module top #(parameter A = 0, B = 0.0, C = 0, D = "", E = "") (input clk); endmodule'
    holds '.parameters == {A: 1000, B: 2.5, C: 16, D: "font.hex", E: "12"}'
    for bad in A A= 1A=2 "A=8'hxz" A=99999999999999999999; do
        expect 2 rendercli init u --top top top.v -P "$bad"
        said "--parameter $bad"
    done
    expect 3 rendercli init u --top top top.v -P MISSING=1 --simulator icarus
    said MISSING
    expect 2 rendercli init u -P A=1
    [[ ! -e u ]] || fail "a refusal wrote something"
}

test_init_feeds_a_camera_and_measures_what_comes() {
    mkdir -p kept/input
    echo mine >kept/input/scene.json
    start <<'END'
module top (input pclk, rst, in_href, in_vsync, input [7:0] in_raw, output out_href, output [7:0] out_r, out_g, out_b);
  reg [7:0] x;
  always @(posedge pclk) x <= in_href ? x + 1 : 0;
  assign out_href = in_href && x >= 2, {out_r, out_g, out_b} = {3{in_raw}};
endmodule
END
    holds '.feeds[0] | .vsync == "in_vsync" and .blanking and .bayer and (.comment | contains("Bayer"))'
    holds '.stream.size == [94, 64]'
    expect 0 rendercli sim t/bench.json
    expect 0 rendercli init kept --top top top.v --simulator icarus
    equal "mine input2/scene.json" "$(cat kept/input/scene.json) $(jq -r '.feeds[0].pictures' kept/bench.json)"
}

test_init_finds_that_a_filter_keeps_a_line_back() {
    start <<'END'
module top #(parameter WIDTH = 16, HEIGHT = 8) (input clk, rst, in_valid, in_sof, in_eol, input [23:0] in_rgb,
  output out_valid, out_sof, out_eol, output [23:0] out_rgb);
  reg [26*WIDTH-1:0] line;
  always @(posedge clk) if (rst) line <= 0; else if (in_valid) line <= {line, in_sof, in_eol, in_rgb};
  assign out_valid = in_valid, {out_sof, out_eol, out_rgb} = line[26*WIDTH-1-:26];
endmodule
END
    holds '.feeds[0].repeat and .stream.skip == 16 and .stream.size == [16, 8]'
    gives_what_was_fed
}

test_init_asks_which_of_two_outputs_has_the_pixels() {
    start <<<'module top (input clk, a_valid, b_valid, input [7:0] b_gray, a_gray, output valid,
        output [7:0] gx, gy); endmodule'
    holds '.stream.gray == "?" and [.feeds[] | .valid, .gray] == ["a_valid", "a_gray", "b_valid", "b_gray"]'
    under "Could not tell" "gx or gy"
}

FILLER='reg [7:0] column, row; reg on;
  always @(posedge clk) if (rst) {on, column, row} <= 0; else if (start) on <= 1;
    else if (on) begin
      column <= column == 7 ? 0 : column + 1;
      if (column == 7) {on, row} <= {row != 5, row + 8'"'"'d1};
    end'

test_init_starts_a_drawing_engine() {
    start <<<"module top (input clk, rst, start, oe, output [7:0] x, y, red, green, blue, output drawing, done);
        $FILLER assign {x, y, red, green, drawing} = {column, row, column, row, on & oe}, blue = 0, done = row == 6;
        endmodule"
    holds '.framebuffer | .size == [8, 6] and (.comment | contains("8x6"))'
    draws 8 6
    ! grep "Could not tell" notes || fail "a doubt is left"
    start <<<"$(sed 's/done = row == 6/done = 0/' top.v)"
    under "Could not tell" "done"

    start <<<"module top (input clk, rst, start, output [5:0] fb_addr, output [1:0] fb_cidx, output fb_we, busy);
        $FILLER assign fb_addr = 8 * row + column, {fb_cidx, fb_we, busy} = {column[1:0], on, on}; endmodule"
    holds '.framebuffer | .address == "fb_addr" and .done == "~busy" and .size == "?" and .palette == "?"'
    under "Could not tell" "48 pixels"
    amend '.framebuffer += {size: [8, 6], palette: ["#000000", "#ff0000", "#00ff00", "#0000ff"]}'
    expect 0 rendercli sim t/bench.json
}

# display FIRST_COLUMN CS_N: opens a window up to (3, 1), and fills it.
display() {
    echo "module top (input clk, rst, output lcd_clk, lcd_mosi, lcd_dc, lcd_cs_n, lcd_rst_n);
      localparam [98:0] WORDS = {9'h02a, 9'h100, 9'h10$1, 9'h100, 9'h103, 9'h02b, 9'h100, 9'h100, 9'h100, 9'h101, 9'h02c};
      reg [11:0] tick;
      always @(posedge clk) tick <= rst ? 0 : tick + !(&tick);
      wire [8:0] word = tick[11:4] < 11 ? WORDS >> 9 * (10 - tick[11:4]) : 9'h1fc;
      assign {lcd_clk, lcd_mosi, lcd_dc, lcd_cs_n} = {tick[0], word[7 - tick[3:1]], word[8], $2};
    endmodule"
}

test_init_reads_the_window_of_an_lcd() {
    start <<<"$(display 0 rst)"
    holds '.lcd | .select == "~lcd_cs_n" and .size == [4, 2] and (.comment | contains("4x2"))'
    expect 0 rendercli sim t/bench.json

    start <<<"$(display 1 "1'b1")"
    holds '.lcd | .select == null and .size == "?" and (.comment | contains("lcd_cs_n"))'
    under "Could not tell" 4x2
}

test_init_finds_a_pixel_enable_and_gray() {
    start <<<"module top (input clk, reset, output ce_pix, de, vs, output [7:0] r, g, b);
        reg [2:0] phase = 0; always @(posedge clk) phase <= (phase + 1) % 5;
        $(raster clk reset ce_pix) assign ce_pix = phase == 1 || phase == 4, {r, g, b} = {x, y, 8'd0}; endmodule"
    draws 8 6

    start <<<"module top (input clk, reset, ce_pix, output de, vs, output [7:0] video);
        $(raster clk reset ce_pix) assign video = x; endmodule"
    holds '.inputs.ce_pix == 1 and .video.gray == "video" and .video.size == [8, 6]'
    under Guessed ce_pix
}

test_init_drives_every_clock_and_reset() {
    start <<<"module top (input clk_100m, clk_pix, clk_pix_x5, clk_audio, ps2_clk, rst_pix, sys_rst_n,
        output de, vs, output [7:0] r, g, b);
        reg known, key; always @(posedge clk_100m) if (!sys_rst_n) known <= 1; always @(negedge ps2_clk) key <= 1;
        reg heard; always @(posedge clk_audio) if (rst_pix) heard <= 1;
        $(raster clk_pix rst_pix) assign {r, g, b} = known & heard ? {x, y, 8'd0} : 0; endmodule"
    holds '.clock == "clk_pix" and .clocks == {clk_100m: 100, clk_pix: 25, clk_pix_x5: 125, clk_audio: 0.048}'
    holds '[.reset[] | .port, .active] == ["sys_rst_n", 0, "rst_pix", 1]'
    holds '.comment | contains("clk_audio") and contains("ps2_clk")'
    draws 8 6
}

test_init_stubs_a_board_and_looks_inside() {
    start <<<"module clocks (input slow, output fast, ready); PLL pll (.CLKI(slow), .CLKOP(fast), .LOCK(ready)); endmodule
        module picture (input clk, rst, output de, vs, output [7:0] r, g, b);
          $(raster clk rst) assign {r, g, b} = {x, y, 8'd0};
        endmodule
        module top (input clk_12m, output [3:0] pins);
          wire fast, ok; wire [25:0] bus;
          clocks clocks (clk_12m, fast, ok);
          reg [3:0] age = 0; always @(posedge fast) age <= {age, ok};
          picture picture (fast, !age[3], bus[25], bus[24], bus[23:16], bus[15:8], bus[7:0]);
          SERDES serdes (.D(bus), .Q(pins));
        endmodule"
    holds '(.stubs | sort) == ["PLL", "SERDES"] and .clocks == {clk_12m: 12, fast: 25} and .video.red == "picture.r"'
    holds '.inputs == {"clocks.ready": 1} and (.comment | contains("SERDES"))'
    draws 8 6
}

test_init_lets_a_lock_reset_the_design() {
    start --stub pll <<<"module pll (input clk_in, output clk_pix, locked); SECRET secret (clk_in); endmodule
        module top (input clk, output de, vs, output [7:0] r, g, b);
          wire clk_pix, ok; pll pll (.clk_in(clk), .clk_pix(clk_pix), .locked(ok));
          $(raster clk_pix '!ok') assign {r, g, b} = {x, y, 8'd0};
        endmodule"
    holds '.stubs == ["pll"] and .reset == {port: "ok", active: 0} and .inputs == null'
    draws 8 6
    sed -i 's/top (input clk,/& button_rst,/' top.v
    start --stub pll <<<"$(cat top.v)"
    holds '[.reset[].port] == ["button_rst", "ok"]'
    draws 8 6
    expect 2 rendercli init u --top top top.v --stub 'a;b'
}

test_init_finds_tmds_before_a_serializer() {
    sed 's/^module tmds /module dvi /' "$ROOT/tests/sim/benches/tmds.v" >dvi.v
    start dvi.v <<<'module top (input clk, rst, output [2:0] tmds_p);
        wire [9:0] tmds_red, tmds_green, tmds_blue;
        dvi dvi (clk, rst, tmds_blue, tmds_green, tmds_red);
        SERDES serdes (.D({tmds_red, tmds_green, tmds_blue}), .Q(tmds_p)); endmodule'
    holds '.video | .tmds == ["tmds_blue", "tmds_green", "tmds_red"] and .size == [56, 44]'
    expect 0 rendercli sim t/bench.json
}

test_init_leaves_other_buses_of_a_vga_design_alone() {
    start <<<"module top (input clk, rst, rx_valid, input [7:0] rx_data, output de, vs, mem_we, tx_valid,
        output [7:0] r, g, b, mem_addr, tx_data); $(raster clk rst) assign {r, g, b} = {x, y, 8'd0}; endmodule"
    holds '.feeds == null and .inputs == {rx_valid: 0, rx_data: 0}'
    draws 8 6
}

test_a_doubt_of_init_fails_a_strict_run() {
    start --strict <<<"module top (input clk, rst, output de, vs, output [7:0] r, g, b);
        $(raster clk rst) assign {r, g, b} = 0; endmodule"
    holds '[.. | .comment?] | all(. == null)'
    sed -i 's/\[7:0\] r, g, b/[23:0] rgb/; s/{r, g, b}/rgb/' top.v
    expect 1 rendercli init u --top top top.v --simulator icarus --strict
    jq -e '.video.comment | contains("rgb")' u/bench.json
}
