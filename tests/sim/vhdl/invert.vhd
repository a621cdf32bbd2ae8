-- An AXI4-Stream filter with one register, whose generics state the size of its pictures.
library ieee;
use ieee.std_logic_1164.all;

entity invert is
  generic (G_IMG_WIDTH : positive := 640; G_IMG_HEIGHT : positive := G_IMG_WIDTH / 2);
  port (aclk, aresetn : in std_logic;
        s_axis_tdata : in std_logic_vector(23 downto 0);
        s_axis_tvalid, s_axis_tuser, s_axis_tlast, m_axis_tready : in std_logic;
        m_axis_tdata : out std_logic_vector(23 downto 0);
        s_axis_tready, m_axis_tvalid, m_axis_tuser, m_axis_tlast : out std_logic);
end entity;

architecture rtl of invert is
begin
  s_axis_tready <= m_axis_tready or not m_axis_tvalid;
  process (aclk) begin
    if rising_edge(aclk) then
      if s_axis_tready then
        m_axis_tdata <= not s_axis_tdata;
        m_axis_tuser <= s_axis_tuser;
        m_axis_tlast <= s_axis_tlast;
      end if;
      m_axis_tvalid <= aresetn and (s_axis_tvalid or not s_axis_tready);
    end if;
  end process;
end architecture;
