// The plugin's panel: what it knows, what it offers, and its picture.
#pragma once

#include "src/draw/pen.h"
#include "src/formats/kit_file.h"
#include "src/formats/part_file.h"
#include "src/lv2/plugin/news.h"

typedef enum { OFFER_DRILLS, OFFER_PARTS, OFFER_KITS, OFFER_KINDS } OfferKind;

// What the plugin can hold, of all that is built in or is the user's own.
typedef struct {
    ARRAY(Exercise) drills;
    Parts parts;
    Kits kits;
} Offers;

void offers_load(Offers *offers);
void offers_cleanup(Offers *offers);

// The first of each kind is "none".
size_t offers_count(const Offers *offers, OfferKind kind);
const char *offer_title(const Offers *offers, OfferKind kind, size_t place);
void offer_choose(const Offers *offers, OfferKind kind, size_t place, Choice *choice);
const char *choice_title(const Choice *choice, OfferKind kind);

typedef enum { PRESS_LIST, PRESS_OFFER, PRESS_PAGE, PRESS_PORT } PressKind;

// A place in the picture that can be pressed.
typedef struct {
    Rect rect;
    PressKind kind;
    size_t index; // of the kind of offer, the offer, the first on the page, or the port
    float value;  // that the port gets
} Press;

enum { MOST_PRESSES = 128 };

typedef struct {
    Offers offers;
    Choice choice;
    RoundStatus status;
    Outcome outcome;
    bool has_outcome;
    float ports[PORT_COUNT];
    OfferKind listed; // OFFER_KINDS while no list is open
    size_t first_listed;
    Press presses[MOST_PRESSES]; // as it was last drawn
    size_t press_count;
} Panel;

void panel_draw(Pen *pen, Rect rect, Panel *panel);
Phrase panel_words(const Panel *panel); // what is chosen, and the last score
