-- A stream of 8x6 pixels that count up from the sum of what the generics and two libraries give.
package settings is
  constant BASE : natural := 1;
end;

library ieee, other;
use ieee.std_logic_1164.all;

entity ramp is
  generic (STEP : natural; DOUBLE : boolean := false; NAME : string := "");
  port (clk, rst : in std_logic; valid : out std_logic := '1'; level : buffer natural range 0 to 255);
end;

architecture rtl of ramp is
begin
  process (clk) begin
    if rising_edge(clk) then
      if rst = '1' then
        level <= work.settings.BASE + other.settings.BASE + NAME'length;
      else
        level <= (level + STEP + STEP * boolean'pos(DOUBLE)) mod 256;
      end if;
    end if;
  end process;
end;
