-- Runs a design under GHDL, by the protocol in harness.h. This is both VHDL-93 and VHDL-2008. The package
-- rc_settings and the harness are written for each bench.

use std.textio.all;
use work.rc_settings.all;
use work.rc_values.all;

package rc_requests is
  subtype held_values is bits(HELD_BITS - 1 downto 0);
  procedure read_request(count : out natural; values : out held_values);
  impure function read_first_values return held_values;
end package;

package body rc_requests is
  function digit_of(letter : character) return natural is
  begin
    if letter <= '9' then
      return character'pos(letter) - character'pos('0');
    end if;
    return character'pos(letter) - character'pos('a') + 10;
  end function;

  procedure read_request(count : out natural; values : out held_values) is
    variable request : line;
    variable number : natural := 0;
  begin
    readline(input, request);
    for i in 1 to request'length - HELD_BITS / 4 - 1 loop
      number := 16 * number + digit_of(request(i));
    end loop;
    count := number;
    for i in 0 to HELD_BITS / 4 - 1 loop
      values(4 * i + 3 downto 4 * i) := to_bits(digit_of(request(request'length - i)), 4);
    end loop;
    deallocate(request);
  end procedure;

  impure function read_first_values return held_values is
    variable count : natural;
    variable values : held_values;
  begin
    read_request(count, values);
    return values;
  end function;
end package body;

library ieee;
use ieee.std_logic_1164.all;
use work.rc_requests.all;
use work.rc_settings.all;
use work.rc_values.all;

-- Global signals, as GHDL 2 has no external names by which the harness could reach into the design.
package rc_wires is
  -- The first request is read during elaboration, so that no input is ever 'U' or out of its range.
  constant first_inputs : held_values := read_first_values;
  signal inputs : held_values := first_inputs;
  signal clocks : bits(CLOCK_COUNT - 1 downto 0) := (others => '0');
  signal feeds : bits(FEED_STARTS(FEED_COUNT) - 1 downto 0) := (others => '0');
  signal tick, clk : std_ulogic := '0';
  signal ready : bits(FEED_COUNT - 1 downto 0);
  signal seen : bits(RECORD_BITS - 1 downto 0);       -- the sampler's record
  signal controls : bits(CONTROL_BITS - 1 downto 0);  -- the nets of `clk` and `ready`
end package;

library ieee;
use ieee.std_logic_1164.all;
use std.textio.all;
use work.rc_requests.all;
use work.rc_settings.all;
use work.rc_values.all;
use work.rc_wires.all;

entity rc_driver is
end entity;

architecture rc_driver of rc_driver is
  signal seen_before : bits(seen'range);
begin
  -- Its edges never drift from where its frequency puts them. Times serve as integers of 64 bits.
  each_clock : for i in clocks'range generate
    process
      variable carried : time := 0 fs;
      variable level : std_ulogic := '1';
    begin
      wait for CLOCK_DELAY;
      loop
        carried := carried + CLOCK_REMAINDERS(i);
        if carried < CLOCK_HZ(i) then
          wait for HALF_PERIODS(i);
        else
          carried := carried - CLOCK_HZ(i);
          wait for HALF_PERIODS(i) + 1 ps;
        end if;
        level := not level;
        clocks(i) <= level;
      end loop;
    end process;
  end generate;

  -- A clock that the design makes may reach us some deltas after its registers have changed.
  made_clock : if LAG > 0 fs generate
    seen_before <= transport seen after LAG;

    process
      variable edges, waits : natural := 0;
    begin
      wait until clk = '1' for STILL_TIME;
      if clk'event then
        waits := 0;
      else
        waits := waits + 1;
      end if;
      if waits > 0 and edges < RESET_CYCLES then
        tick <= '1', '0' after 4 ps;
        wait for 8 ps;
      end if;
      if edges < RESET_CYCLES then
        edges := edges + 1;
      end if;
      if waits = STILL_WAITS then
        write(output, "@rendercli still" & LF);
        finish;
      end if;
    end process;
  end generate;

  each_feed : for i in ready'range generate
    process
      type integer_file is file of integer;
      file words : integer_file open read_mode is "/dev/fd/" & integer'image(FIRST_FEED_DESCRIPTOR + i);
      variable word : bits(FEED_STARTS(i + 1) - FEED_STARTS(i) - 1 downto 0);
      variable part : integer;
      variable delay : time := 0 fs;
    begin
      for k in 0 to word'length / 32 - 1 loop
        read(words, part);
        word(32 * k + 31 downto 32 * k) := to_bits(part, 32);
      end loop;
      feeds(FEED_STARTS(i + 1) - 1 downto FEED_STARTS(i)) <= transport word after delay;
      delay := INPUT_DELAY;
      loop
        wait until clk = '1';
        exit when word(0) = '0' or to_x01(ready(i)) = '1';
      end loop;
    end process;
  end generate;

  process
    file records : text open write_mode is "/dev/fd/3";
    variable count : natural;
    variable values : held_values;
    variable cycle : time := 0 fs;

    procedure send is
    begin
      if LAG > 0 fs then
        write(records, to_record(seen_before));
      else
        write(records, to_record(seen));
      end if;
    end procedure;

    function number_of(value : time) return string is
      constant image : string := time'image(value);
    begin
      return image(1 to image'length - 3);
    end function;
  begin
    wait for START_DELAY;
    while not endfile(input) loop
      read_request(count, values);
      inputs <= transport values after INPUT_DELAY;
      for i in 0 to count - 1 loop
        if BOTH_EDGES then
          if clk = '1' then
            wait until clk = '0';
          end if;
          send;
        end if;
        wait until clk = '1';
        send;
        if EDGES_PER_NOTE > 0 and (i < 2 or i mod EDGES_PER_NOTE = 0) then
          write(output, "@rendercli edge " & number_of(cycle) & " " & number_of(now / 1000) & LF);
        end if;
        cycle := cycle + 1 fs;
      end loop;
    end loop;
    wait for 1 ps;
    finish;
  end process;
end architecture;
