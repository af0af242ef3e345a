#include "game.h"

#include "port.h"

enum { ALL_LIGHTS = 0xFF, BLINK_MS = 200, REARM_MS = 30 };

static Round current = {.target = 5};
static Status status;
static uint16_t blink_left_ms;

static bool button_down;
static uint8_t released_ms;

/* A copy, because the next round may start before the main loop has reported this one. */
static Status result;
static bool result_due;

static uint16_t second_ms;
static bool second_due;

static void light_step(void)
{
    status.light = current.pattern[status.step % current.length];
    port_set_lights(1 << status.light);
}

static void begin(void)
{
    status.state = RUNNING;
    light_step();
}

static void show_verdict(bool won)
{
    blink_left_ms = won ? 3 * BLINK_MS : 0; /* on, off, on */
    port_set_lights(won ? ALL_LIGHTS : 1 << current.target);
}

static void go_dark(void)
{
    blink_left_ms = 0;
    port_set_lights(0);
}

static void finish(State verdict)
{
    status.state = verdict;
    show_verdict(verdict == WON);
    if (!current.display_only) {
        result = status;
        result_due = true;
    }
}

static void next_step(void)
{
    status.step_ms = 0;
    status.step++;
    if (current.steps != UNTIL_PRESSED && status.step == current.steps)
        finish(NO_PRESS);
    else
        light_step();
}

void game_tick(void)
{
    if (status.state == RUNNING && ++status.step_ms == current.delay_ms)
        next_step();
    else if (status.state == WAITING && --current.wait_ms == 0)
        begin();

    if (blink_left_ms && --blink_left_ms % BLINK_MS == 0)
        port_set_lights(blink_left_ms == BLINK_MS ? ALL_LIGHTS : 0);

    if (!button_down && released_ms < REARM_MS)
        released_ms++;

    if (++second_ms == 1000) {
        second_ms = 0;
        second_due = true;
    }
}

void game_button(bool down)
{
    /* After a quiet release any edge is a press, even if the contact has bounced open again by now. */
    bool pressed = released_ms == REARM_MS;

    button_down = down;
    released_ms = 0;
    if (pressed && status.state == RUNNING && !current.display_only)
        finish(status.light == current.target ? WON : LOST);
}

void game_init(bool down)
{
    button_down = down;
}

bool game_has_news(void)
{
    return result_due || second_due;
}

void game_start(const Round *next)
{
    port_interrupts_off();
    current = *next;
    status = (Status){.id = current.id, .state = WAITING};
    go_dark();
    if (current.wait_ms == 0)
        begin();
    port_interrupts_on();
}

void game_reveal(bool won)
{
    port_interrupts_off();
    /* A verdict stays, so that the heartbeat can still make up for a lost result line. */
    if (status.state == WAITING || status.state == RUNNING)
        status.state = IDLE;
    show_verdict(won);
    port_interrupts_on();
}

void game_stop(void)
{
    port_interrupts_off();
    status.state = IDLE;
    go_dark();
    port_interrupts_on();
}

Status game_status(void)
{
    port_interrupts_off();
    Status now = status;
    port_interrupts_on();
    return now;
}

bool game_take_result(Status *taken)
{
    port_interrupts_off();
    bool due = result_due;
    if (due)
        *taken = result;
    result_due = false;
    port_interrupts_on();
    return due;
}

bool game_take_second(void)
{
    port_interrupts_off();
    bool due = second_due;
    second_due = false;
    port_interrupts_on();
    return due;
}
