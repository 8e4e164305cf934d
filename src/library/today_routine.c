// Writes today's plan as a routine, like one that a teacher would send.
#include "engine/exercise/today.h"
#include "src/library/workout.h"

static void write_step(FILE *file, const TodayStep *step) {
    fputs("\n[step]\n", file);
    ini_write(file, "about", step->why.text);
    if (step->part) {
        ini_write(file, "part", step->part->name);
    } else {
        fprintf(file, "audible = 4\nsilent = %d\n", step->silent_bars);
    }
    fprintf(file, "bpm = %.10g\nuntil-score = %d\nrounds = 2\nminutes = 3\n", step->bpm,
            LOCKED_IN_SCORE);
}

char *today_write(Library *library, int64_t now_s, Fault *fault) {
    if (!library_list_parts(library, fault)) {
        return NULL;
    }
    library_study_once(library);
    Today today;
    today_plan(&today, &library->map, library->listed.items, library->listed.count,
               &library->records, now_s);

    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file) {
        return FAIL_MEMORY_NULL(fault);
    }
    fprintf(file, "[routine]\ntitle = Today\nabout = What your history says you need\n\n"
                  "[step]\ntitle = Warm up\nabout = To wake up the hands.\npreset = "
                  "time-check\nbpm = 80\nminutes = 2\n");
    for (size_t i = 0; i < today.count; i++) {
        write_step(file, &today.steps[i]);
    }
    fclose(file);
    return text ? text : FAIL_MEMORY_NULL(fault);
}
