#include "src/lv2/host/world.h"

#include "midi/hush.h"

#include <lv2/atom/atom.h>
#include <lv2/midi/midi.h>
#include <lv2/presets/presets.h>
#include <lv2/resize-port/resize-port.h>
#include <stdio.h>

bool world_init(World *world, Fault *fault) {
    const char *const uris[URIS] = {LV2_CORE__InputPort,
                                    LV2_CORE__AudioPort,
                                    LV2_CORE__ControlPort,
                                    LV2_CORE__CVPort,
                                    LV2_ATOM__AtomPort,
                                    LV2_MIDI__MidiEvent,
                                    LV2_CORE__connectionOptional,
                                    LV2_PRESETS__Preset,
                                    "http://www.w3.org/2000/01/rdf-schema#label",
                                    LV2_RESIZE_PORT__minimumSize};
    *world = (World){.lilv = lilv_world_new()};
    if (!world->lilv) {
        return FAIL_MEMORY(fault);
    }
    lilv_world_load_all(world->lilv);
    for (int uri = 0; uri < URIS; uri++) {
        world->uris[uri] = lilv_new_uri(world->lilv, uris[uri]);
    }
    return true;
}

void world_cleanup(World *world) {
    for (int uri = 0; uri < URIS; uri++) {
        lilv_node_free(world->uris[uri]);
    }
    lilv_world_free(world->lilv);
}

bool world_port_is(const World *world, const LilvPlugin *plugin, uint32_t port, KnownUri kind) {
    return lilv_port_is_a(plugin, lilv_plugin_get_port_by_index(plugin, port), world->uris[kind]);
}

const char *world_port_symbol(const LilvPlugin *plugin, uint32_t port) {
    return lilv_node_as_string(
        lilv_port_get_symbol(plugin, lilv_plugin_get_port_by_index(plugin, port)));
}

int world_midi_port(const World *world, const LilvPlugin *plugin) {
    int midi_port = -1;
    bool sounds = false;
    for (uint32_t port = lilv_plugin_get_num_ports(plugin); port-- > 0;) {
        const bool input = world_port_is(world, plugin, port, URI_INPUT);
        sounds = sounds || (!input && world_port_is(world, plugin, port, URI_AUDIO));
        if (input && world_port_is(world, plugin, port, URI_ATOM) &&
            lilv_port_supports_event(plugin, lilv_plugin_get_port_by_index(plugin, port),
                                     world->uris[URI_MIDI_EVENT])) {
            midi_port = (int)port;
        }
    }
    return sounds ? midi_port : -1;
}

static void append(char list[PATH_SIZE], const char *item) {
    snprintf(list + strlen(list), PATH_SIZE - strlen(list), "%s%s", *list ? ", " : "", item);
}

LilvNode *world_find_preset(const World *world, const LilvPlugin *plugin, const char *name,
                            char names[PATH_SIZE]) {
    LilvNodes *presets = lilv_plugin_get_related(plugin, world->uris[URI_PRESET]);
    LilvNode *found = NULL;
    for (LilvIter *at = lilv_nodes_begin(presets); !found && !lilv_nodes_is_end(presets, at);
         at = lilv_nodes_next(presets, at)) {
        const LilvNode *preset = lilv_nodes_get(presets, at);
        lilv_world_load_resource(world->lilv, preset);
        LilvNode *label = lilv_world_get(world->lilv, preset, world->uris[URI_LABEL], NULL);
        const char *text = lilv_node_as_string(label ? label : preset);
        if (strcasecmp(text, name) == 0) {
            found = lilv_node_duplicate(preset);
        } else if (names) {
            append(names, text);
        }
        lilv_node_free(label);
    }
    lilv_nodes_free(presets);
    return found;
}

static void describe(const World *world, const LilvPlugin *plugin, PluginInfo *info) {
    LilvNode *name = lilv_plugin_get_name(plugin);
    *info = (PluginInfo){0};
    snprintf(info->uri, sizeof info->uri, "%s", lilv_node_as_uri(lilv_plugin_get_uri(plugin)));
    snprintf(info->name, sizeof info->name, "%s", name ? lilv_node_as_string(name) : info->uri);
    lilv_node_free(name);
    lilv_node_free(world_find_preset(world, plugin, "", info->presets));
    for (uint32_t port = 0; port < lilv_plugin_get_num_ports(plugin); port++) {
        if (world_port_is(world, plugin, port, URI_INPUT) &&
            world_port_is(world, plugin, port, URI_CONTROL)) {
            append(info->controls, world_port_symbol(plugin, port));
        }
    }
}

bool host_list(PluginInfos *plugins, Fault *fault) {
    World world;
    const int saved = hush();
    bool ok = world_init(&world, fault);
    const LilvPlugins *all = ok ? lilv_world_get_all_plugins(world.lilv) : NULL;
    for (LilvIter *at = ok ? lilv_plugins_begin(all) : NULL; ok && !lilv_plugins_is_end(all, at);
         at = lilv_plugins_next(all, at)) {
        const LilvPlugin *plugin = lilv_plugins_get(all, at);
        if (world_midi_port(&world, plugin) >= 0 &&
            strcmp(lilv_node_as_uri(lilv_plugin_get_uri(plugin)), "urn:tempolock:trainer") != 0) {
            PluginInfo info;
            describe(&world, plugin, &info);
            ok = ARRAY_PUSH(plugins, info) || FAIL_MEMORY(fault);
        }
    }
    world_cleanup(&world);
    unhush(saved);
    return ok;
}

bool host_resolve(const char *wanted, char uri[TEXT_SIZE], Fault *fault) {
    PluginInfos plugins = {0};
    char matches[PATH_SIZE] = "";
    size_t count = 0;
    const bool ok = host_list(&plugins, fault);
    for (size_t i = 0; i < plugins.count; i++) {
        const PluginInfo *plugin = &plugins.items[i];
        const bool exact =
            strcmp(plugin->uri, wanted) == 0 || strcasecmp(plugin->name, wanted) == 0;
        if (exact || strcasestr(plugin->name, wanted)) {
            memcpy(uri, plugin->uri, TEXT_SIZE);
            append(matches, plugin->name);
            count = exact ? 1 : count + 1;
        }
        if (exact) {
            break;
        }
    }
    ARRAY_CLEANUP(&plugins);
    if (ok && count == 0) {
        return FAIL(fault,
                    "'%s' is not auto, builtin or none, nor an installed LV2 instrument; "
                    "`tempolock plugins` lists those",
                    wanted);
    }
    return ok && (count == 1 ||
                  FAIL_USAGE(fault, "'%s' fits several instruments (%.600s); give more of the name",
                             wanted, matches));
}

bool host_locate(const char *uri, char bundle[PATH_SIZE], Fault *fault) {
    World world;
    const int saved = hush();
    const bool ok = world_init(&world, fault);
    LilvNode *node = ok ? lilv_new_uri(world.lilv, uri) : NULL;
    const LilvPlugin *plugin =
        node ? lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world.lilv), node) : NULL;
    char *path = plugin ? lilv_node_get_path(lilv_plugin_get_bundle_uri(plugin), NULL) : NULL;
    snprintf(bundle, PATH_SIZE, "%s", path ? path : "");
    lilv_free(path);
    lilv_node_free(node);
    world_cleanup(&world);
    unhush(saved);
    return ok;
}
