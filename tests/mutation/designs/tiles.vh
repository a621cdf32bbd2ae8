localparam WIDTH = 10, H_FRONT = 3, H_SYNC = 2, H_BACK = 3;
localparam HEIGHT = 5, V_FRONT = 2, V_SYNC = 1, V_BACK = 2;
localparam COLOURS = 6, SPARE = 2;
