/* Arduino Uno or Nano: an ATmega328P at 16 MHz, lights on D4 to D11, the button from D2 to ground. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "game.h"
#include "port.h"
#include "serial.h"

const char port_kind[] = "uno";

void port_init(void)
{
    DDRD = 0xF0;
    DDRB = 0x0F;
    PORTD = _BV(PD2); /* the button's pull-up */

    EICRA = _BV(ISC00); /* both edges */
    EIMSK = _BV(INT0);

    TCCR0A = _BV(WGM01);
    TCCR0B = _BV(CS01) | _BV(CS00);
    OCR0A = 16000000 / 64 / 1000 - 1;
    TIMSK0 = _BV(OCIE0A);

    /* 117647 baud is the nearest that 16 MHz gives, and what the bootloader uses too. */
    UCSR0A = _BV(U2X0);
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UBRR0 = 16;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);

    SMCR = SLEEP_MODE_IDLE | _BV(SE); /* the deeper modes stop the UART */
}

bool port_button_is_down(void)
{
    return !(PIND & _BV(PD2));
}

void port_set_lights(uint8_t lights)
{
    PORTD = (PORTD & 0x0F) | lights << 4;
    PORTB = (PORTB & 0xF0) | lights >> 4;
}

void port_start_sending(void)
{
    UCSR0B |= _BV(UDRIE0);
}

void port_interrupts_off(void)
{
    cli();
}

void port_interrupts_on(void)
{
    sei();
}

void port_sleep(void)
{
    /* The instruction after sei always runs before any interrupt, so none can slip in ahead of the sleep. */
    __asm__ volatile("sei\n sleep\n nop\n cli" ::: "memory");
}

ISR(TIMER0_COMPA_vect)
{
    game_tick();
}

ISR(INT0_vect)
{
    game_button(port_button_is_down());
}

ISR(USART_RX_vect)
{
    /* The flags belong to the byte in UDR0, so they must be read first. */
    if (UCSR0A & (_BV(DOR0) | _BV(FE0)))
        serial_lost();
    serial_received(UDR0);
}

ISR(USART_UDRE_vect)
{
    uint8_t byte;

    if (serial_next_to_send(&byte))
        UDR0 = byte;
    else
        UCSR0B &= ~_BV(UDRIE0);
}
