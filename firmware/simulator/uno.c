/* An Uno in simavr, as a program that speaks the chip protocol of tests/firmware/emulators.py. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_hex.h>

enum { CLOCK_HZ = 16000000, CYCLES_PER_MS = CLOCK_HZ / 1000, BAUD = 115200, CYCLES_PER_BYTE = CLOCK_HZ / (BAUD / 10) };
enum { DDRB = 0x24, PORTB = 0x25, DDRD = 0x2A, PORTD = 0x2B, SMCR = 0x53 };
enum { UCSR0A = 0xC0, UCSR0C = 0xC2, UBRR0L = 0xC4, UBRR0H = 0xC5 };
enum { BUTTON_PIN = 2, U2X0 = 1 << 1, DOR0 = 1 << 3, FRAME_8N1 = 0x06, SLEEP_IDLE = 0x01 };

typedef struct {
    uint8_t bytes[1 << 20];
    size_t head, tail;
} Queue;

static avr_t *avr;
static avr_cycle_count_t now;
static Queue incoming, sent;
static bool button_down, uart_full, overrun_due;
static unsigned lights;

static void require(bool condition, const char *fault)
{
    if (!condition) {
        fprintf(stderr, "uno-simulator: %s\n", fault);
        exit(1);
    }
}

static void put(Queue *queue, uint8_t byte)
{
    if (queue->tail == queue->head)
        queue->tail = queue->head = 0;
    require(queue->head < sizeof queue->bytes, "too many bytes are waiting");
    queue->bytes[queue->head++] = byte;
}

static avr_irq_t *uart(int irq)
{
    return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq);
}

static void on_sent(avr_irq_t *irq, uint32_t byte, void *unused)
{
    (void)irq, (void)unused;
    put(&sent, byte);
}

static void on_flow(avr_irq_t *irq, uint32_t value, void *unused)
{
    (void)unused;
    uart_full = irq == uart(UART_IRQ_OUT_XOFF) && value;
}

static avr_cycle_count_t on_byte_time(avr_t *chip, avr_cycle_count_t when, void *unused)
{
    (void)chip, (void)unused;
    if (!uart_full && incoming.tail < incoming.head) {
        avr_raise_irq(uart(UART_IRQ_INPUT), incoming.bytes[incoming.tail++]);
        if (overrun_due)
            avr->data[UCSR0A] |= DOR0;
        overrun_due = false;
    }
    return when + CYCLES_PER_BYTE;
}

/* In place of simavr's own, which sleeps in real time. */
static void skip_sleep(avr_t *chip, avr_cycle_count_t cycles)
{
    (void)chip, (void)cycles;
}

static void set_button(bool down)
{
    /* Without this, each write to PORTD would let the pull-up win over a closed button. */
    avr_ioport_external_t outside = {.name = 'D', .mask = 1 << BUTTON_PIN, .value = !down << BUTTON_PIN};

    button_down = down;
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &outside);
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), BUTTON_PIN), !down);
}

/* A new chip each time, because avr_reset() drops the cycle timers but keeps the pins' last levels. */
static void power_on(const uint8_t *image, uint32_t size)
{
    uint32_t no_console_and_no_naps = 0;

    if (avr)
        avr_terminate(avr);
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = CLOCK_HZ;
    avr->sleep = skip_sleep;
    avr_loadcode(avr, (uint8_t *)image, size, 0);
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_console_and_no_naps);
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_sent, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_flow, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_flow, NULL);
    avr_cycle_timer_register(avr, CYCLES_PER_MS, on_byte_time, NULL);
    /* Otherwise a button held through a reset fires INT0 without end, even after the firmware has chosen edges. */
    avr_extint_set_strict_lvl_trig(avr, 0, false);
    set_button(button_down);
    now = lights = incoming.head = incoming.tail = 0;
    uart_full = overrun_due = false;
}

/* What simavr lets pass and a real board would not. */
static void check_setup(void)
{
    const uint8_t *r = avr->data;
    int baud = CLOCK_HZ / (r[UCSR0A] & U2X0 ? 8 : 16) / ((r[UBRR0H] << 8 | r[UBRR0L]) + 1);

    require(abs(baud - BAUD) < BAUD / 40 && r[UCSR0C] == FRAME_8N1, "the UART is not at 115200 8N1");
    require((r[PORTD] & ~r[DDRD]) >> BUTTON_PIN & 1, "the button has no pull-up");
    require(r[SMCR] == SLEEP_IDLE, "the sleep mode is not idle");
}

static void watch_lights(avr_cycle_count_t began)
{
    const uint8_t *r = avr->data;
    unsigned lit = (r[PORTD] & r[DDRD]) >> 4 | (r[PORTB] & r[DDRB] & 0x0F) << 4;

    if (lit != lights)
        printf("lights %.3f %u\n", (double)(avr->cycle - began) / CYCLES_PER_MS, lights = lit);
}

static void run(unsigned ms)
{
    avr_cycle_count_t began = now;
    unsigned sleeps = 0;

    for (now += (avr_cycle_count_t)ms * CYCLES_PER_MS; avr->cycle < now;) {
        int before = avr->state, after = avr_run(avr);
        require(after == cpu_Running || after == cpu_Sleeping, "the CPU has crashed");
        if (before == cpu_Running && after == cpu_Sleeping) {
            check_setup();
            sleeps++;
        }
        /* The lights span two ports, which are written with interrupts off; the moment between is not a change. */
        if (avr->sreg[S_I])
            watch_lights(began);
    }
    printf("done %u ", sleeps);
    while (sent.tail < sent.head)
        printf("%02x", sent.bytes[sent.tail++]);
    printf("\n");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    uint32_t size, start;
    char line[4096];
    unsigned number;

    require(argc == 2, "usage: uno-simulator IMAGE.hex");
    const uint8_t *image = read_ihex_file(argv[1], &size, &start);
    require(image && start == 0, "cannot read the image");
    power_on(image, size);

    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "run %u", &number) == 1)
            run(number);
        else if (sscanf(line, "button %u", &number) == 1)
            set_button(number);
        else if (!strcmp(line, "overrun\n"))
            overrun_due = true;
        else if (!strcmp(line, "reset\n"))
            power_on(image, size);
        else if (!strncmp(line, "receive ", 8))
            for (const char *hex = line + 8; sscanf(hex, "%2x", &number) == 1; hex += 2)
                put(&incoming, number);
    }
}
