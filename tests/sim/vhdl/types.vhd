library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package types is
  subtype level is unsigned(7 downto 0);
  type color is record
    red, green, blue : level;
  end record;
  type controls is record
    tint : natural range 0 to 99;
    dim : std_logic;
  end record;
  type fault_kind is (none, unreset, unfilled, undriven, two_drivers, weak, complains, fails, overflows, no_sync);
  constant EXTRA : natural := 0;
end package;
