library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity counter is
  generic (LAST : natural);
  port (clk, rst, step : in std_logic; count : out unsigned(7 downto 0); wraps : out std_logic);
end entity;

architecture rtl of counter is
  signal value : unsigned(7 downto 0);
begin
  process (clk) begin
    if rising_edge(clk) then
      if rst = '1' or (step = '1' and std_logic_vector(value) = std_logic_vector(to_unsigned(LAST, 8))) then
        value <= (others => '0');
      elsif step = '1' then
        value <= value + 1;
      end if;
    end if;
  end process;
  count <= value;
  wraps <= step when std_logic_vector(value) = std_logic_vector(to_unsigned(LAST, 8)) else '0';
end architecture;
