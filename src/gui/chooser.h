// A list to choose from. Each row has a title and a remark, as plain text.
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

// Set the first three, and zero the rest. It must stay where it is.
typedef struct {
    void (*pick)(void *context, size_t place);
    void (*open)(void *context); // what has been picked
    void *context;
    GtkWidget *view;
    GtkStringList *rows;
    GtkSingleSelection *selection;
    guint next;   // the row that is put next
    guint chosen; // as it was last shown
    bool filling;
} Chooser;

GtkWidget *chooser_widget_new(Chooser *chooser, const char *name);

// Put every row, in order, and then end. Only those that differ are touched.
void chooser_put(Chooser *chooser, const char *title, const char *remark);
void chooser_end(Chooser *chooser, size_t chosen, bool is_active);
