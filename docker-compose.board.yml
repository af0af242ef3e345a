# On Linux, this passes an LED board in. docs/board.md says how.
services:
  kermis:
    devices: ["${KERMIS_BOARD:?name the board's port, such as /dev/ttyACM0}:/dev/kermis-board"]
    group_add: ["${BOARD_GROUP:?name the number of the port's group, which stat -c %g gives}"]
    environment:
      - KERMIS_BOARD=/dev/kermis-board
