-- A ramp in VHDL-2008, written in ways that GHDL or a harness could get wrong without a word.
package modes is
  type mode_kind is (plain, bright);
end package;

use work.modes.all;
package settings is
  type controls is record
    mode : mode_kind;
  end record;
end package;

entity bias is
  port (value : out natural);
end entity;

architecture first of bias is begin value <= 10; end;
architecture second of bias is begin value <= 20; end;

library ieee, ieee_proposed;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use ieee_proposed.fixed_pkg.all;
use std.textio.all;
use work.settings.all;

entity styles is
  generic (BASE : unsigned(7 downto 0) := x"00"; TROUBLE : natural := 0);
  port (clk : in std_logic; enable : in std_logic := '1'; spare : in std_logic := 'X'; set : in controls;
        valid : out std_logic := '1'; gray : out unsigned(7 downto 0));
end entity;

architecture rtl of styles is
  component bias port (value : out natural); end component;
  signal count : unsigned(2 downto 0) := "000";
  signal offset, step : natural;
  signal ring : std_logic := '0';
begin
  source : bias port map (offset);
  count <= count + 1 when rising_edge(clk);
  gray <= BASE + offset + step + to_integer(to_ufixed(0, 3, 0));

  process (all) begin
    decode : case? std_logic_vector(count) is -- a comment
      when "-00" => step <= 0;
      when "1-1" | "001" => step <= 1 when count < 4 else 9;
      when "-10" =>
        case? count(2 downto 1) is
          when "1-" =>
          when others => step <= 2;
        end case?;
      when others =>
        case set.mode is
          when work.modes.plain => step <= 3;
          when others => step <= 7;
        end case;
    end case? decode;
  end process;

  ring <= not ring when TROUBLE = 2 and count = 1;
  process begin
    wait until count = 1 and TROUBLE = 1;
    write(output, "at:@");
    report "Größe" severity error;
  end process;
end architecture;

configuration with_first of styles is
  for rtl
    for source : bias use entity work.bias(first); end for;
  end for;
end configuration;
