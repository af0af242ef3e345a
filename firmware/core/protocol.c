#include "protocol.h"

#include <stddef.h>

#include "game.h"
#include "line.h"
#include "port.h"
#include "serial.h"

#define VERSION "1"
#define LARGEST_ID 999999999

enum { MOST_ARGUMENTS = 6 };

static bool heartbeat_on;

static bool same(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}

/* Cuts the next word off *rest. At the end of the line the word is empty. */
static const char *next_word(char **rest)
{
    while (**rest == ' ')
        ++*rest;
    const char *word = *rest;
    while (**rest && **rest != ' ')
        ++*rest;
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

static bool read_number(const char *word, uint32_t least, uint32_t most, uint32_t *number)
{
    *number = 0;
    do {
        if (*word < '0' || *word > '9' || *number > most / 10)
            return false;
        *number = *number * 10 + (*word - '0');
    } while (*++word);
    return *number >= least && *number <= most;
}

/* From here on, a function that returns text returns the reason for a refusal, or NULL. */

static const char *read_lights(Round *round, const char *delay, const char *pattern, const char *target)
{
    uint32_t number;

    if (!read_number(delay, 20, 5000, &number))
        return "delay must be 20 to 5000 ms";
    round->delay_ms = number;

    for (; *pattern; pattern++) {
        if (*pattern < '0' || *pattern > '7' || round->length == PATTERN_MAX)
            return "pattern must be 1 to 32 digits, each 0 to 7";
        round->pattern[round->length++] = *pattern - '0';
    }

    if (!read_number(target, 0, 7, &number))
        return "target must be 0 to 7";
    round->target = number;

    for (uint8_t i = 0; i < round->length; i++)
        if (round->pattern[i] == round->target)
            return NULL;
    return "target must occur in the pattern";
}

static const char *accept(uint32_t id)
{
    say("ok");
    say_number(id);
    say_end();
    return NULL;
}

static const char *obey_game(const char **words, uint8_t count)
{
    if (count > 3)
        return "expected xxGame DELAY PATTERN TARGET";

    Round round = {.steps = UNTIL_PRESSED};
    const char *refusal = read_lights(
        &round, count > 0 ? words[0] : "500", count > 1 ? words[1] : "43567011", count > 2 ? words[2] : "5");
    if (refusal)
        return refusal;
    game_start(&round);
    return accept(0);
}

static const char *obey_round(const char **words, uint8_t count, bool display_only)
{
    uint32_t id, wait_ms, steps;

    if (count != 6)
        return "expected ID WAIT DELAY PATTERN TARGET STEPS";
    if (!read_number(words[0], 1, LARGEST_ID, &id))
        return "id must be 1 to 999999999";
    if (!read_number(words[1], 0, 60000, &wait_ms))
        return "wait must be 0 to 60000 ms";
    if (!read_number(words[5], 1, 65535, &steps))
        return "steps must be 1 to 65535";

    Round round = {.id = id, .wait_ms = wait_ms, .steps = steps, .display_only = display_only};
    const char *refusal = read_lights(&round, words[2], words[3], words[4]);
    if (refusal)
        return refusal;
    /* A sender that missed the reply sends the round again, which must not give the player a second try. */
    if (id != game_status().id)
        game_start(&round);
    return accept(id);
}

static const char *obey_reveal(const char **words, uint8_t count)
{
    if (count != 1 || !(same(words[0], "win") || same(words[0], "lose")))
        return "expected reveal win or reveal lose";
    game_reveal(same(words[0], "win"));
    return accept(0);
}

static const char *obey_stop(uint8_t count)
{
    if (count)
        return "expected nothing after stop";
    game_stop();
    return accept(0);
}

static const char *obey_probe(const char **words, uint8_t count)
{
    uint32_t token;

    if (count != 1 || !read_number(words[0], 1, LARGEST_ID, &token))
        return "token must be 1 to 999999999";
    heartbeat_on = true;
    say("board");
    say_word(port_kind);
    say_word(VERSION);
    say_number(token);
    say_end();
    return NULL;
}

static const char *obey_help(void)
{
    static const char *const lines[] = {
        "The lights blink in a pattern. Press the button while the target is lit.",
        "Start with xxGame DELAY PATTERN TARGET, where xx are your initials.",
        "DELAY is 20 to 5000 ms, PATTERN up to 32 lights 0-7, TARGET one of them.",
        "jsGame alone means jsGame 500 43567011 5. Type stop to end a round.",
    };

    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        say("help");
        say_word(lines[i]);
        say_end();
    }
    return NULL;
}

static bool is_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

static const char *obey(const char *command, const char **words, uint8_t count)
{
    if (is_letter(command[0]) && is_letter(command[1]) && same(command + 2, "game"))
        return obey_game(words, count);
    if (same(command, "round") || same(command, "show"))
        return obey_round(words, count, same(command, "show"));
    if (same(command, "reveal"))
        return obey_reveal(words, count);
    if (same(command, "stop"))
        return obey_stop(count);
    if (same(command, "probe"))
        return obey_probe(words, count);
    if (same(command, "help"))
        return obey_help();
    return "unknown command, type help";
}

void protocol_obey(char *line)
{
    const char *command = next_word(&line);
    if (!*command)
        return;

    const char *words[MOST_ARGUMENTS + 1]; /* one to spare, to notice a word too many */
    uint8_t count = 0;
    while (count <= MOST_ARGUMENTS && *(words[count] = next_word(&line)))
        count++;

    const char *refusal = obey(command, words, count);
    if (refusal)
        say_error(refusal);
}

void protocol_greet(void)
{
    /* Ends the line that a bootloader or a floating pin may have begun. */
    serial_write('\r');
    serial_write('\n');
    say("hello");
    say_word(port_kind);
    say_word(VERSION " type help");
    say_end();
}

static void say_status(const char *kind, Status status)
{
    static const char *const states[] = {
        [IDLE] = "idle", [WAITING] = "waiting", [RUNNING] = "running",
        [NO_PRESS] = "none", [WON] = "win", [LOST] = "lose",
    };

    say(kind);
    say_number(status.id);
    say_word(states[status.state]);
    if (status.state == WON || status.state == LOST) {
        say_number(status.light);
        say_number(status.step);
        say_number(status.step_ms);
    }
    say_end();
}

void protocol_report(void)
{
    Status result;

    if (game_take_result(&result))
        say_status("result", result);
    if (game_take_second() && heartbeat_on)
        say_status("beat", game_status());
}
