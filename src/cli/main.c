#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/cli/request.h"
#include "src/formats/audio_file.h"
#include "src/formats/json.h"

#include <locale.h>
#include <signal.h>
#include <string.h>

static const CommandSpec *const COMMANDS[] = {
    &PLAY_COMMAND,    &DEMO_COMMAND,    &TARGET_COMMAND, &SCORE_COMMAND,   &CLICK_COMMAND,
    &HISTORY_COMMAND, &EXPORT_COMMAND,  &REPORT_COMMAND, &PORTS_COMMAND,   &DOCTOR_COMMAND,
    &KIT_COMMAND,     &PRESETS_COMMAND, &PART_COMMAND,   &ROUTINE_COMMAND, &CALIBRATE_COMMAND,
    &PLUGINS_COMMAND, &TUNNEL_COMMAND,  &SALVO_COMMAND,  &AUDIT_COMMAND,
};

enum { COMMAND_COUNT = COUNT_OF_POINTERS(COMMANDS) };

static void print_examples(const CommandSpec *command, size_t most) {
    for (size_t i = 0; i < most && command->examples[i]; i++) {
        printf("  tempolock %s\n", command->examples[i]);
    }
}

static void print_overview(void) {
    puts("Tempo Lock: a click sets the tempo and falls silent. You keep playing, and it\n"
         "tells you exactly how you drifted.\n\nUsage: tempolock [COMMAND] [OPTIONS]\n\nCommands:");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        printf("  %-10s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    puts("\nExamples:");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        print_examples(COMMANDS[i], 1);
    }
    puts("\nWith no command it opens the practice screen. `tempolock COMMAND --help` says more.");
}

static void print_help(const CommandSpec *command) {
    printf("Usage: tempolock %s %s[OPTIONS]\n%s\n\nOptions:\n", command->name, command->arguments,
           command->summary);
    options_print_help(stdout, command->groups);
    puts("\nExamples:");
    print_examples(command, COUNT_OF(command->examples));
}

static bool run_command(const CommandSpec *command, char *const argv[], char *const arguments[],
                        Fault *fault) {
    Options options = {.argv = argv};
    if (!options_parse(&options, arguments, command->name, command->groups, fault)) {
        return false;
    }
    if (option(&options, FLAG_HELP)) {
        print_help(command);
        return true;
    }
    if (options.words.count > command->most_words) {
        return FAIL_USAGE(fault, "%s does not take '%s'; see `tempolock %s --help`", command->name,
                          options.words.items[command->most_words], command->name);
    }
    const char *wav_path = option(&options, FLAG_WAV);
    return (!wav_path || audio_file_check_name(wav_path, fault)) && command->run(&options, fault);
}

static bool run(char *const argv[], Fault *fault) {
    const char *first = argv[1] ? argv[1] : "-";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        print_overview();
        return true;
    }
    if (strcmp(first, "--version") == 0) {
        puts("tempolock " VERSION);
        return true;
    }
    if (first[0] == '-') {
        return run_command(&PLAY_COMMAND, argv, argv + 1, fault);
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(first, COMMANDS[i]->name) == 0) {
            return run_command(COMMANDS[i], argv, argv + 2, fault);
        }
    }
    return FAIL_USAGE(fault, "there is no command '%s'; `tempolock --help` lists them", first);
}

int main(int argc, char *argv[]) {
    if (argc < 1) {
        return STATUS_USAGE;
    }
    // Characters follow the user's locale, but numbers always have a decimal point.
    setlocale(LC_CTYPE, "");
    // A closed pipe and a file-size limit should fail a write, not kill us in mid-take.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    console_init();
    Fault fault = {0};
    const bool ok = run(argv, &fault) && output_flush(stdout, &fault);
    library_cleanup(request_library());
    if (ok) {
        return STATUS_OK;
    }
    console_say("tempolock: %s", fault.message);
    return (int)fault.status;
}
