// How parts are written on a staff, and edited on the step grid.
#include "src/app/draft.h"
#include "src/draw/engraving.h"
#include "src/formats/part_file.h"
#include "tests/support/test.h"

static Part *part_of(const char *tab) {
    write_text("part.tab", tab);
    Part *part = part_load("./part.tab", (MidiChoice){0}, &fault);
    require(part, "%s", fault.message);
    return part;
}

// Such as "8. 16 | r8 8 | [3 8 r8 8]": note values, with a bar between groups.
static Phrase written(const char *tab) {
    static Engraving engraving;
    Part *part = part_of(tab);
    const PartPlan plan = plan_of_whole(part);
    engrave_bar(&engraving, &plan, 0);
    Phrase text = {""};
    const Tuplet *tuplet = engraving.tuplets;
    for (size_t i = 0; i < engraving.chord_count; i++) {
        const Chord *chord = &engraving.chords[i];
        const bool in_tuplet = tuplet < engraving.tuplets + engraving.tuplet_count;
        text =
            phrase("%s%s%s%s%.0f%s", text.text,
                   i == 0                            ? ""
                   : chord->group != chord[-1].group ? " | "
                                                     : " ",
                   in_tuplet && tuplet->first == i ? phrase("[%d ", tuplet->number).text : "",
                   chord->notes.count ? "" : "r", 4 * exp2(chord->flags), chord->dotted ? "." : "");
        if (in_tuplet && tuplet->last == i) {
            text = phrase("%s]", text.text);
            tuplet++;
        }
    }
    part_free(part);
    return text;
}

TEST(rhythms_are_written_as_a_drummer_expects) {
    static const char *const CASES[][2] = {
        {"SD|o---o-o-o--o-o-o|", "4 | 8 8 | 8. 16 | r16 8 16"},
        {"SD|----oo-o--oooooo|", "r4 | 16 8 16 | r8 16 16 | 16 16 16 16"},
        {"SD|o-oooo-o-o--|", "[3 8 r8 8] | [3 8 8 8] | [3 r8 8 r8] | 4"},
        {"SD|oooo--ooooooo-ooo-o-----|",
         "[3 16 16 16] 8 | [6 16 16 16 16 16 16] | [3 8 16 16 8] | 4"},
        {"Time: 6/8\nSD|o-oo--|", "4 8 | 4."},
        {"Time: 7/8\nSD|ooooooo|", "8 8 | 8 8 | 8 8 8"},
        {"Swing: 60\nHH|xxxxxxxx|", "8 8 | 8 8 | 8 8 | 8 8"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_string_equal(written(CASES[i][0]).text, CASES[i][1]);
    }
}

static double length_beats(const Engraving *engraving, size_t index, Metre metre) {
    const Chord *chord = &engraving->chords[index];
    double beats = metre.unit / (4 * exp2(chord->flags)) * (chord->dotted ? 1.5 : 1);
    for (const Tuplet *tuplet = engraving->tuplets;
         tuplet < engraving->tuplets + engraving->tuplet_count; tuplet++) {
        beats *= index >= tuplet->first && index <= tuplet->last
                     ? exp2(floor(log2(tuplet->number))) / tuplet->number
                     : 1;
    }
    return beats;
}

static void assert_adds_up(const Part *part) {
    static Engraving engraving;
    const PartPlan plan = plan_of_whole(part);
    size_t notes = 0;
    for (int32_t bar = 0; bar < part->bars; bar++) {
        engrave_bar(&engraving, &plan, bar);
        double beat = 0;
        for (size_t i = 0; i < engraving.chord_count; i++) {
            assert_near(engraving.chords[i].beat, beat, 1e-9);
            beat += length_beats(&engraving, i, part->metre);
            notes += engraving.chords[i].notes.count;
        }
        assert_near(beat, part->metre.beats, 1e-9);
    }
    assert_int_equal(notes, part->notes.count);
}

static void assert_same_notes(const Part *one, const Part *other) {
    require(one->notes.count == other->notes.count && one->bars == other->bars, "%s has changed",
            one->name);
    for (const PartNote *note = one->notes.items; note < one->notes.items + one->notes.count;
         note++) {
        bool found = false;
        for (const PartNote *twin = other->notes.items;
             twin < other->notes.items + other->notes.count; twin++) {
            found = found || (fabs(twin->beat - note->beat) < 1e-3 && twin->note == note->note &&
                              twin->dynamic == note->dynamic && twin->ornament == note->ornament &&
                              twin->hand == note->hand);
        }
        require(found, "%s has lost note %d on beat %g", one->name, note->note, note->beat);
    }
}

TEST(every_built_in_part_adds_up_on_the_staff_and_survives_the_grid) {
    static Draft draft;
    Parts parts = {0};
    assert_ok(parts_load_all(&parts, &fault, &fault));
    for (size_t i = 0; i < parts.count; i++) {
        const Part *part = parts.items[i];
        char name[NAME_SIZE];
        if (part->keys) {
            assert_fails(draft_open(&draft, part, &fault), "");
            continue;
        }
        assert_adds_up(part);
        assert_ok(draft_open(&draft, part, &fault) &&
                  draft_save(&draft, text_of("Copy %zu", i), name, &fault));
        Part *saved = part_load(name, (MidiChoice){0}, &fault);
        require(saved, "%s", fault.message);
        assert_same_notes(part, saved);
        part_free(saved);
    }
    draft_cleanup(&draft);
    parts_cleanup(&parts);
}

TEST(an_empty_grid_is_not_saved_and_no_built_in_part_is_replaced) {
    static Draft draft;
    char name[NAME_SIZE];
    assert_ok(draft_open(&draft, NULL, &fault));
    assert_false(draft_save(&draft, "Nothing", name, &fault));
    draft_change(&draft);
    draft_add_bars(&draft, 1);
    assert_true(draft.part->bars == 2 && draft.part->notes.count == 2);
    assert_fails(draft_save(&draft, "Basic rock", name, &fault), "basic-rock");
    draft_cleanup(&draft);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rhythms_are_written_as_a_drummer_expects),
        cmocka_unit_test(every_built_in_part_adds_up_on_the_staff_and_survives_the_grid),
        cmocka_unit_test(an_empty_grid_is_not_saved_and_no_built_in_part_is_replaced),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
