// The computer's keyboard, and what is dropped or pasted.
#include "src/gui/window.h"

static const struct {
    guint key;
    RoomAction action;
} KEYS[] = {
    {GDK_KEY_Return, ROOM_START},      {GDK_KEY_KP_Enter, ROOM_START},
    {GDK_KEY_Escape, ROOM_STOP},       {GDK_KEY_Up, ROOM_PREVIOUS},
    {GDK_KEY_Down, ROOM_DOWN},         {GDK_KEY_Right, ROOM_NUDGE_FASTER},
    {GDK_KEY_Left, ROOM_NUDGE_SLOWER},
};

static bool action_of(guint key, RoomAction *action) {
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (KEYS[i].key == key) {
            *action = KEYS[i].action;
            return true;
        }
    }
    return room_action_of_key((int)gdk_keyval_to_unicode(key), action);
}

// A link, a path, or a file's URI.
static void open_text(Window *window, const char *text) {
    g_autofree char *wanted = g_strstrip(g_strdup(text));
    g_autofree char *path = g_filename_from_uri(wanted, NULL, NULL);
    room_open_file(window->room, path ? path : wanted);
    window_refresh(window);
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer window) {
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (text) {
        open_text(window, text);
    }
}

static gboolean on_drop(Window *window, const GValue *value) {
    g_autofree char *text = G_VALUE_HOLDS_STRING(value) ? g_value_dup_string(value)
                                                        : g_file_get_uri(g_value_get_object(value));
    open_text(window, text);
    return room_can_go(window->room);
}

static bool press_with_control(Window *window, guint key, bool is_typing) {
    if (key == GDK_KEY_v && !is_typing) {
        gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window->frame), NULL, on_pasted,
                                      window);
    } else if (key == GDK_KEY_o && room_can_go(window->room)) {
        top_bar_open_file(window);
    } else if (key == GDK_KEY_f) {
        gtk_widget_grab_focus(window->search);
    } else if (key == GDK_KEY_q) {
        gtk_window_close(GTK_WINDOW(window->frame));
    } else {
        return false;
    }
    return true;
}

// What Tab has reached keeps the keys that work it.
static bool is_for_widget(GtkWidget *focus, guint key) {
    const bool presses = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space;
    if (GTK_IS_EDITABLE(focus)) {
        return key == GDK_KEY_space ||
               !(presses || key == GDK_KEY_Escape || key == GDK_KEY_Up || key == GDK_KEY_Down);
    }
    return focus &&
           (gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) || (GTK_IS_BUTTON(focus) && presses));
}

static bool press(Window *window, GtkWidget *focus, guint key) {
    RoomAction action;
    if (focus && gtk_widget_is_ancestor(focus, window->search) &&
        window->room->typing == TYPING_NONE) {
        return gtk_widget_grab_focus(window->preview);
    }
    if (room_type(window->room, (int)gdk_keyval_to_unicode(key))) {
        window_refresh(window);
        return true;
    }
    const bool is_command = action_of(key, &action);
    if (is_command) {
        window_act(window, action);
    }
    return is_command;
}

static gboolean on_key(Window *window, guint key, guint code, GdkModifierType modifiers) {
    (void)code;
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window->frame));
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) {
        return modifiers & GDK_CONTROL_MASK &&
               press_with_control(window, key, GTK_IS_EDITABLE(focus));
    }
    if (key == GDK_KEY_F11) {
        window_toggle_full_screen(window);
        return true;
    }
    if (key >= GDK_KEY_F1 && key < GDK_KEY_F1 + TABS) {
        top_bar_go(window, (int)(key - GDK_KEY_F1));
        return true;
    }
    return !is_for_widget(focus, key) && press(window, focus, key);
}

void input_attach(Window *window) {
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), window);
    gtk_widget_add_controller(window->frame, keys);

    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(drop, (GType[]){G_TYPE_FILE, G_TYPE_STRING}, 2);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(window->frame, GTK_EVENT_CONTROLLER(drop));
}
