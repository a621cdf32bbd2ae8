`default_nettype none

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
  // The shift, one-hot. Two choices among eight are four LUTs deep, where a binary shifter is six: this is the
  // raycast core's longest path.
  logic [7:0] bytes_q, bits_q;

  function automatic [31:0] scaled(input [63:0] product, input [7:0] bytes, input [7:0] bits);
    logic [64:0] coarse;  // both have one fraction bit
    logic [39:0] fine;
    coarse = {product, 1'b0};
    (* parallel_case *) case (1'b1)
      bytes[0]: ;
      bytes[1]: coarse = coarse >> 8;
      bytes[2]: coarse = coarse >> 16;
      bytes[3]: coarse = coarse >> 24;
      bytes[4]: coarse = coarse >> 32;
      bytes[5]: coarse = coarse >> 40;
      bytes[6]: coarse = coarse >> 48;
      bytes[7]: coarse = coarse >> 56;
      default: coarse = 'x;
    endcase
    fine = coarse[39:0];
    (* parallel_case *) case (1'b1)
      bits[0]: ;
      bits[1]: fine = fine >> 1;
      bits[2]: fine = fine >> 2;
      bits[3]: fine = fine >> 3;
      bits[4]: fine = fine >> 4;
      bits[5]: fine = fine >> 5;
      bits[6]: fine = fine >> 6;
      bits[7]: fine = fine >> 7;
      default: fine = 'x;
    endcase
    scaled = coarse[64:40] != 0 || fine[39:33] != 0 || &fine[32:1] ? 32'hffff_ffff : fine[32:1] + 32'(fine[0]);
  endfunction

  wire active = start_i != 0 || client_q != 0 || done_o != 0 || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      client_q <= rst_i ? '0 : start_i;
      done_o <= rst_i ? '0 : client_q;
      if (start_i != 0) begin
        product_q <= 64'(a_i) * 64'(b_i);
        bytes_q <= 8'd1 << shift_i[5:3];
        bits_q <= 8'd1 << shift_i[2:0];
      end
      if (client_q != 0) result_o <= scaled(product_q, bytes_q, bits_q);
    end

`ifndef SYNTHESIS
  wire collides = (start_i & start_i - 1'b1) != 0 && !rst_i;
  always @(posedge clk_i) if (collides) assert (!collides) else $error("%m: two clients start together");
`endif
endmodule

`default_nettype wire
