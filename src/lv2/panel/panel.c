// The panel as an LV2 UI: a plain X11 window inside the host's, with a connection of its own.
#include "src/lv2/panel/panel.h"

#include "src/draw/cairo/cairo_pen.h"

#include <lv2/atom/forge.h>
#include <lv2/core/lv2_util.h>
#include <lv2/ui/ui.h>
#include <stdlib.h>
#include <string.h>

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <cairo-xlib.h>

enum { WIDTH = 760, HEIGHT = 500 };

typedef struct {
    Panel panel;
    LV2UI_Write_Function write;
    LV2UI_Controller host;
    LV2_Atom_Forge forge;
    LV2_URID transfer, hello, status, outcome;
    Display *display;
    Window window;
    XWindowAttributes attributes; // for its visual
    CairoPen *pen;
    int width, height;
    bool greeted, stale;
} Pane;

static void send_choice(Pane *pane) {
    ChoiceWire wire;
    _Alignas(8) uint8_t buffer[sizeof wire + sizeof(LV2_Atom_Vector)];
    if (choice_write(&pane->panel.choice, &wire)) {
        lv2_atom_forge_set_buffer(&pane->forge, buffer, sizeof buffer);
        lv2_atom_forge_vector(&pane->forge, sizeof(float), pane->forge.Float, wire.count,
                              wire.numbers);
        pane->write(pane->host, PORT_EVENTS, lv2_atom_total_size((const LV2_Atom *)buffer),
                    pane->transfer, buffer);
    } else {
        pane->greeted = false; // to hear what is still chosen
    }
}

static void act(Pane *pane, const Press *press) {
    Panel *panel = &pane->panel;
    switch (press->kind) {
    case PRESS_LIST:
        panel->listed = panel->listed == press->index ? OFFER_KINDS : (OfferKind)press->index;
        panel->first_listed = 0;
        break;
    case PRESS_PAGE:
        panel->first_listed = press->index;
        break;
    case PRESS_OFFER:
        offer_choose(&panel->offers, panel->listed, press->index, &panel->choice);
        panel->listed = OFFER_KINDS;
        send_choice(pane);
        break;
    case PRESS_PORT:
        panel->ports[press->index] = press->value;
        pane->write(pane->host, (uint32_t)press->index, sizeof press->value, 0, &press->value);
        break;
    }
}

// The wheel presses the lower or the higher side of a port, whichever it is over.
static const Press *press_at(const Panel *panel, const XButtonEvent *event) {
    const Press *press = panel->presses;
    const Press *const end = press + panel->press_count;
    while (press < end &&
           !(event->x >= press->rect.x && event->x < press->rect.x + press->rect.width &&
             event->y >= press->rect.y && event->y < press->rect.y + press->rect.height)) {
        press++;
    }
    if (press == end || event->button == Button1) {
        return press < end ? press : NULL;
    }
    if (press->kind != PRESS_PORT || (event->button != Button4 && event->button != Button5)) {
        return NULL;
    }
    const Press *lower =
        press[-1].kind == PRESS_PORT && press[-1].index == press->index ? press - 1 : press;
    const bool has_sides = lower + 1 < end && lower[1].index == lower->index;
    return has_sides ? lower + (event->button == Button4) : NULL;
}

// Drawn in memory, so that nothing is left on the server when the host destroys our window.
static void paint(Pane *pane) {
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, pane->width, pane->height);
    cairo_t *context = cairo_create(picture);
    panel_draw(cairo_pen_begin(pane->pen, context, true), (Rect){0, 0, pane->width, pane->height},
               &pane->panel);
    cairo_destroy(context);

    cairo_surface_t *window = cairo_xlib_surface_create(
        pane->display, pane->window, pane->attributes.visual, pane->width, pane->height);
    context = cairo_create(window);
    cairo_set_source_surface(context, picture, 0, 0);
    cairo_paint(context);
    cairo_destroy(context);
    cairo_surface_destroy(window);
    cairo_surface_destroy(picture);
    XStoreName(pane->display, pane->window, panel_words(&pane->panel).text);
    XSync(pane->display, False);
    pane->stale = false;
}

static int idle(LV2UI_Handle handle) {
    Pane *pane = handle;
    if (!pane->greeted) {
        const LV2_Atom hello = {0, pane->hello};
        pane->write(pane->host, PORT_EVENTS, sizeof hello, pane->transfer, &hello);
        pane->greeted = true;
    }
    while (XPending(pane->display)) {
        XEvent event;
        XNextEvent(pane->display, &event);
        const Press *press =
            event.type == ButtonPress ? press_at(&pane->panel, &event.xbutton) : NULL;
        pane->stale = true;
        if (press) {
            act(pane, press);
            paint(pane); // the next press is on the new picture
        } else if (event.type == ConfigureNotify) {
            pane->width = event.xconfigure.width;
            pane->height = event.xconfigure.height;

        } else if (event.type == DestroyNotify) {
            pane->window = None; // with the host's own
        }
    }
    if (pane->stale && pane->window) {
        paint(pane);
    }
    return 0;
}

