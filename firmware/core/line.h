/* Lines of text over the serial port, with their checksums. For the main loop only. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Takes one byte of input. When that completes a sound line, returns it in lower case and without its checksum,
 * valid until the next call. Otherwise returns NULL; an unsound line is answered with an error here. */
char *line_feed(uint8_t byte);

/* A line goes out as say(), any number of say_word() and say_number(), and say_end(). */
void say(const char *text);
void say_word(const char *word);
void say_number(uint32_t number);
void say_end(void);

void say_error(const char *reason);
