// The practice room in a window. Each part has a function that makes it, and one that makes it show
// the room as it now is.
#pragma once

#include "src/draw/cairo/cairo_pen.h"
#include "src/gui/chooser.h"
#include "src/scenes/scenes.h"

// Shows a room that is open until the player leaves.
bool window_run(Room *room, bool (*stop_requested)(void), Fault *fault);

// --- Private to this folder ---

typedef struct {
    GtkWidget *button, *word, *hint;
} ControlButton;

typedef struct {
    GtkWidget *row, *value;
} FieldRow;

enum { TABS = 3, VOLUMES = 3 };

typedef struct {
    Room *room;
    bool (*stop_requested)(void);
    GtkApplication *application;
    GtkWidget *frame, *pages;
    CairoPen *pen;
    View view;     // that the widgets were last set for
    Typing typing; // likewise
    bool showing;  // so a widget's change is ours, and not the player's

    GtkWidget *stage, *preview, *progress; // canvases
    GtkWidget *top_bar, *tabs[TABS], *search;
    GtkWidget *browser; // the lists, or the fields
    Chooser shelves, entries, takes, sounds;
    Shelf listed_shelves[SHELF_COUNT];
    FieldRow fields[FIELD_COUNT];
    GtkWidget *prompt_row, *prompt, *entry, *history_notice;
    ControlButton controls[2 * ACTION_COUNT], tools[ACTION_COUNT];
    GtkWidget *volumes[VOLUMES], *click, *pads, *lanes, *themes[THEME_COUNT];

    GtkCssProvider *style;
    bool system_is_dark, dark;
    int32_t type_px;

    guint timer, ticker, inhibitor; // 0 for none
    int32_t idle_polls;
    bool was_moving;
} Window;

bool is_library(View view);          // it has a list or fields beside its picture
void window_refresh(Window *window); // after anything that was done to the room
void window_act(Window *window, RoomAction action);
void window_toggle_full_screen(Window *window);

// A button that leaves the focus where it is, so that Enter still starts a round.
GtkWidget *button_new(const char *label, GCallback clicked, Window *window, int tag);
int tag_of(gpointer widget);
void name_widget(GtkWidget *widget, const char *name); // for a screen reader

GtkWidget *canvas_new(Window *window);

GtkWidget *top_bar_new(Window *window);
void top_bar_show(Window *window);
void top_bar_go(Window *window, int tab);
void top_bar_open_file(Window *window);

GtkWidget *preferences_new(Window *window);
void preferences_show(Window *window);

GtkWidget *library_page_new(Window *window);
void library_page_show(Window *window);

GtkWidget *progress_page_new(Window *window);
void progress_page_show(Window *window);

GtkWidget *control_row_new(Window *window, ControlButton *buttons, size_t count);
GtkWidget *prompt_new(Window *window);
void controls_show(Window *window);

void input_attach(Window *window);

void style_init(Window *window);
void style_show(Window *window);
