// Passes a stream of BITS a beat through one register, with a fault for each value of `fault`, at the beat `at`.
module relay #(parameter BITS = 24) (
  input  logic            clk, rst,
  input  logic [     3:0] fault,
  input  logic [    15:0] at,
  input  logic [BITS-1:0] s_data,
  input  logic            s_valid, s_first, s_last,
  output logic            s_ready,
  output logic [BITS-1:0] m_data,
  output logic            m_valid, m_first, m_last,
  input  logic            m_ready
);
  int beat;
  logic full, first, last, again, waited;
  logic [BITS-1:0] data;
  wire here = beat == at + 1;  // that beat is in the register
  wire late_first = first && beat > 1;  // as if the first picture were a run-in
  wire repeats = fault == 2 && here && !again;

  wire stuck = fault == 7 && beat == at;
  assign s_ready = (m_ready && !repeats || !full) && !stuck;
  assign m_valid = fault == 8 && here ? 1'bx : full && !(fault == 1 && here) && !(fault == 3 && waited && !m_ready);
  assign m_data = data ^ BITS'(fault == 4 && waited);
  assign m_first = first || fault == 5 && here, m_last = last ^ (fault == 6 && here);

  always @(posedge clk) begin
    waited <= full && !m_ready;
    if (repeats && m_ready) again <= 1;
    if (s_ready || stuck && m_ready) full <= s_valid && !stuck;
    // Fault 9 spoils the beat that follows a gap, and keeps the protocol.
    if (s_ready && s_valid) {data, first, last, beat} <= {fault == 9 && !full && beat > 0 ? ~s_data : s_data, s_first, s_last, beat + 32'd1};
    if (rst) {full, again, waited, beat} <= 0;
  end
endmodule
