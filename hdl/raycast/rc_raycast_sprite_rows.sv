`default_nettype none

// For one line, finds the row of each sprite's picture, and fetches that row's mask: a bit for each texel that is not a
// hole. It takes a sprite a clock, and is done SPRITES + SPRITE_ROWS_LATENCY clocks after start_i.
// C twin: rc_sprite_row().
module rc_raycast_sprite_rows #(
  parameter integer SPRITES = 16,
  parameter integer SLOT_BITS = 4,
  parameter integer STORES = 2,
  parameter integer MASK_BITS = 32,
  parameter integer MASK_ROWS = 32,
  parameter integer ROW_BITS = 8,
  parameter integer V_BITS = 5,
  parameter MASK_FILE = ""
) (
  input  wire                          clk_i,
  input  wire                          rst_i,
  // From rc_raycast_projection, and where its picture lies.
  input  wire                          write_i,
  input  wire                          cast_bank_i,
  input  wire  [SLOT_BITS-1:0]         slot_i,
  input  wire  [31:0]                  step_i,
  input  wire  [32:0]                  eye_v_i,
  input  wire  [16:0]                  ceiling_v_i, floor_v_i,
  input  wire  [8:0]                   weight_i,
  input  wire  [ROW_BITS-1:0]          first_row_i,
  input  wire  [V_BITS:0]              height_i,
  // The line.
  input  wire                          start_i,
  input  wire                          shown_bank_i,
  input  wire  [23:0]                  row_i,     // Q16.8, signed: pixels below the horizon
  // By slot. They start to change SPRITE_ROWS_LATENCY clocks after start_i.
  output logic [SPRITES*MASK_BITS-1:0] masks_o,
  output logic [SPRITES*ROW_BITS-1:0]  rows_o,
  output logic [SPRITES*9-1:0]         weights_o
);
  localparam integer STAGES = rc_raycast_pkg::SPRITE_ROWS_LATENCY;
  localparam integer ADDRESS_BITS = SLOT_BITS + STORES - 1, MASK_ADDRESS_BITS = MASK_ROWS > 1 ? $clog2(MASK_ROWS) : 1;
  localparam integer PICTURE_BITS = 9 + ROW_BITS + V_BITS + 1;

  // The registers, a stage to a paragraph. Bit i of full_q says that stage i holds a sprite.
  logic [STAGES-1:0] full_q;
  logic [SLOT_BITS-1:0] slot_q;
  logic [23:0] row_q;

  logic [40:0] v_q;  // signed Q.16
  logic [16:0] ceiling_v_q, floor_v_q;
  logic [8:0] v_weight_q;
  logic [ROW_BITS-1:0] first_row_q;
  logic [V_BITS:0] height_q;

  logic row_shown_q;
  logic [8:0] row_weight_q;
  logic [ROW_BITS-1:0] texel_row_q;

  logic mask_shown_q;
  logic [8:0] mask_weight_q;
  logic [ROW_BITS-1:0] mask_row_q;
  wire [MASK_BITS-1:0] mask;

  wire [31:0] step;
  wire [32:0] eye_v;
  wire [33:0] limits;
  wire [PICTURE_BITS-1:0] picture;
  logic [32+33+34+PICTURE_BITS-1:0] slots[0:(1<<ADDRESS_BITS)-1];
  wire [ADDRESS_BITS-1:0] write_address = ADDRESS_BITS'({cast_bank_i, slot_i});
  wire [ADDRESS_BITS-1:0] read_address = ADDRESS_BITS'({shown_bank_i, slot_q});
  assign {step, eye_v, limits, picture} = slots[read_address];
  always_ff @(posedge clk_i)
    if (write_i) slots[write_address] <= {step_i, eye_v_i, ceiling_v_i, floor_v_i, weight_i, first_row_i, height_i};

  rc_rom #(.FILE(MASK_FILE), .WORDS(MASK_ROWS), .BITS(MASK_BITS), .ADDRESS_BITS(MASK_ADDRESS_BITS)) masks (
    .clk_i, .read_i(full_q[2]), .address_i(texel_row_q[MASK_ADDRESS_BITS-1:0]), .word_o(mask));

  wire signed [56:0] reach = $signed(row_q) * $signed({1'b0, step});  // Q.32
  wire unused = ^reach[15:0];
  wire active = start_i || full_q != 0 || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      full_q <= rst_i ? '0 : {full_q[STAGES-2:0], start_i || (full_q[0] && 32'(slot_q) != SPRITES - 1)};
      slot_q <= start_i ? '0 : slot_q + 1'b1;
      if (start_i) row_q <= row_i;

      v_q <= {{8{eye_v[32]}}, eye_v} + reach[56:16];
      {ceiling_v_q, floor_v_q, v_weight_q, first_row_q, height_q} <= {limits, picture};

      row_shown_q <= v_q >= 41'(ceiling_v_q) && v_q < 41'(floor_v_q);
      row_weight_q <= v_weight_q;
      texel_row_q <= first_row_q + ROW_BITS'(((V_BITS + 17)'(v_q[15:0]) * (V_BITS + 17)'(height_q)) >> 16);

      {mask_shown_q, mask_weight_q, mask_row_q} <= {row_shown_q, row_weight_q, texel_row_q};

      if (full_q[STAGES-1]) begin
        masks_o <= (SPRITES * MASK_BITS)'({mask & {MASK_BITS{mask_shown_q}}, masks_o} >> MASK_BITS);
        rows_o <= (SPRITES * ROW_BITS)'({mask_row_q, rows_o} >> ROW_BITS);
        weights_o <= (SPRITES * 9)'({mask_weight_q, weights_o} >> 9);
      end
    end
endmodule

`default_nettype wire
