#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/cli/plain_routine.h"
#include "src/cli/request.h"
#include "src/formats/catalogue.h"
#include "src/report/routine_report.h"

#include <time.h>

static void list_one(const char *name, json_t *list) {
    Workout workout;
    Fault broken;
    if (!workout_open(&workout, name, request_library(), time(NULL), &broken)) {
        console_say("%s", broken.message); // one broken file should not hide the rest
    } else if (list) {
        json_array_append_new(list, workout_json(&workout, ""));
    } else {
        console_print("%-16s %7s%s  %s", name, phrase_minutes(workout_left_s(&workout)).text,
                      workout.resumed ? " left" : "", workout.routine.about);
    }
    workout_cleanup(&workout);
}

static bool list_routines(bool json, Fault *fault) {
    Names names = {0};
    json_auto_t *list = json ? json_array() : NULL;
    const bool ok = catalogue_list(CATALOGUE_ROUTINES, &names, fault);
    if (!catalogue_has(CATALOGUE_ROUTINES, TODAY)) {
        list_one(TODAY, list);
    }
    for (size_t i = 0; ok && i < names.count; i++) {
        list_one(names.items[i].text, list);
    }
    ARRAY_CLEANUP(&names);
    return ok && (!json || json_finish(json_pack("{sO}", "routines", list), our_output, fault));
}

static bool show(const char *wanted, bool json, Fault *fault) {
    Workout workout;
    bool ok = workout_open(&workout, wanted, request_library(), time(NULL), fault);
    if (ok && json) {
        ok = json_finish(workout_json(&workout, ""), our_output, fault);
    } else if (ok) {
        console_print("%s%s%s", workout.routine.title, *workout.routine.about ? ": " : "",
                      workout.routine.about);
        print_workout(&workout, false);
        console_print("About %s%s.", phrase_minutes(workout_left_s(&workout)).text,
                      workout.resumed ? " are left" : ", with the rests");
    }
    workout_cleanup(&workout);
    return ok;
}

static bool run(const Options *options, Fault *fault) {
    const StringList *words = &options->words;
    if (words->count == 0 || (words->count == 1 && strcmp(words->items[0], "list") == 0)) {
        return list_routines(option(options, FLAG_JSON), fault);
    }
    return words->count == 2 && strcmp(words->items[0], "show") == 0
               ? show(words->items[1], option(options, FLAG_JSON), fault)
               : FAIL_USAGE(
                     fault,
                     "routine takes list, or show and a routine; see `tempolock routine --help`");
}

const CommandSpec ROUTINE_COMMAND = {
    .name = "routine",
    .arguments = "[list | show ROUTINE] ",
    .summary = "List the practice routines, or check one and print its steps",
    .examples = {"routine list", "routine show today", "routine show lesson-folder"},
    .most_words = 2,
    .run = run,
};
