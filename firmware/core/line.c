#include "line.h"

#include <stddef.h>

#include "serial.h"

enum { LONGEST_LINE = 96, DELETE = 0x7F };

static char line[LONGEST_LINE + 1];
static uint8_t length;
static const char *fault;

static uint8_t said_crc;

static uint8_t crc8(uint8_t crc, uint8_t byte)
{
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8; bit++)
        crc = crc & 0x80 ? crc << 1 ^ 0x07 : crc << 1;
    return crc;
}

static char hex_digit(uint8_t nibble)
{
    return nibble < 10 ? '0' + nibble : 'A' + nibble - 10;
}

static char lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool spells(const char *digits, uint8_t crc)
{
    return lower(digits[0]) == lower(hex_digit(crc >> 4)) && lower(digits[1]) == lower(hex_digit(crc & 0xF));
}

/* Leaves the line as line_feed() promises it. False if its checksum is wrong. */
static bool normalise(void)
{
    uint8_t crc = 0, end = 0;

    while (length && line[length - 1] == ' ')
        length--;
    for (; end < length && line[end] != '*'; end++) {
        crc = crc8(crc, line[end]);
        line[end] = lower(line[end]);
    }
    line[end] = '\0';
    return end == length || (end + 3 == length && spells(&line[end + 1], crc));
}

static char *end_line(void)
{
    if (!fault && !normalise())
        fault = "wrong checksum";
    bool sound = !fault;
    if (!sound)
        say_error(fault);
    length = 0;
    fault = NULL;
    return sound ? line : NULL;
}

char *line_feed(uint8_t byte)
{
    if (byte == '\r' || byte == '\n')
        return end_line();

    if (byte == '\b' || byte == DELETE)
        length -= length > 0;
    else if (byte < ' ' || byte > '~')
        fault = "line is garbled, send it again as ASCII at 115200 8N1";
    else if (length == LONGEST_LINE)
        fault = "line is longer than 96 characters";
    else
        line[length++] = byte;
    return NULL;
}

void say(const char *text)
{
    for (; *text; text++) {
        said_crc = crc8(said_crc, *text);
        serial_write(*text);
    }
}

void say_word(const char *word)
{
    say(" ");
    say(word);
}

void say_number(uint32_t number)
{
    char digits[sizeof "4294967295"];
    char *first = &digits[sizeof digits - 1];

    *first = '\0';
    do
        *--first = '0' + number % 10;
    while (number /= 10);
    say_word(first);
}

void say_end(void)
{
    serial_write('*');
    serial_write(hex_digit(said_crc >> 4));
    serial_write(hex_digit(said_crc & 0xF));
    serial_write('\r');
    serial_write('\n');
    said_crc = 0;
}

void say_error(const char *reason)
{
    say("error");
    say_word(reason);
    say_end();
}
