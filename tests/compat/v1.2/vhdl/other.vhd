package settings is
  constant BASE : natural := 16;
end;
