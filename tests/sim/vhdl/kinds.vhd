-- Ports and signals of each kind of type, and in each kind of scope.
library ieee;
context ieee.ieee_std_context;

package kind_types is
  type vectors is array (natural range <>) of std_logic_vector;
  type states is (idle, busy, done);
  type beat is record
    valid : std_logic;
    data : signed(7 downto 0);
  end record;
  type beats is array (0 to 1) of beat;
  type matrix is array (0 to 1, 0 to 2) of unsigned(3 downto 0);
end;

library ieee;
context ieee.ieee_std_context;
use ieee.fixed_pkg.all;
use work.kind_types.all;

entity kinds is
  generic (STEP : integer := -2);
  port (signal clk : in std_logic;
        words : in vectors(0 to 1)(3 downto 0);
        lanes : in beats;
        state : in states;
        offset : in integer range -8 to 7;
        gain : in real := 3.0;
        valid : out std_logic := '1';
        nibbles : out vectors(0 to 1)(3 downto 0);
        lane : out signed(7 downto 0);
        sum : out integer range -128 to 127;
        fixed : out ufixed(3 downto -4);
        state_out : out states;
        held : out natural range 0 to 3);
end;

architecture empty of kinds is begin end;

architecture rtl of kinds is
  signal grid : matrix := ((x"0", x"0", x"0"), (x"0", x"0", x"9"));
begin
  nibbles <= (words(1), words(0));
  lane <= lanes(1).data;
  sum <= offset + STEP;
  fixed <= to_ufixed(2.5, 3, -4);
  state_out <= state;
  held <= integer(gain);

  chosen : if STEP > 0 generate
    signal inner : unsigned(7 downto 0) := x"ff";
  begin
  else generate
    signal inner : unsigned(7 downto 0) := x"3a";
  begin
  end generate;

  down : for i in 2 downto 1 generate
    signal index : natural range 0 to 15 := i;
  begin
  end generate;

  cases : case STEP generate
    when others =>
      signal inner : unsigned(7 downto 0);
    begin
  end generate;
end;
