localparam WIDTH = 7, H_BLANK = 4;
localparam HEIGHT = 4, V_BLANK = 2;
localparam BASE = 512, STEP = 37;
