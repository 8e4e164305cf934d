#include "src/report/routine_report.h"

#include "src/report/html.h"
#include "src/report/wording.h"

#include <math.h>

Phrase phrase_minutes(double seconds) {
    return seconds < 59.5 ? phrase("%.0f s", seconds) : phrase("%.0f min", seconds / 60);
}

Phrase phrase_workout(const Workout *workout) {
    return phrase("Step %zu of %zu, about %s left", workout->step + 1, workout->routine.steps.count,
                  phrase_minutes(workout_left_s(workout)).text);
}

Phrase phrase_step_record(const StepRecord *record) {
    const char *outcome = record->outcome != STEP_OPEN ? STEP_OUTCOME_NAMES[record->outcome]
                          : record->seconds > 0        ? "begun"
                                                       : "not begun";
    return record->rounds == 0
               ? phrase("%s", outcome)
               : phrase("%s: best %d, %s in %s, at %.4g BPM", outcome, record->best_score,
                        phrase_count(record->rounds, "round").text,
                        phrase_minutes(record->seconds).text, record->bpm);
}

Phrase phrase_workout_summary(const Workout *workout) {
    size_t played = 0;
    double rounds = 0;
    double seconds = 0;
    for (size_t i = 0; i < workout->routine.steps.count; i++) {
        const StepRecord *record = &workout->records[i];
        played += record->outcome != STEP_OPEN && record->outcome != STEP_SKIPPED;
        rounds += record->rounds;
        seconds += record->seconds;
    }
    return phrase("%zu of %s played through: %s in %s", played,
                  phrase_count((double)workout->routine.steps.count, "step").text,
                  phrase_count(rounds, "round").text, phrase_minutes(seconds).text);
}

static double next_bpm(const Workout *workout, size_t step) {
    const double bpm = workout->records[step].reached_bpm;
    return workout->routine.steps.items[step].goal.carries_on && bpm > 0 ? bpm : NAN;
}

Phrase phrase_next_time(const Workout *workout, size_t step) {
    return isnan(next_bpm(workout, step)) ? phrase("%s", "")
                                          : phrase("next time %.4g BPM", next_bpm(workout, step));
}

static json_t *step_json(const Workout *workout, size_t index) {
    const RoutineStep *step = &workout->routine.steps.items[index];
    const StepRecord *record = &workout->records[index];
    json_t *takes = json_array();
    for (size_t i = 0; i < record->takes.count; i++) {
        json_array_append_new(takes, json_integer(record->takes.items[i]));
    }
    return json_pack("{so so so ss si so so so so so}", "title", json_name(step->title), "about",
                     json_name(step->about), "goal", json_name(phrase_goal(&step->goal).text),
                     "outcome", STEP_OUTCOME_NAMES[record->outcome], "rounds", record->rounds,
                     "seconds", json_figure(record->seconds), "best",
                     json_figure(record->rounds ? (double)record->best_score : NAN), "bpm",
                     json_figure(record->bpm > 0 ? record->bpm : NAN), "next_bpm",
                     json_figure(next_bpm(workout, index)), "takes", takes);
}

json_t *workout_json(const Workout *workout, const char *page) {
    const Routine *routine = &workout->routine;
    json_t *steps = json_array();
    for (size_t i = 0; i < routine->steps.count; i++) {
        json_array_append_new(steps, step_json(workout, i));
    }
    return json_pack("{so so so sb so so so}", "routine", json_name(routine->name), "title",
                     json_name(routine->title), "about", json_name(routine->about), "complete",
                     workout_is_over(workout), "seconds_left", json_figure(workout_left_s(workout)),
                     "page", json_name(page), "steps", steps);
}

static void write_step(FILE *file, const Workout *workout, size_t index) {
    const RoutineStep *step = &workout->routine.steps.items[index];
    const StepRecord *record = &workout->records[index];
    Lines lines = {0};
    Phrase takes = {""};
    for (size_t i = 0; i < record->takes.count; i++) {
        takes = phrase("%s%s%lld", takes.text, i ? ", " : "", (long long)record->takes.items[i]);
    }
    lines_add(&lines, "Asked for", phrase_goal(&step->goal));
    lines_add(&lines, "How it went", phrase_step_record(record));
    if (!isnan(next_bpm(workout, index))) {
        lines_add(&lines, "Next time", phrase("%.4g BPM", next_bpm(workout, index)));
    }
    if (record->takes.count) {
        lines_add(&lines, record->takes.count > 1 ? "Takes" : "Take", takes);
    }
    html_element(file, "h2", phrase("%zu. %s", index + 1, step->title).text);
    html_element(file, "small", step->about);
    html_lines(file, &lines);
}

bool workout_page_save(const Workout *workout, Path *path, Fault *fault) {
    const Phrase started = phrase_time(workout->started_s);
    Path first;
    PendingFile pending;
    if (!path_in_data(&first,
                      phrase("routines/%s-%.10s.html", workout->routine.name, started.text).text,
                      fault) ||
        !path_make_parents(first.text, fault) || !path_unused(path, first.text, 1, fault) ||
        !pending_file_open(&pending, path->text, fault)) {
        return false;
    }
    html_begin(pending.file, workout->routine.title, started.text);
    html_element(pending.file, "p class=\"score\"", phrase_workout_summary(workout).text);
    for (size_t i = 0; i < workout->routine.steps.count; i++) {
        write_step(pending.file, workout, i);
    }
    html_end(pending.file);
    return pending_file_close(&pending, true, fault);
}
