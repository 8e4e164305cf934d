// The window's pictures of the room, one file to a scene. They draw with a pen, and know no
// toolkit.
#pragma once

#include "src/app/stage.h"
#include "src/draw/pen.h"

// The present view. Of the menu and the editor, that is a preview of what is up.
void scene_draw(Pen *pen, Rect rect, const Room *room);

// The same in words, for a screen reader and the window's title. Like the picture, they stand still
// in a silence.
Phrase scene_words(const Room *room);

// Returns the height that it takes at that width. `pen` may be NULL.
double progress_draw(Pen *pen, double width, const Room *room, int32_t today);

// The step of the grid at a point of its scene. False if there is none.
bool grid_step_at(Rect rect, const Room *room, Point point, int32_t *lane, int32_t *slot);

// --- Private to this folder ---

// Sizes follow the window, so that a large one can be read from further away.
typedef struct {
    Pen *pen;
    const Room *room;
    double unit;  // 1 in the smallest window
    double small; // the size of lesser text
} Scene;

Scene scene_in(Pen *pen, Rect *rect, const Room *room); // takes the margins off

// Each takes the rows that it uses off the top, or for notices off the bottom.
void scene_paragraph(const Scene *scene, Rect *rect, Type type, const char *text,
                     double most_height);
void scene_lines(const Scene *scene, Rect *rect, const Lines *lines);
void scene_notices(const Scene *scene, Rect *rect, const Lines *more);

void preview_scene(const Scene *scene, Rect rect);
void play_scene(const Scene *scene, Rect rect);
void result_scene(const Scene *scene, Rect rect);
void rest_scene(const Scene *scene, Rect rect);
void summary_scene(const Scene *scene, Rect rect);
void kit_scene(const Scene *scene, Rect rect);
void sounds_scene(const Scene *scene, Rect rect);
void map_scene(const Scene *scene, Rect rect);
void calibrate_scene(const Scene *scene, Rect rect);
void learn_scene(const Scene *scene, Rect rect);
void grid_scene(const Scene *scene, Rect rect);

void routine_steps_draw(const Scene *scene, Rect rect, size_t first, bool as_summary);
void instrument_draw(const Scene *scene, Rect rect,
                     Pad asked); // the kit or the keyboard, lit as it is played

typedef struct {
    const ExerciseKind *kind;
    void (*explain)(const Scene *scene, Rect rect);
    void (*play)(const Scene *scene, Rect rect);
    void (*result)(const Scene *scene, Rect rect); // in place of the chart; may be NULL
} GameScenes;

extern const GameScenes TUNNEL_SCENES, SALVO_SCENES;
const GameScenes *game_scenes(const ExerciseKind *kind); // NULL for a drill
