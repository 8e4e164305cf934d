// For tests that run in the guest: its cards, its USB module, and the servers of a desktop.
#pragma once

#include "tests/support/program.h"

// The module strikes on every beat of this round, though not in phase with its click.
#define ROUND "play --bpm 240 --audible 4 --silent 2 --json"

void shell(const char *command);       // which has to succeed
void shell_await(const char *command); // until it does
void pause_ms(int32_t ms);             // on the guest's clock, which counts instructions

// Whatever these start is ended when the test does.
Run *daemon_start(const char *command);
void daemon_stop(Run *daemon);

Run *module_plug(const char *product); // returns at once
void module_await(void);
void module_unplug(void);

void jackd_start(const char *options);
Run *pipewire_start_desktop(void); // returns its WirePlumber

Run round_start(const char *options); // returns as the count-in ends

// Waits for the round. One source must have given each stroke once, up to the round's end, at the
// module's tempo; and the take must say so if, and only if, that source was `away`.
void round_check(Run *round, bool away);

#define GUEST_TEST(name) cmocka_unit_test_setup_teardown(name, guest_prepare, guest_tidy)
int guest_prepare(void **state); // leaves one dummy card, and no module
int guest_tidy(void **state);

// The guest's argument picks cases by name.
#define GUEST_MAIN(tests)                                                                          \
    (cmocka_set_test_filter(argv[argc - 1]), cmocka_run_group_tests(tests, enter_sandbox, NULL))
