-- A user's own testbench, which only drives the design.
library ieee;
use ieee.std_logic_1164.all;

entity pattern_tb is
end entity;

architecture sim of pattern_tb is
  signal clk, rst : std_logic := '1';
begin
  clk <= not clk after 5 ns;
  rst <= '0' after 32 ns;
  dut : entity work.pattern generic map (WIDTH => 56) port map (clk, rst);
end architecture;
