// The tabs, the search, and opening a file.
#include "src/gui/window.h"

static const struct {
    const char *name;
    View view;
} PLACES[TABS] = {{"Library", VIEW_HOME}, {"Progress", VIEW_HISTORY}, {"Kit", VIEW_KIT}};

void top_bar_go(Window *window, int tab) {
    room_go(window->room, PLACES[tab].view);
    window_refresh(window);
}

static void on_tab(GtkWidget *button, Window *window) {
    top_bar_go(window, tag_of(button));
}

static void on_search(GtkEditable *entry, Window *window) {
    Room *room = window->room;
    if (window->showing) {
        return;
    }
    if (room->typing != TYPING_SEARCH) {
        room_go(room, VIEW_HOME);
        room_act(room, ROOM_SEARCH);
        window->typing = TYPING_SEARCH; // it has the focus already
    }
    room_set_typed(room, gtk_editable_get_text(entry));
    window_refresh(window);
}

static void on_chosen(GtkFileChooser *dialog, int response, Window *window) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(dialog) : NULL;
    if (file && g_file_peek_path(file)) {
        room_open_file(window->room, g_file_peek_path(file));
        window_refresh(window);
    }
    g_object_unref(dialog);
}

void top_bar_open_file(Window *window) {
    GtkFileChooserNative *dialog =
        gtk_file_chooser_native_new("Open a song, a part or a routine", GTK_WINDOW(window->frame),
                                    GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    g_signal_connect(dialog, "response", G_CALLBACK(on_chosen), window);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), true);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

static void on_open(GtkWidget *button, Window *window) {
    (void)button;
    top_bar_open_file(window);
}

GtkWidget *top_bar_new(Window *window) {
    GtkBox *bar = g_object_new(GTK_TYPE_BOX, "spacing", 4, "name", "Top", NULL);
    window->top_bar = GTK_WIDGET(bar);
    for (int tab = 0; tab < TABS; tab++) {
        window->tabs[tab] = button_new(PLACES[tab].name, G_CALLBACK(on_tab), window, tab);
        gtk_widget_add_css_class(window->tabs[tab], "tab");
        gtk_widget_set_tooltip_text(window->tabs[tab], phrase("Key: F%d", tab + 1).text);
        gtk_box_append(bar, window->tabs[tab]);
    }
    window->search = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "Search", "hexpand", true,
                                  "halign", GTK_ALIGN_END, NULL);
    name_widget(window->search, "Search the library");
    g_signal_connect(window->search, "changed", G_CALLBACK(on_search), window);
    gtk_box_append(bar, window->search);
    GtkWidget *open = button_new("Open…", G_CALLBACK(on_open), window, 0);
    gtk_widget_set_tooltip_text(open, "A song, a part or a routine. You can also drop one on the "
                                      "window, or paste a Groove Scribe link.");
    gtk_box_append(bar, open);
    gtk_box_append(bar, preferences_new(window));
    return window->top_bar;
}

static View place_of(const Room *room) {
    if (room->view == VIEW_SOUNDS || (room->view >= VIEW_LEARN && room->view <= VIEW_CALIBRATE)) {
        return VIEW_KIT;
    }
    if (room->view == VIEW_RESULT && room->shown.stored) {
        return VIEW_HISTORY;
    }
    return room->view == VIEW_EDIT || room->view == VIEW_GRID ? VIEW_HOME : room->view;
}

void top_bar_show(Window *window) {
    const Room *room = window->room;
    const char *search = room->typing == TYPING_SEARCH             ? room->typed
                         : room->menu.shelves.shelf == SHELF_FOUND ? room->menu.shelves.search
                                                                   : "";
    gtk_widget_set_visible(window->top_bar, room->view != VIEW_PLAY);
    gtk_widget_set_sensitive(window->top_bar, room_can_go(room));
    for (int tab = 0; tab < TABS; tab++) {
        (place_of(room) == PLACES[tab].view
             ? gtk_widget_add_css_class
             : gtk_widget_remove_css_class)(window->tabs[tab], "active");
    }
    if (g_strcmp0(gtk_editable_get_text(GTK_EDITABLE(window->search)), search) != 0 &&
        (window->typing != TYPING_SEARCH || room->typing != TYPING_SEARCH)) {
        gtk_editable_set_text(GTK_EDITABLE(window->search), search);
    }
}
