// The shelves, what is on one, and a preview. A round's fields, or the list of sounds, may replace
// the lists.
#include "engine/exercise/drill_edit.h"
#include "src/gui/window.h"

static void pick_shelf(void *context, size_t place) {
    Window *window = context;
    room_pick(window->room, window->listed_shelves[place], 0);
    window_refresh(window);
}

static void pick_entry(void *context, size_t place) {
    Window *window = context;
    room_pick(window->room, window->room->menu.shelves.shelf, place);
    window_refresh(window);
}

static void open_shelf(void *context) {
    const Window *window = context;
    pick_entry(context, window->room->menu.shelves.place);
}

static void start(void *context) {
    open_shelf(context);
    window_act(context, ROOM_START);
}

static void pick_sound(void *context, size_t place) {
    const Window *window = context;
    window->room->offer_place = place;
}

static void choose_sound(void *context) {
    window_act(context, ROOM_START);
}

// Its tag is twice the field, and one more for the button that raises it.
static void on_turn(GtkWidget *button, Window *window) {
    room_turn(window->room, (Field)(tag_of(button) / 2), tag_of(button) % 2 ? 1 : -1);
    window_refresh(window);
}

static GtkWidget *field_new(Window *window, Field field) {
    FieldRow *row = &window->fields[field];
    row->row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    row->value = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "hexpand", true, "ellipsize",
                              PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(row->row, "field");
    gtk_box_append(GTK_BOX(row->row), gtk_label_new(FIELD_NAMES[field]));
    gtk_box_append(GTK_BOX(row->row), row->value);
    for (int raises = 0; raises < 2; raises++) {
        GtkWidget *button =
            button_new(raises ? "+" : "−", G_CALLBACK(on_turn), window, 2 * (int)field + raises);
        name_widget(button, phrase("%s: %s", FIELD_NAMES[field], raises ? "more" : "less").text);
        gtk_box_append(GTK_BOX(row->row), button);
    }
    return row->row;
}

GtkWidget *library_page_new(Window *window) {
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *lists = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *fields = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *right = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    window->shelves = (Chooser){pick_shelf, open_shelf, window};
    window->entries = (Chooser){pick_entry, start, window};
    gtk_box_append(GTK_BOX(lists), chooser_widget_new(&window->shelves, "Groups"));
    gtk_box_append(GTK_BOX(lists), chooser_widget_new(&window->entries, "Exercises"));
    for (int field = 0; field < FIELD_COUNT; field++) {
        gtk_box_append(GTK_BOX(fields), field_new(window, (Field)field));
    }
    window->browser = g_object_new(GTK_TYPE_STACK, "hexpand", false, NULL);
    gtk_stack_add_named(GTK_STACK(window->browser), lists, "lists");
    gtk_stack_add_named(GTK_STACK(window->browser),
                        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", fields, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "name", "Settings", NULL),
                        "fields");

    window->sounds = (Chooser){pick_sound, choose_sound, window};
    gtk_stack_add_named(GTK_STACK(window->browser), chooser_widget_new(&window->sounds, "Sounds"),
                        "sounds");
    window->preview = canvas_new(window);
    GtkWidget *tools = control_row_new(window, window->tools, COUNT_OF(window->tools));
    gtk_widget_add_css_class(tools, "tools");
    gtk_box_append(GTK_BOX(right), window->preview);
    gtk_box_append(GTK_BOX(right), tools);
    gtk_box_append(GTK_BOX(page), window->browser);
    gtk_box_append(GTK_BOX(page), right);
    return page;
}

static void show_lists(Window *window) {
    const Menu *menu = &window->room->menu;
    const Shelves *shelves = &menu->shelves;
    size_t count = 0;
    size_t chosen = 0;
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        if (shelves_shows(shelves, (Shelf)shelf)) {
            chosen = shelf == (int)shelves->shelf ? count : chosen;
            window->listed_shelves[count++] = (Shelf)shelf;
            chooser_put(&window->shelves, SHELF_NAMES[shelf], "");
        }
    }
    chooser_end(&window->shelves, chosen, menu->on_shelves);
    for (size_t place = 0; place < shelves->listed.count; place++) {
        const Entry *entry = shelves_entry(shelves, place);
        chooser_put(&window->entries, entry->title, room_best_of(window->room, entry).text);
    }
    chooser_end(&window->entries, shelves->place, !menu->on_shelves);
}

static void show_fields(const Window *window) {
    const Room *room = window->room;
    const Exercise exercise = menu_exercise(&room->menu);
    for (int field = 0; field < FIELD_COUNT; field++) {
        const FieldRow *row = &window->fields[field];
        const bool has = menu_has_field(&room->menu, (Field)field);
        gtk_widget_set_visible(row->row, has);
        gtk_label_set_text(GTK_LABEL(row->value),
                           has ? phrase_field(&exercise, (Field)field).text : "");
        (field == (int)room->field ? gtk_widget_add_css_class
                                   : gtk_widget_remove_css_class)(row->row, "active");
    }
}

static void show_sounds(Window *window) {
    const Room *room = window->room;
    for (size_t i = 0; i < room->offers.count; i++) {
        const SoundOffer *offer = &room->offers.items[i];
        chooser_put(&window->sounds, phrase_offer(offer).text,
                    room_uses_offer(room, offer) ? "in use" : offer->group);
    }
    chooser_end(&window->sounds, room->offer_place, true);
}

void library_page_show(Window *window) {
    const View view = window->room->view;
    gtk_stack_set_visible_child_name(GTK_STACK(window->browser), view == VIEW_EDIT     ? "fields"
                                                                 : view == VIEW_SOUNDS ? "sounds"
                                                                                       : "lists");
    if (view == VIEW_EDIT) {
        show_fields(window);
    } else {
        (view == VIEW_SOUNDS ? show_sounds : show_lists)(window);
    }
}
