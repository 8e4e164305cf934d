// The two boards, and at the end, how each subdivision was placed.
#include "engine/base/maths.h"
#include "engine/games/salvo/salvo.h"
#include "engine/games/salvo/wording.h"
#include "src/tui/screens.h"

enum { LABEL_COLUMNS = 3, STATUS_ROWS = 5, NO_STEP = -1 };

// How one board is drawn.
typedef struct {
    const SalvoRules *rules;
    const ShotMap *map;
    const Fleet *fleet; // NULL while it is hidden
    int32_t lifted;
    int32_t column, row; // to light up, or NO_STEP
} Board;

static void draw_cell(const Board *board, Cell cell, Box box) {
    static const char *const ECHOES[] = {NULL, "~", "#", "-", "?"};
    static const char *const MARKS[] = {NULL, "o", "X", "**"};
    const Mark mark = board->map->marks[cell];
    const Echo echo = board->map->echoes[cell];
    const int32_t ship = board->fleet ? fleet_ship_at(board->fleet, cell) : NO_SHIP;
    const int middle = (box.rows - 1) / 2;
    for (int row = 0; ship != NO_SHIP && mark != MARK_SUNK && row < box.rows; row++) {
        paint_run(box, row, 0, box.columns, INK_PLAIN,
                  ship == board->lifted ? GLYPH_SHADE : GLYPH_FULL);
    }
    if (mark != MARK_NONE) {
        paint_centred(box, middle, mark == MARK_MISS ? INK_AHEAD : INK_BEHIND, MARKS[mark]);
    } else if (ship != NO_SHIP) {
        // Ships may touch, so each cell says which it belongs to.
        paint_inverse(box, middle, box.columns / 2,
                      echo == ECHO_SHIP ? "!" : phrase("%c", 'A' + ship).text);
    } else if (echo != ECHO_NONE) {
        paint_centred(box, middle, echo == ECHO_SHIP ? INK_STRONG : INK_FAINT, ECHOES[echo]);
    } else {
        paint_centred(box, middle, INK_FAINT, glyph_text(GLYPH_DOT));
    }
}

static void draw_label(const Board *board, int32_t step, bool lit, Box box) {
    const Phrase label = phrase_step(board->rules, step);
    const int column = (box.columns - 1) / 2;
    if (lit) {
        paint_inverse(box, (box.rows - 1) / 2, column, label.text);
    } else {
        paint_text(box, (box.rows - 1) / 2, column,
                   step % board->rules->subdivision > 0 ? INK_FAINT : INK_STRONG, label.text);
    }
}

static void draw_board(const Board *board, const char *title, Box box) {
    const int size = board->rules->size;
    Phrase heading = phrase("%s:", title);
    for (int32_t ship = 0; ship < board->map->count; ship++) {
        heading = board->map->sunk[ship] ? phrase("%s -", heading.text)
                                         : phrase("%s %d", heading.text, board->map->lengths[ship]);
    }
    paint_text(box_cut_top(&box, 1), 0, LABEL_COLUMNS, INK_STRONG, heading.text);

    const int cell_rows = (int)clamp(floor((box.rows - 1.0) / size), 1, 3);
    const int cell_columns =
        (int)clamp(floor((box.columns - LABEL_COLUMNS - 1.0) / size), 2, 2 * cell_rows + 2);
    for (int32_t row = -1; row < size; row++) {
        Box line = box_cut_top(&box, row < 0 ? 1 : cell_rows);
        Box label = box_cut_left(&line, LABEL_COLUMNS);
        label.columns--;
        if (row >= 0) {
            draw_label(board, row, row == board->row, label);
        }
        for (int32_t column = 0; column < size; column++) {
            const Box place = box_cut_left(&line, cell_columns);
            if (row < 0) {
                draw_label(board, column, column == board->column, place);
            } else {
                draw_cell(board, row * size + column, place);
            }
        }
    }
}

// A stroke stays lit. Until then a light runs along with the count, but never in a silent game.
static int32_t lit_step(const Battle *battle, int32_t bar, double beat) {
    const double step =
        (beat - (2 * battle->phrase + bar) * battle->bar_beats) * battle->rules.subdivision;
    if (!battle->aiming || battle->picks[bar].order != ORDER_NONE) {
        return battle->aiming ? battle->picks[bar].step : NO_STEP;
    }
    return battle->rules.silent || step < 0 ? NO_STEP : (int32_t)step;
}

static Phrase prompt(const Battle *battle, double beat) {
    if (beat < -0.25) {
        return phrase("Count-in");
    }
    if (!battle->aiming) {
        return phrase("Listen");
    }
    if (battle->rules.silent) {
        return phrase("Keep counting: the column in the first bar, the row in the second");
    }
    return phrase("%s", beat < (2 * battle->phrase + 1) * battle->bar_beats - 0.25
                            ? "Play the COLUMN"
                            : "Play the ROW");
}

