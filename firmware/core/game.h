/* The rules: lights that step, a button that judges, and the light show afterwards. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PATTERN_MAX = 32, UNTIL_PRESSED = 0 };

typedef struct {
    uint32_t id; /* 0 for a round that a person typed */
    uint16_t wait_ms;
    uint16_t delay_ms;
    uint16_t steps; /* or UNTIL_PRESSED */
    uint8_t pattern[PATTERN_MAX];
    uint8_t length;
    uint8_t target;
    bool display_only;
} Round;

typedef enum { IDLE, WAITING, RUNNING, NO_PRESS, WON, LOST } State;

/* Where the latest round is. A press stops it, so it is also the record of that press. */
typedef struct {
    uint32_t id;
    State state;
    uint8_t light;
    uint32_t step;
    uint16_t step_ms;
} Status;

/* For interrupts. */
void game_tick(void);
void game_button(bool down);

/* For the main loop, with interrupts off. */
void game_init(bool button_down);
bool game_has_news(void);

/* For the main loop, with interrupts on. */
void game_start(const Round *next);
void game_reveal(bool won);
void game_stop(void);
Status game_status(void);
bool game_take_result(Status *taken);
bool game_take_second(void);