static void hear_atom(Pane *pane, const LV2_Atom *atom) {
    Panel *panel = &pane->panel;
    const size_t head = sizeof(LV2_Atom_Vector_Body);
    ChoiceWire wire;
    if (atom->type == pane->status && atom->size == sizeof panel->status) {
        memcpy(&panel->status, atom + 1, atom->size);
    } else if (atom->type == pane->outcome && atom->size == sizeof panel->outcome) {
        memcpy(&panel->outcome, atom + 1, atom->size);
        panel->has_outcome = true;
    } else if (atom->type == pane->forge.Vector && atom->size >= head &&
               atom->size - head <= sizeof wire.numbers) {
        wire.count = (uint32_t)((atom->size - head) / sizeof(float));
        memcpy(wire.numbers, (const LV2_Atom_Vector *)atom + 1, atom->size - head);
        choice_read(&panel->choice, &wire);
    }
}

static void port_event(LV2UI_Handle handle, uint32_t port, uint32_t size, uint32_t format,
                       const void *buffer) {
    Pane *pane = handle;
    if (format == 0 && size == sizeof(float) && port < PORT_SCORE) {
        pane->stale = pane->stale || pane->panel.ports[port] != *(const float *)buffer;
        pane->panel.ports[port] = *(const float *)buffer;
    } else if (format == pane->transfer && port == PORT_NEWS) {
        hear_atom(pane, buffer);
        pane->stale = true;
    }
}

static void cleanup(LV2UI_Handle handle) {
    Pane *pane = handle;

    cairo_pen_free(pane->pen);

    XCloseDisplay(pane->display); // which destroys the window
    offers_cleanup(&pane->panel.offers);
    free(pane);
}

static LV2UI_Handle instantiate(const LV2UI_Descriptor *descriptor, const char *plugin,
                                const char *bundle, LV2UI_Write_Function write,
                                LV2UI_Controller host, LV2UI_Widget *widget,
                                const LV2_Feature *const *features) {
    (void)descriptor;
    (void)plugin;
    (void)bundle;
    LV2_URID_Map *map = lv2_features_data(features, LV2_URID__map);
    const LV2UI_Resize *resize = lv2_features_data(features, LV2_UI__resize);
    const Window parent = (Window)lv2_features_data(features, LV2_UI__parent);
    Pane *pane = map && parent ? calloc(1, sizeof *pane) : NULL;
    Display *display = pane ? XOpenDisplay(NULL) : NULL;
    if (!display) {
        free(pane);
        return NULL;
    }
    pane->write = write;
    pane->host = host;
    pane->transfer = map->map(map->handle, LV2_ATOM__eventTransfer);
    pane->hello = map->map(map->handle, HELLO_URI);
    pane->status = map->map(map->handle, STATUS_URI);
    pane->outcome = map->map(map->handle, OUTCOME_URI);
    lv2_atom_forge_init(&pane->forge, map);
    pane->panel.listed = OFFER_KINDS;
    offers_load(&pane->panel.offers);

    pane->display = display;
    pane->width = WIDTH;
    pane->height = HEIGHT;
    pane->window = XCreateSimpleWindow(display, parent, 0, 0, WIDTH, HEIGHT, 0, 0, 0);
    XSetWMNormalHints(display, pane->window,
                      &(XSizeHints){.flags = PMinSize | PBaseSize,
                                    .min_width = WIDTH,
                                    .min_height = HEIGHT,
                                    .base_width = WIDTH,
                                    .base_height = HEIGHT});
    XSelectInput(display, pane->window, ExposureMask | ButtonPressMask | StructureNotifyMask);
    XMapWindow(display, pane->window);
    XGetWindowAttributes(display, pane->window, &pane->attributes);
    pane->pen = cairo_pen_new();
    if (resize) {
        resize->ui_resize(resize->handle, WIDTH, HEIGHT);
    }
    *widget = (LV2UI_Widget)pane->window; // NOLINT(performance-no-int-to-ptr): as LV2 has it
    return pane;
}

static const void *extension_data(const char *uri) {
    static const LV2UI_Idle_Interface IDLE = {idle};
    return strcmp(uri, LV2_UI__idleInterface) == 0 ? &IDLE : NULL;
}

LV2_SYMBOL_EXPORT const LV2UI_Descriptor *lv2ui_descriptor(uint32_t index) {
    static const LV2UI_Descriptor DESCRIPTOR = {PANEL_URI, instantiate, cleanup, port_event,
                                                extension_data};
    return index == 0 ? &DESCRIPTOR : NULL;
}