static void draw_status(const Battle *battle, double beat, Box box) {
    const bool begun = battle->picks[0].order != ORDER_NONE || battle->picks[1].order != ORDER_NONE;
    const Pick *picks = begun ? battle->picks : battle->last_picks;
    const Duel *duel = &battle->duel;
    paint_inverse(box, 0, 0, phrase(" %s ", prompt(battle, beat).text).text);
    // A figure for the column would help to place the row.
    if (!begun || !battle->rules.silent) {
        paint_text(box, 1, 0, INK_PLAIN,
                   phrase("Column %-20s Row %s", phrase_pick(&battle->rules, picks[0]).text,
                          phrase_pick(&battle->rules, picks[1]).text)
                       .text);
    }
    paint_text(box, 2, 0, INK_STRONG, battle_news(battle, SIDE_PLAYER, beat).text);
    paint_text(box, 3, 0, INK_BEHIND, battle_news(battle, SIDE_OPPONENT, beat).text);
    paint_text(box, 4, 0, INK_FAINT,
               phrase("Snare shoots, high tom pings%s%s",
                      duel->moved[SIDE_PLAYER] ? "" : ", low tom moves a ship",
                      duel_may_reshuffle(duel) ? ", ride reshuffles" : "")
                   .text);
}

static void draw(const Room *room, Box box) {
    const Battle *battle = room->now->run.state;
    const double beat = room->now->round.heard_beat;
    const Duel *duel = battle_heard(battle, beat);
    const Side aimed_at = battle->lifted != NO_SHIP || battle->picks[0].order == ORDER_MOVE
                              ? SIDE_PLAYER
                              : SIDE_OPPONENT;
    box_cut_top(&box, box.rows >= STATUS_ROWS + battle->rules.size + 3);
    draw_status(battle, beat, box_cut_bottom(&box, STATUS_ROWS));
    if (box.rows >= battle->rules.size + 4) {
        paint_text(box_cut_bottom(&box, 2), 0, LABEL_COLUMNS, INK_FAINT,
                   "o miss   X hit   ** sunk   Sonar: # ship, ~ water; ? and - once stale");
    }
    const Box halves[SIDE_NONE] = {
        [SIDE_OPPONENT] = {box.top, box.left, box.rows, box.columns / 2},
        [SIDE_PLAYER] = {box.top, box.left + box.columns / 2, box.rows, box.columns / 2}};
    for (int side = 0; side < SIDE_NONE; side++) {
        const bool lit = side == (int)aimed_at;
        const Board board = {&battle->rules,
                             &duel->shot_maps[side],
                             side == SIDE_PLAYER ? &duel->fleets[side] : NULL,
                             battle->lifted,
                             lit ? lit_step(battle, 0, beat) : NO_STEP,
                             lit ? lit_step(battle, 1, beat) : NO_STEP};
        draw_board(&board, side == SIDE_PLAYER ? "Your fleet" : "Their fleet", halves[side]);
    }
}

static void draw_placing(const Room *room, Box box) {
    const Battle *battle = room->shown.result->run.state;
    enum { FIGURE_COLUMNS = 30 };
    double reach_ms = 20;
    for (int32_t step = 0; step < battle->rules.size; step++) {
        reach_ms = fmax(reach_ms, fabs(battle->errors_ms[step].mean));
    }
    const int reach = (int)fmin(30, (box.columns - FIGURE_COLUMNS - 2) / 2.0);
    const int centre = FIGURE_COLUMNS + reach;
    paint_text(box, 0, 0, INK_FAINT, "Step  Strokes  On average");
    paint_text(box, 0, centre - 7, INK_AHEAD, "early");
    paint_text(box, 0, centre + 3, INK_BEHIND, "late");
    for (int32_t step = 0; step < battle->rules.size; step++) {
        const Moments *errors = &battle->errors_ms[step];
        const int length = (int)nearest(errors->mean / reach_ms * reach);
        paint_text(box, step + 1, 0, INK_PLAIN,
                   phrase("%-5s %7.0f  %s", phrase_step(&battle->rules, step).text, errors->count,
                          phrase_lateness(moments_mean(errors)).text)
                       .text);
        paint_run(box, step + 1, length < 0 ? centre + length : centre + 1, abs(length),
                  length < 0 ? INK_AHEAD : INK_BEHIND, GLYPH_HEAVY);
        paint_run(box, step + 1, centre, 1, INK_STRONG, GLYPH_AXIS);
    }
}

const Picture SALVO_PICTURE = {&SALVO, draw, draw_placing};
