#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/cli/request.h"
#include "src/report/result_json.h"
#include "src/report/wording.h"

static bool run(const Options *options, Fault *fault) {
    Exercise exercise;
    if (!request_drill(options, &exercise, fault)) {
        return false;
    }
    const Target target = drill_target(&exercise);
    if (option(options, FLAG_JSON)) {
        return json_finish(target_json(&target), our_output, fault);
    }
    console_print("%s", phrase_exercise(&exercise).text);
    return true;
}

const CommandSpec TARGET_COMMAND = {
    .name = "target",
    .arguments = "",
    .summary = "Print a round's tempo and bars",
    .examples = {"target --level hard --daily", "target --level easy --seed 7 --json"},
    .groups = GROUP_ROUND | GROUP_KIT,
    .run = run,
};
