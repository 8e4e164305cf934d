// Every instrument that Debian's packages install, live and in an export, with no display.
#include "tests/support/audio.h"
#include "tests/support/band.h"
#include "tests/support/stage.h"

#define FONT "/usr/share/sounds/sf2/TimGM6mb.sf2"
enum { RATE = 48000, BEAT = 7200, SILENCE = 8 * BEAT, PACKAGED = 19 };

// In the silence, so that all that is heard there is the instrument.
static void assert_sounds(const char *sound) {
    char flags[512];
    snprintf(flags, sizeof flags, "%s", sound);
    Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 1024});
    stage_hit(stage, SILENCE + 100, 36, 110);
    Run run = run_tempolock(
        0,
        text_of("play --bpm 400 --audible 1 --silent 1 --json " STAGE_PORTS " --sound %s", flags));
    require(run.json, "%s spoilt the JSON", flags);
    require(audio_peak(stage->sound + SILENCE, stage->recorded - SILENCE) > 0.001F,
            "%s was silent live", flags);
    run_cleanup(&run);
    stage_close(NULL);

    run = run_tempolock(0, "export last --force --json --stems stems");
    Audio kit = audio_read("stems/kit.wav");
    require(run.json && audio_peak(kit.samples, kit.frames) > 0.001F, "%s was silent in an export",
            flags);
    free(kit.samples);
    run_cleanup(&run);
}

static const char *file_for(const char *control) {
    return strstr(control, "SAMPLE") ? "kit/stroke.wav"
           : strstr(control, "kit") ? "kit/Tiny_full.xml --control midimapfile=kit/Midimap_full.xml"
                                    : FONT;
}

static int make_kit(void **state) {
    const int status = enter_sandbox(state);
    write_text("kit/Tiny_full.xml",
               "<drumkit name='Tiny' samplerate='48000' version='2.0'><channels><channel "
               "name='Main'/></channels>"
               "<instruments><instrument name='Kick' file='kick.xml'><channelmap in='Main' "
               "out='Main'/></instrument></instruments></drumkit>");
    write_text("kit/kick.xml",
               "<instrument name='Kick' version='2.0'><samples><sample name='one' power='1'>"
               "<audiofile channel='Main' file='stroke.wav' "
               "filechannel='1'/></sample></samples></instrument>");
    write_text("kit/Midimap_basic.xml", "<midimap></midimap>");
    write_text("kit/Midimap_full.xml", "<midimap><map note='36' instr='Kick'/></midimap>");
    Numbers beats_ms = band_record("kit/stroke.wav", (BandSetup){240, 0, 1, .rate_hz = RATE});
    ARRAY_CLEANUP(&beats_ms);
    return status | unsetenv("DISPLAY") | unsetenv("WAYLAND_DISPLAY");
}

TEST(each_sounds_or_is_refused_by_name_until_it_has_its_file) {
    Run list = run_tempolock(0, "plugins --json");
    const json_t *plugins = json_at(list.json, "plugins");
    assert_true(json_array_size(plugins) >= PACKAGED);
    for (size_t i = 0; i < json_array_size(plugins); i++) {
        const json_t *plugin = json_array_get(plugins, i);
        const char *uri = string_at(plugin, "uri");
        const char *control = json_string_value(json_array_get(json_at(plugin, "files"), 0));
        if (!control || strstr(control, "TUNING")) {
            assert_sounds(text_of("'%s'", uri));
            continue;
        }
        assert_sounds(text_of("'%s' --control %s=%s", uri, control, file_for(control)));
        stage_open((StageSetup){.rate_hz = RATE, .period_frames = 1024});
        assert_refused(1, text_of("play --json --sound '%s'", uri),
                       text_of("%s: it makes no sound without a file that it can read; give one "
                               "with --control %s=",
                               string_at(plugin, "name"), control));
        assert_refused(1, text_of("export last --wav bare.wav --sound '%s'", uri),
                       text_of("%s made no sound", string_at(plugin, "name")));
    }
    run_cleanup(&list);
}

TEST(a_drumgizmo_kit_is_loaded_by_its_file_and_every_export_of_it_is_the_same) {
    assert_sounds("kit/Tiny_full.xml --effect 'calf reverb' --effect 'ACE Compressor'");
    Audio first = audio_read("stems/kit.wav");
    for (int again = 0; again < 4; again++) {
        Run run = run_tempolock(0, "export last --force --stems stems");
        Audio kit = audio_read("stems/kit.wav");
        assert_memory_equal(kit.samples, first.samples, first.frames * sizeof(float));
        free(kit.samples);
        run_cleanup(&run);
    }
    free(first.samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(each_sounds_or_is_refused_by_name_until_it_has_its_file),
        STAGE_TEST(a_drumgizmo_kit_is_loaded_by_its_file_and_every_export_of_it_is_the_same),
    };
    return cmocka_run_group_tests(tests, make_kit, NULL);
}
