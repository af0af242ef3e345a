/* STM32F3 Discovery: an STM32F303VC on its 8 MHz reset clock, with the board's own lights and user button. */
#include <stddef.h>

#include "game.h"
#include "port.h"
#include "serial.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define RCC_AHBENR   REGISTER(0x40021014)
#define RCC_APB2ENR  REGISTER(0x40021018)
#define GPIOA_IDR    REGISTER(0x48000010)
#define GPIOC_MODER  REGISTER(0x48000800)
#define GPIOC_PUPDR  REGISTER(0x4800080C)
#define GPIOC_AFRL   REGISTER(0x48000820)
#define GPIOE_MODER  REGISTER(0x48001000)
#define GPIOE_ODR    REGISTER(0x48001014)
#define EXTI_IMR     REGISTER(0x40010400)
#define EXTI_RTSR    REGISTER(0x40010408)
#define EXTI_FTSR    REGISTER(0x4001040C)
#define EXTI_PR      REGISTER(0x40010414)
#define USART1_CR1   REGISTER(0x40013800)
#define USART1_BRR   REGISTER(0x4001380C)
#define USART1_ISR   REGISTER(0x4001381C)
#define USART1_ICR   REGISTER(0x40013820)
#define USART1_RDR   REGISTER(0x40013824)
#define USART1_TDR   REGISTER(0x40013828)
#define SYSTICK_CTRL REGISTER(0xE000E010)
#define SYSTICK_LOAD REGISTER(0xE000E014)
#define SYSTICK_VAL  REGISTER(0xE000E018)
#define NVIC_ISER(n) REGISTER(0xE000E100 + 4 * (n))

enum { CLOCK_HZ = 8000000 };
enum { IOPAEN = 1 << 17, IOPCEN = 1 << 19, IOPEEN = 1 << 21, USART1EN = 1 << 14 };
enum { UE = 1 << 0, RE = 1 << 2, TE = 1 << 3, RXNEIE = 1 << 5, TXEIE = 1 << 7 };
enum { FE = 1 << 1, ORE = 1 << 3, RXNE = 1 << 5, TXE = 1 << 7 };
enum { TICK_ENABLE = 1 << 0, TICK_INTERRUPT = 1 << 1, TICK_CORE_CLOCK = 1 << 2 };
enum { ALTERNATE = 2, PULL_UP = 1, AF_USART1 = 7, TX_PIN = 4, RX_PIN = 5, BUTTON = 1 << 0 };
enum { EXTI0_IRQ = 6, USART1_IRQ = 37 };

const char port_kind[] = "stm32f3";

void port_init(void)
{
    port_interrupts_off();
    RCC_AHBENR |= IOPAEN | IOPCEN | IOPEEN;
    RCC_APB2ENR |= USART1EN;
    (void)RCC_APB2ENR; /* a clock takes a moment to reach its peripheral */

    GPIOE_MODER = 0x55550000; /* PE8 to PE15 are outputs */

    /* PA0 is an input and the source of EXTI0 from reset, and the board pulls it down. */
    EXTI_RTSR |= BUTTON;
    EXTI_FTSR |= BUTTON;
    EXTI_IMR |= BUTTON;

    GPIOC_AFRL = AF_USART1 << 4 * TX_PIN | AF_USART1 << 4 * RX_PIN;
    GPIOC_PUPDR = PULL_UP << 2 * RX_PIN; /* on early revisions nothing drives it */
    GPIOC_MODER = ALTERNATE << 2 * TX_PIN | ALTERNATE << 2 * RX_PIN;
    USART1_BRR = CLOCK_HZ / 115200;
    USART1_CR1 = UE | RE | TE | RXNEIE;

    SYSTICK_LOAD = CLOCK_HZ / 1000 - 1;
    SYSTICK_VAL = 0;
    SYSTICK_CTRL = TICK_ENABLE | TICK_INTERRUPT | TICK_CORE_CLOCK;

    /* All priorities are equal from reset, so no handler interrupts another. */
    NVIC_ISER(EXTI0_IRQ / 32) = 1 << EXTI0_IRQ % 32;
    NVIC_ISER(USART1_IRQ / 32) = 1 << USART1_IRQ % 32;
}

bool port_button_is_down(void)
{
    return GPIOA_IDR & BUTTON;
}

void port_set_lights(uint8_t lights)
{
    static const uint8_t pins[8] = {9, 8, 10, 15, 11, 14, 12, 13};
    uint32_t levels = 0;

    for (int light = 0; light < 8; light++)
        levels |= (lights >> light & 1) << pins[light];
    GPIOE_ODR = levels;
}

void port_start_sending(void)
{
    USART1_CR1 |= TXEIE;
}

void port_interrupts_off(void)
{
    __asm__ volatile("cpsid i" ::: "memory");
}

void port_interrupts_on(void)
{
    __asm__ volatile("cpsie i" ::: "memory");
}

void port_sleep(void)
{
    /* A pending interrupt ends wfi even while it is masked, and runs at the isb. */
    __asm__ volatile("dsb\n wfi\n cpsie i\n isb\n cpsid i" ::: "memory");
}

static void on_button(void)
{
    EXTI_PR = BUTTON; /* before the level is read, so that a later edge interrupts again */
    game_button(port_button_is_down());
}

static void on_uart(void)
{
    uint32_t flags = USART1_ISR;
    uint8_t byte;

    if (flags & FE)
        serial_lost();
    if (flags & RXNE)
        serial_received(USART1_RDR);
    if (flags & ORE) /* the lost bytes came after the one in RDR */
        serial_lost();
    if (flags & (FE | ORE))
        USART1_ICR = flags & (FE | ORE); /* an overrun left set would call this handler for ever */

    if (flags & TXE && USART1_CR1 & TXEIE) {
        if (serial_next_to_send(&byte))
            USART1_TDR = byte;
        else
            USART1_CR1 &= ~TXEIE;
    }
}

/* The rest stands in for a C library: two functions that the compiler calls to copy structs, and the start-up. */

void *memcpy(void *to, const void *from, size_t size)
{
    while (size--)
        ((char *)to)[size] = ((const char *)from)[size];
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    while (size--)
        ((char *)to)[size] = byte;
    return to;
}

extern char data_image[], data_start[], data_end[], bss_start[], bss_end[];
int main(void);

void on_reset(void)
{
    memcpy(data_start, data_image, data_end - data_start);
    memset(bss_start, 0, bss_end - bss_start);
    main();
}

/* Indexed by exception number less one: the linker script puts the stack pointer in front. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    [0] = on_reset,
    [14] = game_tick,
    [15 + EXTI0_IRQ] = on_button,
    [15 + USART1_IRQ] = on_uart,
};
