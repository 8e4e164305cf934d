#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/formats/json.h"
#include "src/lv2/host/host.h"

static json_t *list_json(char *list) {
    json_t *items = json_array();
    for (char *end = NULL; *list; list = end ? end + 2 : "") {
        end = strstr(list, ", ");
        if (end) {
            *end = '\0';
        }
        json_array_append_new(items, json_name(list));
    }
    return items;
}

static void print_line(const char *label, const char *text) {
    if (*text) {
        console_print("%s%s", label, text);
    }
}

static bool run(const Options *options, Fault *fault) {
    const bool json = option(options, FLAG_JSON);
    PluginInfos plugins = {0};
    json_t *list = json_array();
    bool ok = host_list(&plugins, fault);
    for (size_t i = 0; ok && i < plugins.count; i++) {
        PluginInfo *plugin = &plugins.items[i];
        if (json) {
            json_array_append_new(list, json_pack("{so so so so}", "uri", json_name(plugin->uri),
                                                  "name", json_name(plugin->name), "presets",
                                                  list_json(plugin->presets), "controls",
                                                  list_json(plugin->controls)));
        } else {
            print_line("", plugin->name);
            print_line("  ", plugin->uri);
            print_line("  Presets: ", plugin->presets);
            print_line("  Controls: ", plugin->controls);
        }
    }
    if (ok && !json && plugins.count == 0) {
        puts("No LV2 instrument is installed. Debian's avldrums.lv2 is a good kit.");
    }
    ok = ok && (!json || json_finish(json_pack("{sO}", "plugins", list), stdout, fault));
    json_decref(list);
    ARRAY_CLEANUP(&plugins);
    return ok;
}

const CommandSpec PLUGINS_COMMAND = {
    .name = "plugins",
    .arguments = "",
    .summary = "List the LV2 instruments that --sound can play the pads through",
    .examples = {"plugins"},
    .run = run,
};
