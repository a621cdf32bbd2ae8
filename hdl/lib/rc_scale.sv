// a * b / 2^shift, unsigned: rounds half up, then saturates. Latency 2. C twin: rc_scale().
module rc_scale #(
  parameter integer CLIENTS = 1
) (
  input  wire                clk_i,
  input  wire                rst_i,
  input  wire  [CLIENTS-1:0] start_i,   // one client at a time
  input  wire  [31:0]        a_i,
  input  wire  [31:0]        b_i,
  input  wire  [5:0]         shift_i,   // 1 to 63
  output logic [CLIENTS-1:0] done_o,    // the bit of the client that asked
  output logic [31:0]        result_o   // stays until the next result
);
  logic [CLIENTS-1:0] client_q;
  logic [63:0] product_q;
  logic [5:0] shift_q;

  // `halves` is the quotient with one fraction bit.
  function automatic [31:0] rounded(input [64:0] halves);
    rounded = halves[64:33] != 0 || &halves[32:1] ? 32'hffff_ffff : halves[32:1] + 32'(halves[0]);
  endfunction

  wire active = start_i != 0 || client_q != 0 || done_o != 0 || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      {done_o, client_q} <= rst_i ? 0 : {client_q, start_i};
      if (start_i != 0) begin
        product_q <= 64'(a_i) * 64'(b_i);
        shift_q <= shift_i;
      end
      if (client_q != 0) result_o <= rounded({product_q, 1'b0} >> shift_q);
    end
endmodule
