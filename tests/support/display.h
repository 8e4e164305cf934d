// A private X server, and the programs that show on it.
#pragma once

#include "tests/support/stage.h"

void display_open(int width, int height);
int display_close(void **state); // and the stage; fits a teardown
void display_signal(int number); // to the server

const char *xdotool(const char *arguments); // what it printed; good until the next call

// Waits for so many windows whose names match a regular expression, and returns the last one.
unsigned long display_await(const char *pattern, int count);

// Starts `tempolock window`, waits for the name, and gives it the keyboard.
Run window_open(const char *arguments, const char *pattern);
void window_quit(Run *window); // and checks that it had no complaint

typedef struct {
    uint64_t hash;
    size_t changes; // from one pixel to the next, of which a blank screen has none
} Screenshot;

Screenshot display_shot(void);

#define DISPLAY_TEST(name) cmocka_unit_test_teardown(name, display_close)
