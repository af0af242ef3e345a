#include "serial.h"

#include "port.h"

/* One writer and one reader, each with an index of one byte: atomic on any chip, and it wraps by itself. */
typedef volatile struct {
    uint8_t bytes[256];
    uint8_t head, tail;
} Queue;

static Queue input, output;
static bool gap_due;

static bool put(Queue *queue, uint8_t byte)
{
    uint8_t next = queue->head + 1;
    if (next == queue->tail)
        return false;
    queue->bytes[queue->head] = byte;
    queue->head = next;
    return true;
}

static bool take(Queue *queue, uint8_t *byte)
{
    if (queue->head == queue->tail)
        return false;
    *byte = queue->bytes[queue->tail];
    queue->tail++;
    return true;
}

void serial_received(uint8_t byte)
{
    if (gap_due && !put(&input, SERIAL_GAP))
        return;
    gap_due = !put(&input, byte);
}

void serial_lost(void)
{
    gap_due = true;
}

bool serial_next_to_send(uint8_t *byte)
{
    return take(&output, byte);
}

bool serial_has_input(void)
{
    return input.head != input.tail;
}

bool serial_read(uint8_t *byte)
{
    return take(&input, byte);
}

void serial_write(uint8_t byte)
{
    port_interrupts_off();
    while (!put(&output, byte))
        port_sleep();
    port_start_sending();
    port_interrupts_on();
}
