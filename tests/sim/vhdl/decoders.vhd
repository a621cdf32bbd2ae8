-- The designs of tests/compat/v1.1/designs.v, which must give the same pictures, each in another style of VHDL.

library ieee;
use ieee.std_logic_1164.all;

entity filter is
  port (clk, rst, in_valid, in_first, in_last, out_ready : in std_ulogic;
        data_in : in std_ulogic_vector(47 downto 0);
        data_out : out std_ulogic_vector(47 downto 0);
        in_ready, out_valid, out_first, out_last : out std_ulogic);
end entity;

architecture vhdl_2008 of filter is
begin
  in_ready <= out_ready or not out_valid;
  process (all) begin
    if rst then
      out_valid <= '0';
    elsif rising_edge(clk) and in_ready = '1' then
      data_out <= not data_in;
      (out_valid, out_first, out_last) <= std_ulogic_vector'(in_valid & in_first & in_last);
    end if;
  end process;
end architecture;

entity camera is
  port (clk, rst, href, hsync, vsync : bit; raw : bit_vector(11 downto 0);
        valid : out boolean; level : out bit_vector(0 to 11));
end;

architecture no_library of camera is
  signal was_vsync : bit;
begin
  process begin
    wait until clk = '1';
    was_vsync <= not rst and vsync;
  end process;
  valid <= (href or (vsync and not was_vsync)) = '1';
  level <= raw;
end;

library ieee;
use ieee.std_logic_1164.all;

entity painter is
  port (clk, rst, rst_n : in std_logic; ink : in integer range 0 to 3; write, done : out boolean;
        x, y : out natural range 0 to 7; address : out natural; index : out integer range 0 to 3);
end;

architecture integers of painter is
  signal step : integer range 0 to 7;
begin
  process (clk) begin
    if rising_edge(clk) then
      step <= 0 when rst = '1' or rst_n = '0' else (step + 1) mod 8;
      assert step /= 2 report "ignored by the bench";
    end if;
  end process;
  write <= step < 6;
  done <= step = 7;
  x <= (step + 1) mod 8;
  y <= step;
  address <= 9 * step + 1;
  index <= ink;
end;

LIBRARY IEEE;
USE IEEE.STD_LOGIC_1164.ALL;
USE IEEE.STD_LOGIC_ARITH.ALL;
USE IEEE.STD_LOGIC_UNSIGNED.ALL;

ENTITY PANEL IS
  PORT (CLK, RST : IN STD_LOGIC; SCK, DC, MOSI, CS_N : OUT STD_LOGIC; DONE : BUFFER STD_LOGIC);
END PANEL;

ARCHITECTURE SYNOPSYS OF PANEL IS
  CONSTANT SETUP : STD_LOGIC_VECTOR(0 TO 103) := X"3A55_2A00020009_2B00010006_2C";
  SIGNAL COUNT : STD_LOGIC_VECTOR(10 DOWNTO 0);
  SIGNAL SENT : INTEGER RANGE 0 TO 127;
  SIGNAL DATA : STD_LOGIC_VECTOR(0 TO 7);
BEGIN
  PROCESS (CLK) BEGIN
    IF CLK'EVENT AND CLK = '1' THEN
      IF RST = '1' THEN COUNT <= (OTHERS => '0'); ELSE COUNT <= COUNT + NOT DONE; END IF;
    END IF;
  END PROCESS;
  SENT <= CONV_INTEGER(COUNT(10 DOWNTO 4));
  DATA <= SETUP(8 * SENT TO 8 * SENT + 7) WHEN SENT < 13 ELSE CONV_STD_LOGIC_VECTOR(SENT * 5, 8);
  SCK <= COUNT(0);
  MOSI <= DATA(CONV_INTEGER(COUNT(3 DOWNTO 1)));
  WITH SENT SELECT DC <= '0' WHEN 0 | 2 | 7 | 12, '1' WHEN OTHERS;
  DONE <= '1' WHEN SENT = 13 + 96 ELSE '0';
  CS_N <= DONE;
END SYNOPSYS;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity raster is
  port (clk, rst, step : in std_logic; x, y : out unsigned(4 downto 0); de, hs, vs : out std_logic);
end;

architecture rtl of raster is
begin
  process (clk) begin
    if rising_edge(clk) then
      if rst then
        x <= 5d"0";
        y <= 5d"6";
      elsif step then
        x <= x + 1 when x < 23 else 5d"0";
        y <= y when x < 23 else y + 1 when y < 9 else 5d"0";
      end if;
    end if;
  end process;
  de <= x ?< 8 and y ?< 6;
  hs <= x ?= 12;
  vs <= y ?= 7;
end;

library ieee;
use ieee.std_logic_1164.all;

entity board is
  port (clk_in, rst : in std_logic);
end;

architecture rtl of board is
  component VENDOR_PLL port (reference : in std_logic; output : out std_logic); end component;
  signal clk, step : std_logic;
begin
  pll : VENDOR_PLL port map (reference => clk_in, output => clk);
  step <= not rst and not step when rising_edge(clk);
  raster : entity work.raster port map (clk, rst, step);
end;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity dvi is
  port (clk, rst : in std_logic; blue, green, red : out std_logic_vector(9 downto 0));
end;

architecture rtl of dvi is
  type symbols is array (natural range <>) of std_logic_vector(9 downto 0);
  constant SHADES : symbols := ("0111110000", "1011110000");
  constant CONTROL : symbols := ("1101010100", "0010101011", "0101010100", "1010101011");
  signal x, y : unsigned(4 downto 0);
  signal de, hs, vs : std_logic;
begin
  raster : entity work.raster port map (clk, rst, '1', x, y, de, hs, vs);
  blue <= SHADES(to_integer(x(0 downto 0))) when de else CONTROL(to_integer(unsigned'(vs & hs)));
  green <= SHADES(to_integer(y(0 downto 0))) when de else CONTROL(0);
  red <= SHADES(to_integer(x(2 downto 2))) when de else CONTROL(0);
end;
