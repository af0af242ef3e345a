/* What the lines mean; docs/board.md has the tables. For the main loop only. */
#pragma once

void protocol_greet(void);

/* Carries out a line from line_feed(), or refuses it whole. */
void protocol_obey(char *line);

/* Sends the result and the heartbeat, if they are due. */
void protocol_report(void);
