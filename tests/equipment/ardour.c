#include "tests/equipment/ardour.h"

#include <glib.h>
#include <signal.h>
#include <unistd.h>

#define SUPERCLOCK_HZ 282240000.0

// Ardour 7.3 now and then loses the server while it opens or changes a session. That start does not
// count.
static Run run_lua(const char *first, const char *rest) {
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *script = g_strdup_printf(
        "dofile('%s/../equipment/ardour.lua')\nlocal session = '%s/session'\n%s\npause(0.3)\n"
        "io.stderr:write(AudioEngine:running() and 'opened well\\n' or 'opened "
        "badly\\n')\n%s\nclose_session()\n",
        FIXTURE_FOLDER, folder, first, rest);
    write_text("script.lua", script);
    for (int attempt = 0; attempt < 15; attempt++) {
        Run run = run_start(
            text_of("env HOME='%s' XDG_CACHE_HOME='%s' ardour7-lua script.lua", folder, folder));
        g_autofree char *said = NULL;
        for (int polls = 0; polls < 2000 && !(said && strstr(said, "opened ")); polls++) {
            usleep(10000);
            free(said);
            said = read_text(text_of("err-%d", run.number));
        }
        if (strstr(said, "opened well")) {
            return run;
        }
        kill(run.pid, SIGKILL);
        run_wait(&run);
        print_message("Ardour starts again\n");
        run_cleanup(&run);
    }
    test_fail(__FILE__, __LINE__, "Ardour would not start");
}

static void edit_session(const char *pattern, const char *replacement) {
    g_autofree char *before = read_text(ARDOUR_SESSION);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    require(g_regex_match(regex, before, 0, NULL), "the session has no %s", pattern);
    g_autofree char *after = g_regex_replace_literal(regex, before, -1, 0, replacement, 0, NULL);
    write_text(ARDOUR_SESSION, after);
}

static char *tempo_element(const Song *song, double bpm, double quarters) {
    return g_strdup_printf(
        "<Tempo npm='%g' enpm='%g' note-type='4' type='Tempo::Constant' active='1' "
        "locked-to-meter='0' continuing='0' sclock='%.0f' quarters='%.0f:0' bbt='%.0f|1|0' "
        "omega='0'/>",
        bpm, bpm, quarters * 60 / song->bpm * SUPERCLOCK_HZ, quarters,
        1 + quarters * song->beat_unit / 4 / song->bar_beats);
}

void ardour_prepare(const Song *song, const char *setup, bool master) {
    g_mkdir_with_parents("config/ardour7", 0700);
    write_text("config/ardour7/config",
               "<Ardour><Config/><TransportMasters current='JACK Transport'><TransportMaster "
               "type='Engine' name='JACK Transport' removeable='0'/></TransportMasters></Ardour>");
    // A new track's outputs are connected a moment later.
    Run run = run_lua(text_of("os.execute('rm -rf session') create_session(session, 'take', 48000) "
                              "pause(0.3) %s pause(0.7)",
                              setup),
                      "save()");
    run_wait(&run);
    require(!strstr(run.out, "Error") && !strstr(run.err, "Error"), "%s%s", run.out, run.err);
    run_cleanup(&run);
    g_autofree char *first = tempo_element(song, song->bpm, 0);
    g_autofree char *second = tempo_element(song, song->second_bpm, song->change_quarters);
    edit_session(
        "<Tempos>.*</Meters>",
        text_of("<Tempos>%s%s</Tempos><Meters><Meter note-value='%d' divisions-per-bar='%d' "
                "sclock='0' quarters='0:0' bbt='1|1|0'/></Meters>",
                first, song->change_quarters > 0 ? second : "", song->beat_unit, song->bar_beats));
    edit_session("\"external-sync\" value=\".\"", "'external-sync' value='1'");
    edit_session("\"jack-time-master\" value=\".\"",
                 text_of("'jack-time-master' value='%d'", master));
}

Run ardour_open(const char *opening, const char *closing) {
    const Run run = run_lua(
        text_of("load_session(session, 'take') pause(0.3) ARDOUR.config():set_clicking(true) %s",
                opening),
        text_of("await_file('done') %s", closing));
    witness_connect("ardour:Click/audio_out 1", "ears:theirs");
    return run;
}

void ardour_close(Run *ardour) {
    write_text("done", "");
    run_wait(ardour);
}
