// The commands of the present view as buttons, each with its key and its pad; and the line in which
// a name or a file is typed.
#include "src/gui/window.h"

static void on_click(GtkWidget *button, Window *window) {
    window_act(window, (RoomAction)tag_of(button));
}

static GtkWidget *line_new(const char *style) {
    return g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                        (const char *[]){style, NULL}, NULL);
}

GtkWidget *control_row_new(Window *window, ControlButton *buttons, size_t count) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_widget_add_css_class(row, "controls");
    for (ControlButton *each = buttons; each < buttons + count; each++) {
        GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                        "valign", GTK_ALIGN_CENTER, NULL);
        *each = (ControlButton){button_new(NULL, G_CALLBACK(on_click), window, 0), line_new("word"),
                                line_new("remark")};
        gtk_box_append(GTK_BOX(lines), each->word);
        gtk_box_append(GTK_BOX(lines), each->hint);
        gtk_button_set_child(GTK_BUTTON(each->button), lines);
        gtk_box_append(GTK_BOX(row), each->button);
    }
    return row;
}

// Someone at the kit wants the pad, and finds the key in the tooltip.
static void show_button(const ControlButton *each, Control control, Phrase pad, bool with_hint) {
    const char *key = room_key_name(control.action);
    const Phrase word = phrase("%c%s", g_ascii_toupper(*control.word), control.word + 1);
    g_object_set_data(G_OBJECT(each->button), "tag", GINT_TO_POINTER(control.action));
    if (g_strcmp0(gtk_label_get_text(GTK_LABEL(each->word)), word.text) != 0) {
        gtk_label_set_text(GTK_LABEL(each->word), word.text);
        gtk_widget_set_tooltip_text(each->button, *key ? phrase("Key: %s", key).text : NULL);
        name_widget(each->button, word.text);
    }
    gtk_label_set_text(GTK_LABEL(each->hint), *pad.text ? pad.text : key);
    gtk_widget_set_visible(each->hint, with_hint);
    (control.action == ROOM_START ? gtk_widget_add_css_class
                                  : gtk_widget_remove_css_class)(each->button, "main");
}

static Phrase pad_for(const Room *room, RoomAction action) {
    bool twice = false;
    const Phrase name = room_trigger_name(room, (Action)action, &twice);
    return phrase("%s%s", name.text, *name.text && twice ? " ×2" : "");
}

static void show_only(const ControlButton *buttons, size_t count, size_t shown) {
    for (size_t i = 0; i < count; i++) {
        gtk_widget_set_visible(buttons[i].button, i < shown);
    }
}

static void show_prompt(const Window *window) {
    const Room *room = window->room;
    const bool asks = room->typing == TYPING_NAME || room->typing == TYPING_FILE;
    const char *prompt = room->typing == TYPING_NAME ? "Name" : "File, folder or link";
    gtk_widget_set_visible(window->prompt_row, asks);
    if (asks && window->typing != room->typing) {
        gtk_label_set_text(GTK_LABEL(window->prompt), prompt);
        name_widget(window->entry, prompt);
        gtk_editable_set_text(GTK_EDITABLE(window->entry), room->typed);
    }
}

void controls_show(Window *window) {
    const Room *room = window->room;
    const bool in_library = is_library(room->view);
    Control of_pads[ACTION_COUNT];
    Control others[ACTION_COUNT];
    const size_t count = room_controls(room, of_pads);
    const size_t more = room_more_controls(room, others);
    for (size_t i = 0; i < count; i++) {
        show_button(&window->controls[i], of_pads[i], pad_for(room, of_pads[i].action), true);
    }
    for (size_t i = 0; i < more; i++) {
        show_button(in_library ? &window->tools[i] : &window->controls[count + i], others[i],
                    (Phrase){""}, !in_library);
    }
    show_only(window->controls, COUNT_OF(window->controls), count + (in_library ? 0 : more));
    show_only(window->tools, COUNT_OF(window->tools), in_library ? more : 0);
    show_prompt(window);
}

static void on_typed(GtkEditable *entry, const Window *window) {
    if (!window->showing) {
        room_set_typed(window->room, gtk_editable_get_text(entry));
    }
}

GtkWidget *prompt_new(Window *window) {
    window->prompt_row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    window->prompt = gtk_label_new("");
    window->entry = g_object_new(GTK_TYPE_ENTRY, "hexpand", true, NULL);
    g_signal_connect(window->entry, "changed", G_CALLBACK(on_typed), window);
    gtk_widget_add_css_class(window->prompt_row, "controls");
    gtk_box_append(GTK_BOX(window->prompt_row), window->prompt);
    gtk_box_append(GTK_BOX(window->prompt_row), window->entry);
    return window->prompt_row;
}
