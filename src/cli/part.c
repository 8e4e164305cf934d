#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/cli/request.h"
#include "src/formats/part_file.h"
#include "src/report/part_json.h"
#include "src/report/tab_writer.h"

#include <math.h>

static bool print_json(const Parts *parts, const PartRecords *records, Fault *fault) {
    json_t *list = json_array();
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = parts->items[i];
        const PartRecord *record = part_record_of(records, part);
        json_array_append_new(
            list,
            json_pack("{so so so so so si so so}", "name", json_name(part->name), "title",
                      json_name(part->title), "style", json_name(part->style), "about",
                      json_name(part->about), "bpm", json_figure(part->bpm), "bars", part->bars,
                      "best", record ? json_integer(record->best_score) : json_null(), "clean_bpm",
                      json_figure(record ? record->clean_bpm : NAN)));
    }
    return json_finish(json_pack("{so}", "parts", list), our_output, fault);
}

static void print_plain(const Parts *parts, const PartRecords *records) {
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = parts->items[i];
        const Phrase record = phrase_part_record(part_record_of(records, part));
        console_print("%-26s %-9s %3.0f BPM%s%s", part->name, part->style, part->bpm,
                      *record.text ? "   " : "", record.text);
    }
    const PartAdvice advice = coach_choose_part(parts->items, parts->count, records);
    console_line("\nScales and arpeggios come in any key, as in e-flat-major-scale.");
    console_print("The coach proposes %s at %.6g BPM: %s.", advice.part->name, advice.bpm,
                  advice.why.text);
}

static bool list_parts(const Options *options, Fault *fault) {
    Library *library = request_library();
    if (!library_list_parts(library, fault)) {
        return false;
    }
    library_study_once(library);
    if (option(options, FLAG_JSON)) {
        return print_json(&library->listed, &library->records, fault);
    }
    print_plain(&library->listed, &library->records);
    return true;
}

static bool run(const Options *options, Fault *fault) {
    const StringList *words = &options->words;
    if (words->count == 0 || (words->count == 1 && strcmp(words->items[0], "list") == 0)) {
        return list_parts(options, fault);
    }
    if (words->count != 2 || strcmp(words->items[0], "show") != 0) {
        return FAIL_USAGE(fault,
                          "part takes list, or show and a part; see `tempolock part --help`");
    }
    Recipe recipe = options_recipe(options);
    recipe_set(&recipe, RECIPE_PART, words->items[1]);
    const Part *part = library_part(request_library(), &recipe, fault);
    if (part && !option(options, FLAG_JSON)) {
        tab_write(our_output, part);
    }
    return part && (!option(options, FLAG_JSON) || json_finish(part_json(part), our_output, fault));
}

const CommandSpec PART_COMMAND = {
    .name = "part",
    .arguments = "[list | show PART] ",
    .summary = "List the rudiments, grooves, fills and scales, or print a part",
    .examples = {"part list", "part show single-paradiddle", "part show piece.mid --hand left"},
    .groups = GROUP_PART,
    .most_words = 2,
    .run = run,
};
