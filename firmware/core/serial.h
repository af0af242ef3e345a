/* Two queues of bytes between the UART's interrupts and the main loop. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Stands in the input where bytes went missing. No good line has it, as it is not ASCII. */
enum { SERIAL_GAP = 0xFF };

/* For interrupts. */
void serial_received(uint8_t byte);
void serial_lost(void);
bool serial_next_to_send(uint8_t *byte);

/* For the main loop. Writing sleeps while the queue is full, so no reply is ever cut short. */
bool serial_has_input(void);
bool serial_read(uint8_t *byte);
void serial_write(uint8_t byte);
