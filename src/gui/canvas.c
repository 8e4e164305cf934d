// Where the room's present scene is drawn.
#include "src/gui/window.h"

static void draw(GtkDrawingArea *area, cairo_t *context, int width, int height, gpointer data) {
    (void)area;
    const Window *window = data;
    scene_draw(cairo_pen_begin(window->pen, context, window->dark), (Rect){0, 0, width, height},
               window->room);
}

static void on_press(GtkGesture *gesture, int presses, double x, double y, Window *window) {
    (void)presses;
    GtkWidget *canvas = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture));
    const Rect rect = {0, 0, gtk_widget_get_width(canvas), gtk_widget_get_height(canvas)};
    Room *room = window->room;
    int32_t lane = 0;
    int32_t slot = 0;
    gtk_widget_grab_focus(canvas);
    if (room->view == VIEW_GRID && room->typing == TYPING_NONE &&
        grid_step_at(rect, room, (Point){x, y}, &lane, &slot)) {
        room_press_step(room, lane, slot);
        window_refresh(window);
    }
}

GtkWidget *canvas_new(Window *window) {
    GtkWidget *canvas =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "focusable",
                     true, "hexpand", true, "vexpand", true, NULL);
    GtkGesture *click = gtk_gesture_click_new();
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(canvas), draw, window, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(on_press), window);
    gtk_widget_add_controller(canvas, GTK_EVENT_CONTROLLER(click));
    return canvas;
}
