// The pictures, one file to a screen.
#pragma once

#include "src/app/room.h"
#include "src/app/stage.h"
#include "src/report/wording.h"
#include "src/tui/paint.h"

// The whole terminal: a title, the present view, and its controls.
void screens_draw(const Room *room);

void home_draw(const Room *room, Box box);
void result_draw(const Room *room, Box box);
void help_draw(const Room *room, Box box);
void learn_draw(const Room *room, Box box);

void pads_draw(const Room *room, Box box); // one row of them, each lit when it is hit

void drift_draw(const Room *room, Box box);             // the result's chart, if it has one
void part_preview_draw(const PartPlan *plan, Box *box); // takes the rows that it uses

// How a kind of exercise looks.
typedef struct {
    const ExerciseKind *kind;
    void (*play)(const Room *room, Box box);
    void (*result)(const Room *room, Box box); // in place of the chart; may be NULL
} Picture;

extern const Picture DRILL_PICTURE, TUNNEL_PICTURE, SALVO_PICTURE, PART_PICTURE;

const Picture *picture_of(const Exercise *exercise);

void edit_draw(const Room *room, Box box);
void sounds_draw(const Room *room, Box box);
void history_draw(const Room *room, Box box);
void rest_draw(const Room *room, Box box);
void summary_draw(const Room *room, Box box);
void routine_preview_draw(const Workout *workout, Box *box); // takes the rows that it uses
void prepare_draw(const Room *room, Box box);
void tapping_draw(const Room *room, Box box);

typedef struct {
    size_t count, chosen;
    Phrase (*line)(const void *context, size_t index);
    const void *context;
} List;

void list_draw(const List *list, Box box);
