/* Interrupts do all that depends on time. This loop has the slow work, reading and writing text, and else sleeps. */
#include "game.h"
#include "line.h"
#include "port.h"
#include "protocol.h"
#include "serial.h"

static void sleep_until_needed(void)
{
    port_interrupts_off();
    while (!serial_has_input() && !game_has_news())
        port_sleep();
    port_interrupts_on();
}

/* Stops at the end of a line, so that a flood of lines cannot hold up a result. */
static void read_input(void)
{
    uint8_t byte;

    while (serial_read(&byte)) {
        char *line = line_feed(byte);
        if (line)
            protocol_obey(line);
        if (byte == '\r' || byte == '\n')
            return;
    }
}

int main(void)
{
    port_init();
    game_init(port_button_is_down());
    port_interrupts_on();
    protocol_greet();
    for (;;) {
        sleep_until_needed();
        protocol_report();
        read_input();
    }
}
