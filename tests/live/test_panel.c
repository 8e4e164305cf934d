// The plugin's panel, in jalv on a real X server.
#include "src/lv2/plugin/news.h"
#include "tests/support/display.h"

#include <dlfcn.h>
#include <glib.h>
#include <lv2/ui/ui.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RATE = 48000, BEAT = 7200 };

static Run jalv(const char *arguments) {
    return run_start(text_of("env LV2_PATH=\"$PWD/lv2\":/usr/lib/lv2 jalv.gtk3 %s", arguments));
}

static void quit(Run *host) {
    kill(host->pid, SIGTERM);
    run_wait(host);
    require(host->status == 0, "the host ended with %d: %s", host->status, host->err);
    run_cleanup(host);
}

// By the tile at the top, and then a row of the list's first column.
static void choose(unsigned long panel, int tile, int row) {
    xdotool(text_of("mousemove --window %lu %d 30 click 1 mousemove --window %lu 60 %d click 1",
                    panel, 130 + 250 * tile, panel, 70 + 27 * row));
}

TEST(two_panels_choose_apart_and_a_saved_one_comes_back) {
    assert_int_equal(
        mkdir("lv2", 0700) | symlink(text_of("%s", getenv("BUNDLE")), "lv2/tempolock.lv2"), 0);
    display_open(1600, 600);
    Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 512});
    for (int64_t step = 0; step < 32; step++) {
        stage_hit(stage, 4L * BEAT + step * BEAT / 4, 38, 100);
    }
    Run first = jalv("--jack-name rack -c bpm=400 -c audible=1 -c silent=1 " PLUGIN_URI);
    const unsigned long panel = display_await("panel: Click, then silence; Anything; General", 1);
    const unsigned long frame = display_await("^Tempo Lock$", 1);
    choose(panel, 1, 1);
    display_await("; Single stroke roll; General", 1);
    choose(panel, 2, 1);
    display_await("; Single stroke roll; general-midi$", 1);

    assert_int_equal(jack_connect(stage->ears, "rack:out_l", "ears:in") |
                         jack_connect(stage->ears, "pads:out", "rack:midi_in"),
                     0);
    jack_transport_start(stage->ears);
    display_await("; scored 1000$", 1);
    jack_transport_stop(stage->ears);
    choose(panel, 0, 1);
    display_await("panel: Easy; Single stroke roll", 1);

    xdotool(text_of("windowfocus --sync %lu key ctrl+s", frame));
    xdotool(text_of("windowfocus --sync %lu", display_await("^Save State$", 1)));
    g_autofree char *folder = g_get_current_dir();
    xdotool(text_of("type --delay 2 '%s/saved'", folder));
    for (int polls = 0; access("saved/state.ttl", R_OK) != 0; patience(&polls, "the saved state")) {
        xdotool("key Return sleep 0.3");
    }

    Run second = jalv(PLUGIN_URI);
    display_await("panel: Click, then silence; Anything; General", 1);
    display_await("panel: Easy; Single stroke roll", 1);
    quit(&second);
    quit(&first);

    first = jalv("-l saved");
    display_await("panel: Easy; Single stroke roll; general-midi$", 1);
    quit(&first);
}

static LV2_URID map_uri(LV2_URID_Map_Handle handle, const char *uri) {
    (void)handle;
    return g_quark_from_string(uri);
}

static void count_writes(LV2UI_Controller writes, uint32_t port, uint32_t size, uint32_t protocol,
                         const void *buffer) {
    (void)size;
    (void)protocol;
    (void)buffer;
    *(int *)writes += port == PORT_EVENTS;
}

// As a DAW does with two tracks, whose panels are closed and opened again.
TEST(one_process_opens_two_panels_twice_over) {
    display_open(800, 600);
    LV2_URID_Map map = {NULL, map_uri};
    const LV2_Feature parent = {
        LV2_UI__parent,
        GSIZE_TO_POINTER(strtoul(xdotool("search --maxdepth 0 --name ''"), NULL, 10))};
    const LV2_Feature *const features[] = {&(LV2_Feature){LV2_URID__map, &map}, &parent, NULL};
    for (int opening = 0; opening < 2; opening++) {
        void *library = dlopen(text_of("%s/panel.so", getenv("BUNDLE")), RTLD_NOW);
        void *symbol = library ? dlsym(library, "lv2ui_descriptor") : NULL;
        require(symbol, "cannot load the panel");
        LV2UI_DescriptorFunction find = NULL;
        memcpy(&find, &symbol, sizeof find);
        const LV2UI_Descriptor *descriptor = find(0);
        const LV2UI_Idle_Interface *idler = descriptor->extension_data(LV2_UI__idleInterface);
        LV2UI_Handle panels[2];
        LV2UI_Widget widget = NULL;
        int writes = 0;
        for (int i = 0; i < 2; i++) {
            panels[i] = descriptor->instantiate(descriptor, PLUGIN_URI, "", count_writes, &writes,
                                                &widget, features);
            assert_int_equal(idler->idle(panels[i]), 0);
        }
        display_await("^Tempo Lock panel", 2);
        assert_true(writes == 2 && display_shot().changes > 1000);
        descriptor->cleanup(panels[0]);
        descriptor->cleanup(panels[1]);
        dlclose(library);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPLAY_TEST(two_panels_choose_apart_and_a_saved_one_comes_back),
        DISPLAY_TEST(one_process_opens_two_panels_twice_over),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
