// What is installed.
#include "midi/hush.h"
#include "src/lv2/host/world.h"

#include <glib.h>
#include <string.h>

// Plugins that are built on Qt start it even with no window, and abort where there is no display.
// Nor may it take over the main loop or the toolkit of our own window.
void host_prepare_environment(void) {
    g_setenv("QT_QPA_PLATFORM", "offscreen", true);
    g_setenv("QT_NO_GLIB", "1", true);
    g_unsetenv("QT_QPA_PLATFORMTHEME");
    g_unsetenv("QT_STYLE_OVERRIDE");
}

static bool find_words(const World *world, const LilvPlugin *plugin, PluginInfo *info) {
    Parameters parameters = world_parameters(world, plugin);
    bool ok = true;
    lilv_node_free(world_find_preset(world, plugin, "", &info->presets));
    for (uint32_t port = 0; ok && port < lilv_plugin_get_num_ports(plugin); port++) {
        if (world_port_is(world, plugin, port, URI_INPUT) &&
            world_port_is(world, plugin, port, URI_CONTROL)) {
            ok = ARRAY_PUSH(&info->controls, g_intern_string(world_port_symbol(plugin, port)));
        }
    }
    for (size_t i = 0; ok && i < parameters.count; i++) {
        Words *words = parameter_takes_file(&parameters.items[i]) ? &info->files : &info->controls;
        ok = ARRAY_PUSH(words, parameters.items[i].name);
    }
    ARRAY_CLEANUP(&parameters);
    return ok;
}

static int compare(const void *first, const void *second) {
    const PluginInfo *one = first;
    const PluginInfo *other = second;
    return one->kind != other->kind ? (int)one->kind - (int)other->kind
                                    : g_ascii_strcasecmp(one->name, other->name);
}

bool host_list(PluginInfos *plugins, bool in_full, Fault *fault) {
    World world;
    const int saved = hush();
    bool ok = world_init(&world, fault);
    const LilvPlugins *all = ok ? lilv_world_get_all_plugins(world.lilv) : NULL;
    for (LilvIter *at = ok ? lilv_plugins_begin(all) : NULL; ok && !lilv_plugins_is_end(all, at);
         at = lilv_plugins_next(all, at)) {
        const LilvPlugin *plugin = lilv_plugins_get(all, at);
        const PluginInfo info = {world_kind_of(&world, plugin),
                                 g_intern_string(lilv_node_as_uri(lilv_plugin_get_uri(plugin))),
                                 world_name_of(plugin)};
        ok = info.kind == PLUGIN_OTHER ||
             (ARRAY_PUSH(plugins, info) &&
              (!in_full || find_words(&world, plugin, ARRAY_LAST(plugins)))) ||
             FAIL_MEMORY(fault);
    }
    world_cleanup(&world);
    unhush(saved);
    if (plugins->count) {
        qsort(plugins->items, plugins->count, sizeof *plugins->items, compare);
    }
    return ok;
}

void plugin_infos_cleanup(PluginInfos *plugins) {
    for (size_t i = 0; i < plugins->count; i++) {
        ARRAY_CLEANUP(&plugins->items[i].presets);
        ARRAY_CLEANUP(&plugins->items[i].controls);
        ARRAY_CLEANUP(&plugins->items[i].files);
    }
    ARRAY_CLEANUP(plugins);
}

bool host_resolve(const char *wanted, bool is_effect, SoundUnit *unit, Fault *fault) {
    PluginInfos plugins = {0};
    g_autoptr(GString) matches = g_string_new("");
    const char *other_kind = NULL;
    size_t count = 0;
    bool exact = false;
    const bool ok = host_list(&plugins, false, fault);
    for (size_t i = 0; !exact && i < plugins.count; i++) {
        const PluginInfo *plugin = &plugins.items[i];
        const bool is_named =
            strcmp(plugin->uri, wanted) == 0 || strcasecmp(plugin->name, wanted) == 0;
        if ((plugin->kind == PLUGIN_EFFECT) != is_effect) {
            other_kind = is_named ? plugin->name : other_kind;
        } else if (is_named || strcasestr(plugin->name, wanted)) {
            *unit = (SoundUnit){plugin->uri, plugin->name};
            g_string_append_printf(matches, "%s%s", count ? ", " : "", plugin->name);
            count = is_named ? 1 : count + 1;
            exact = is_named;
        }
    }
    plugin_infos_cleanup(&plugins);
    if (ok && count == 0 && other_kind) {
        return FAIL(fault, "%s is an %s; give it to --%s", other_kind,
                    is_effect ? "instrument" : "effect", is_effect ? "sound" : "effect");
    }
    if (ok && count == 0) {
        return FAIL(fault, "'%s' is not %s; `tempolock plugins` lists those", wanted,
                    is_effect ? "an installed LV2 effect"
                              : "auto, builtin or none, nor a file, a saved sound, nor an "
                                "installed LV2 instrument");
    }
    return ok &&
           (count == 1 || FAIL_USAGE(fault, "'%s' fits several %s (%.600s); give more of the name",
                                     wanted, is_effect ? "effects" : "instruments", matches->str));
}

bool host_locate(const char *uri, char bundle[PATH_SIZE], Fault *fault) {
    World world;
    const int saved = hush();
    const bool ok = world_init(&world, fault);
    const LilvPlugin *plugin = ok ? world_find_plugin(&world, uri) : NULL;
    char *path = plugin ? lilv_node_get_path(lilv_plugin_get_bundle_uri(plugin), NULL) : NULL;
    g_strlcpy(bundle, path ? path : "", PATH_SIZE);
    lilv_free(path);
    world_cleanup(&world);
    unhush(saved);
    return ok;
}
