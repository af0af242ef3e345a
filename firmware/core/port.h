/* All that the core asks of a chip.
 *
 * In return a port calls game_tick() every millisecond, game_button() at every edge of the button, and the three
 * interrupt functions in serial.h. Its interrupts must not nest: the core relies on that in place of locks.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

extern const char port_kind[];

/* Sets up the pins, the timer and the UART, and returns with interrupts still off. */
void port_init(void);

bool port_button_is_down(void);

/* Bit n is light n. Call with interrupts off. */
void port_set_lights(uint8_t lights);

/* Has the UART's interrupt drain serial_next_to_send(). Call with interrupts off. */
void port_start_sending(void);

void port_interrupts_off(void);
void port_interrupts_on(void);

/* Sleeps until an interrupt has run. Interrupts are off before and after, so that one which comes between the
 * caller's last look and the sleep still wakes it. */
void port_sleep(void);
