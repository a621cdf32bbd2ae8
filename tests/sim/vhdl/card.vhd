-- The test card of card.sv, in what is both VHDL-93 and VHDL-2008. Blue is the frame's number, plus `tint` and what
-- each generic adds. FAULT is one to be reported.
library ieee, video;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use std.textio.all;
use video.types.all;

entity card is
  generic (
    WIDTH : positive := 8;
    HEIGHT : positive := 6;
    FAULT : fault_kind := none;
    ONE : boolean := false;
    TWO : std_logic := '0';
    BITS : level := x"00";
    GAIN : real := 0.0;
    SPAN : time := 0 ns;
    NAME : string := "";
    ROM : string := "");
  port (clk, rst : in std_logic; set : in controls; pixel : out color; de, vs : out std_logic);
end entity;

architecture rtl of card is
  impure function from_rom return natural is
    file numbers : text;
    variable row : line;
    variable number : natural := 0;
  begin
    if ROM /= "" then
      file_open(numbers, ROM, read_mode);
      readline(numbers, row);
      read(row, number);
    end if;
    return number;
  end function;

  constant ADDED : natural := EXTRA + boolean'pos(ONE) + 2 * boolean'pos(TWO = '1') + to_integer(BITS) +
                              integer(10.0 * GAIN) + SPAN / 1 ns + NAME'length + from_rom;
  type levels is array (0 to 2) of level;
  signal counts, memory : levels;
  signal steps, resets : std_logic_vector(0 to 3);
  signal idle : std_logic;
  signal blue : level;
  signal small : natural range 0 to 0;
begin
  steps(0) <= '1';
  chain : for i in 0 to 2 generate
    type naturals is array (0 to 2) of natural;
    constant LASTS : naturals := (WIDTH + 3, HEIGHT + 3, 99);
  begin
    resets(i) <= '0' when (FAULT = unreset and i = 2) or (FAULT = no_sync and i = 1) else rst;
    counter : entity video.counter
      generic map (LAST => LASTS(i))
      port map (clk => clk, rst => resets(i), step => steps(i), count => counts(i), wraps => steps(i + 1));
  end generate;

  process (clk) begin
    if rising_edge(clk) then
      idle <= not idle;
      memory(0) <= x"00";
      if FAULT /= unfilled then
        memory(2) <= x"00";
      end if;
    end if;
  end process;

  blue <= counts(2) + memory(2) + set.tint + ADDED;
  pixel.red <= counts(0);
  pixel.green <= counts(1);
  plain : if FAULT /= undriven and FAULT /= weak generate
    pixel.blue <= blue;
  end generate;
  pulled : if FAULT = weak generate
    pixel.blue <= "LLLLLHLH";
  end generate;
  fight : if FAULT = two_drivers generate
    pixel.blue <= not blue;
  end generate;
  de <= '1' when counts(0) < WIDTH and counts(1) < HEIGHT else '0';
  vs <= counts(1)(3) and not counts(1)(0);

  process (clk) begin
    if rising_edge(clk) and steps(2) = '1' and rst = '0' then
      assert FAULT /= complains report "a <complaint>";
      assert FAULT /= fails report "a failure" severity failure;
      if FAULT = overflows then
        small <= small + 1;
      end if;
    end if;
  end process;
end architecture;
