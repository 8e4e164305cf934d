// The window's life: its pages, and looking at the room.
#include "src/gui/window.h"
#include "src/formats/text.h"

#define APPLICATION_ID "org.tempolock.TempoLock"

// The audio thread may not wake us, so we look: less often the longer nothing has happened. A
// moving picture is also looked at once a frame.
enum { IDLE_POLL_MS = 30, DOZING_POLL_MS = 125, POLLS_TO_DOZE = 100 };

GtkWidget *button_new(const char *label, GCallback clicked, Window *window, int tag) {
    GtkWidget *button = label ? gtk_button_new_with_label(label) : gtk_button_new();
    gtk_widget_set_focus_on_click(button, false);
    g_object_set_data(G_OBJECT(button), "tag", GINT_TO_POINTER(tag));
    g_signal_connect(button, "clicked", clicked, window);
    return button;
}

int tag_of(gpointer widget) {
    return GPOINTER_TO_INT(g_object_get_data(widget, "tag"));
}

void name_widget(GtkWidget *widget, const char *name) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

bool is_library(View view) {
    return view == VIEW_HOME || view == VIEW_EDIT || view == VIEW_SOUNDS;
}

static GtkWidget *canvas_of(const Window *window) {
    return is_library(window->view)       ? window->preview
           : window->view == VIEW_HISTORY ? window->progress
                                          : window->stage;
}

static void keep_awake(Window *window) {
    const bool playing =
        window->view == VIEW_PLAY || window->view == VIEW_REST || window->view == VIEW_RESULT;
    if (playing && !window->inhibitor) {
        window->inhibitor = gtk_application_inhibit(window->application, GTK_WINDOW(window->frame),
                                                    GTK_APPLICATION_INHIBIT_IDLE, "Practising");
    } else if (!playing && window->inhibitor) {
        gtk_application_uninhibit(window->application, window->inhibitor);
        window->inhibitor = 0;
    }
}

static void change_view(Window *window) {
    Room *room = window->room;
    const View before = window->view;
    window->view = room->view;
    if (room->view == VIEW_HISTORY) {
        room_study_progress(room);
    } else if (is_library(room->view) && !is_library(before)) {
        room_study_bests(room);
    }
    gtk_stack_set_visible_child_name(GTK_STACK(window->pages), is_library(room->view) ? "library"
                                                               : room->view == VIEW_HISTORY
                                                                   ? "progress"
                                                                   : "stage");
    if (!is_library(room->view) || !is_library(before)) {
        gtk_widget_grab_focus(canvas_of(window));
    }
    keep_awake(window);
}

static void show_widgets(Window *window) {
    window->showing = true;
    if (window->view != window->room->view) {
        change_view(window);
    }
    style_show(window);
    top_bar_show(window);
    preferences_show(window);
    controls_show(window);
    if (is_library(window->view)) {
        library_page_show(window);
    } else if (window->view == VIEW_HISTORY) {
        progress_page_show(window);
    }
    if (window->typing != window->room->typing) {
        window->typing = window->room->typing;
        gtk_widget_grab_focus(window->typing == TYPING_NONE     ? canvas_of(window)
                              : window->typing == TYPING_SEARCH ? window->search
                                                                : window->entry);
    }
    window->showing = false;
}

static void show_words(const Window *window) {
    Phrase words = scene_words(window->room);
    TEXT_CLEAN(words.text, words.text);
    const Phrase title = phrase("Tempo Lock: %s", words.text);
    if (g_strcmp0(gtk_window_get_title(GTK_WINDOW(window->frame)), title.text) != 0) {
        gtk_window_set_title(GTK_WINDOW(window->frame), title.text);
        name_widget(window->stage, words.text);
        name_widget(window->preview, words.text);
    }
}

