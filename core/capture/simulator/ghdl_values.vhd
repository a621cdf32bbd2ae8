-- Conversions between a design's values and the driver's bits. This is both VHDL-93 and VHDL-2008.

library ieee;
use ieee.std_logic_1164.all;

package rc_values is
  -- Any array of std_ulogic converts to this.
  type bits is array (integer range <>) of std_ulogic;
  type times is array (natural range <>) of time;
  type integers is array (natural range <>) of integer;
  constant level0 : std_ulogic := '0';
  constant level1 : std_ulogic := '1';

  -- In two's complement.
  function to_bits(value : integer; width : positive) return bits;
  -- Index 0 is the least significant. An input that is given nothing is 0, or as near as its range allows.
  function to_integer(value : bits; low, high : integer; name : string) return integer;
  -- `digits` are binary, the sign first.
  function to_generic(digits : string; width : natural; name : string) return bits;
  -- The value and then the unknown bits of each 32, as little-endian bytes.
  function to_record(value : bits) return string;
  procedure finish;
end package;

package body rc_values is
  function to_bits(value : integer; width : positive) return bits is
    variable result : bits(width - 1 downto 0) := (others => '0');
    variable rest : integer := value;
  begin
    for i in 0 to width - 1 loop
      if rest mod 2 = 1 then
        result(i) := '1';
        rest := rest - 1;
      end if;
      rest := rest / 2;
    end loop;
    assert rest = 0 or rest = -1
      report integer'image(value) & " does not fit " & integer'image(width) & " bits" severity failure;
    return result;
  end function;

  function to_integer(value : bits; low, high : integer; name : string) return integer is
    variable result : integer := 0;
  begin
    for i in value'high downto 0 loop
      result := 2 * result;
      if value(i) = '1' and i = value'high and low < 0 then
        result := -1;
      elsif value(i) = '1' then
        result := result + 1;
      end if;
    end loop;
    if result = 0 and low > 0 then
      return low;
    elsif result = 0 and high < 0 then
      return high;
    end if;
    assert low <= result and result <= high
      report "the bench gives " & name & " the value " & integer'image(result) & ", outside its range of " &
             integer'image(low) & " to " & integer'image(high) severity failure;
    return result;
  end function;

  function to_generic(digits : string; width : natural; name : string) return bits is
    variable result : bits(width - 1 downto 0) := (others => '0');
  begin
    assert digits'length <= width or (digits'length = width + 1 and digits(1) = '0')
      report "the value of " & name & " does not fit its " & integer'image(width) & " bits" severity failure;
    for i in result'range loop
      if (i < digits'length and digits(digits'length - i) = '1') or (i >= digits'length and digits(1) = '1') then
        result(i) := '1';
      end if;
    end loop;
    return result;
  end function;

  function to_record(value : bits) return string is
    variable result : string(1 to (value'length + 31) / 32 * 8) := (others => nul);
    variable high, unknown : natural := 0;
    variable byte : natural;
  begin
    for i in value'high downto 0 loop
      high := 2 * high;
      unknown := 2 * unknown;
      case value(i) is
        when '0' | 'L' => null;
        when '1' | 'H' => high := high + 1;
        when others => unknown := unknown + 1;
      end case;
      if i mod 8 = 0 then
        byte := i / 8 + i / 32 * 4;
        result(byte + 1) := character'val(high);
        result(byte + 5) := character'val(unknown);
        high := 0;
        unknown := 0;
      end if;
    end loop;
    return result;
  end function;

  -- VHDL-93 has no other way to end.
  procedure finish is
  begin
    report "@rendercli end" severity failure;
  end procedure;
end package body;
