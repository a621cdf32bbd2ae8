localparam WIDTH = 8, H_FRONT = 2, H_SYNC = 3, H_BACK = 4;
localparam HEIGHT = 6, V_FRONT = 1, V_SYNC = 2, V_BACK = 3;
localparam SPEED = 1, BORDER = 5, LAST_FRAME = 12;
