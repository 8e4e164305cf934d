#include "src/cli/commands.h"
#include "src/cli/report.h"
#include "src/cli/request.h"
#include "src/files/tap_table.h"
#include "src/files/text.h"

static bool read_take(const Options *options, const char *path, const Drill *drill, Take *take,
                      Fault *fault) {
    Bytes bytes = {0};
    Source source = {0};
    TEXT_COPY(source.name, path);
    bool ok = request_kit(options, "", &source.kit, fault) && file_read(path, &bytes, fault);
    if (ok && !tap_table_read(bytes.items, bytes.count, take, fault)) {
        fault_prefix(fault, "%s: ", path);
        ok = false;
    }
    ARRAY_CLEANUP(&bytes);
    double start_ms = ok ? take->messages.items[0].ms : 0;
    ok = ok && option_number(options, FLAG_START_MS, -1e13, 1e13, &start_ms, fault);
    for (size_t i = 0; ok && i < take->messages.count; i++) {
        take->messages.items[i].ms -= start_ms;
    }
    return ok && ((ARRAY_PUSH(&take->sources, source) && drill_unroll(drill, &take->schedule) &&
                   schedule_map_tempo(&take->schedule, 0, &take->tempo)) ||
                  FAIL_MEMORY(fault));
}

static bool run(const Options *options, Fault *fault) {
    Drill drill;
    if (options->words.count == 0) {
        return FAIL_USAGE(fault, "score needs a file; see `tempolock score --help`");
    }
    if (!request_drill(options, &drill, fault)) {
        return false;
    }
    Take take;
    take_init(&take, &drill, ORIGIN_TIME_TABLE);
    take.complete = true;
    Result result = {0};
    const bool ok = read_take(options, options->words.items[0], &drill, &take, fault) &&
                    (result_init(&result, &take) || FAIL_MEMORY(fault)) &&
                    report_result(&take, &result, option(options, FLAG_JSON), fault);
    result_cleanup(&result);
    take_cleanup(&take);
    return ok;
}

const CommandSpec SCORE_COMMAND = {
    .name = "score",
    .arguments = "FILE ",
    .summary = "Score a table of taps",
    .examples = {"score taps.csv --bpm 120 --audible 4 --silent 4"},
    .groups = GROUP_ROUND | GROUP_KIT | GROUP_FILE,
    .most_words = 1,
    .run = run,
};