// An idle picture is not drawn at all; a moving one is drawn once more after it has settled.
static void show_room(Window *window) {
    Room *room = window->room;
    const bool moving = room_is_moving(room);
    if (room->changed) {
        show_widgets(window);
    }
    if (room->changed || moving || window->was_moving) {
        show_words(window);
        gtk_widget_queue_draw(canvas_of(window));
        window->idle_polls = 0;
    }
    window->was_moving = moving;
    room->changed = false;
    if (room->leaving || window->stop_requested()) {
        g_application_quit(G_APPLICATION(window->application));
    }
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
    (void)widget;
    (void)clock;
    Window *window = data;
    room_poll(window->room);
    show_room(window);
    window->ticker = window->was_moving ? window->ticker : 0;
    return window->was_moving;
}

static gboolean on_timer(gpointer data);

static void look_again(Window *window) {
    if (window->was_moving && !window->ticker) {
        window->ticker = gtk_widget_add_tick_callback(window->frame, on_frame, window, NULL);
    }
    g_clear_handle_id(&window->timer, g_source_remove);
    window->timer = g_timeout_add(
        window->idle_polls < POLLS_TO_DOZE ? IDLE_POLL_MS : DOZING_POLL_MS, on_timer, window);
}

static gboolean on_timer(gpointer data) {
    Window *window = data;
    window->timer = 0;
    window->idle_polls += window->idle_polls < POLLS_TO_DOZE;
    room_poll(window->room);
    show_room(window);
    look_again(window);
    return G_SOURCE_REMOVE;
}

void window_refresh(Window *window) {
    window->room->changed = true;
    show_room(window);
    look_again(window);
}

void window_act(Window *window, RoomAction action) {
    room_act(window->room, action);
    window_refresh(window);
}

void window_toggle_full_screen(Window *window) {
    GtkWindow *frame = GTK_WINDOW(window->frame);
    (gtk_window_is_fullscreen(frame) ? gtk_window_unfullscreen : gtk_window_fullscreen)(frame);
}

static gboolean on_close(Window *window) {
    window->room->leaving = true;
    window_refresh(window);
    return true;
}

static void open_frame(Window *window) {
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    window->frame = gtk_application_window_new(window->application);
    window->pages = g_object_new(GTK_TYPE_STACK, "vexpand", true, "hhomogeneous", false,
                                 "vhomogeneous", false, NULL);
    window->stage = canvas_new(window);
    gtk_stack_add_named(GTK_STACK(window->pages), window->stage, "stage");
    gtk_stack_add_named(GTK_STACK(window->pages), library_page_new(window), "library");
    gtk_stack_add_named(GTK_STACK(window->pages), progress_page_new(window), "progress");
    gtk_box_append(GTK_BOX(column), top_bar_new(window));
    gtk_box_append(GTK_BOX(column), window->pages);
    gtk_box_append(GTK_BOX(column), prompt_new(window));
    gtk_box_append(GTK_BOX(column),
                   control_row_new(window, window->controls, COUNT_OF(window->controls)));
    gtk_window_set_child(GTK_WINDOW(window->frame), column);
    gtk_window_set_icon_name(GTK_WINDOW(window->frame), "tempolock");
    g_signal_connect_swapped(window->frame, "close-request", G_CALLBACK(on_close), window);
    input_attach(window);
    style_init(window);
    window_refresh(window);
    gtk_window_present(GTK_WINDOW(window->frame));
}

bool window_run(Room *room, bool (*stop_requested)(void), Fault *fault) {
    gtk_disable_setlocale(); // numbers keep their decimal point
    g_set_prgname("tempolock");
    if (!gtk_init_check()) {
        return FAIL(
            fault, "the display cannot be opened; `tempolock play` is the same room in a terminal");
    }
    if (!room->settings.welcomed && !room->demo && room->view == VIEW_HOME) {
        room_go(room, VIEW_KIT);
        room->settings.welcomed = true;
    }
    Window window = {room, stop_requested,
                     gtk_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE),
                     .pen = cairo_pen_new(), .view = VIEW_COUNT};
    g_signal_connect_swapped(window.application, "activate", G_CALLBACK(open_frame), &window);
    g_application_run(G_APPLICATION(window.application), 0, NULL);

    window.showing = true;
    g_clear_handle_id(&window.timer, g_source_remove);
    gtk_window_destroy(GTK_WINDOW(window.frame));
    g_object_unref(window.style);
    g_object_unref(window.application);
    cairo_pen_free(window.pen);
    return true;
}
