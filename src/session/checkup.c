#include "src/session/checkup.h"

#include "src/jack/cards.h"
#include "src/jack/rig.h"
#include "src/lv2/host/host.h"
#include "src/lv2/plugin/ports.h"
#include "src/report/wording.h"

#include <errno.h>
#include <unistd.h>

// Beyond these, a kit played through us feels slow, and a click is taken to be wireless.
#define SLOW_PERIOD_MS 12.0
#define SLOW_OUTPUT_MS 60.0

const char *const HEALTH_NAMES[HEALTH_KINDS] = {"ok", "advice", "problem"};

// The remedy is kept only if it is needed.
static void add(Checkup *checkup, const char *subject, Health health, Phrase found,
                const char *remedy) {
    checkup->items[checkup->count++] =
        (Check){subject, health, found, phrase("%s", health == HEALTH_GOOD ? "" : remedy)};
}

static void check_server(Checkup *checkup, const JackRig *jack) {
    const Driver *driver = jack->driver;
    const uint32_t frames = driver_period_frames(driver);
    const double period_ms = 1000.0 * frames / driver->rate_hz;
    add(checkup, "server", HEALTH_GOOD,
        *jack->server.news.text
            ? jack->server.news
            : phrase("%s, at %u Hz", driver->on_pipewire ? "PipeWire" : "JACK", driver->rate_hz),
        "");
    add(checkup, "period", period_ms > SLOW_PERIOD_MS ? HEALTH_ADVICE : HEALTH_GOOD,
        phrase("%u frames, or %.1f ms", frames, period_ms),
        phrase("Scores are as exact, but a kit that sounds through tempolock feels slow. %s",
               driver->on_pipewire ? "Try `pw-metadata -n settings 0 clock.force-quantum 256`."
               : jack->server.pid  ? "This card keeps no shorter one; try another with --card."
                                   : "Try `jack_bufsize 256`.")
            .text);
    const bool real_time = server_runs_us_in_real_time();
    add(checkup, "real-time", real_time ? HEALTH_GOOD : HEALTH_ADVICE,
        phrase(real_time
                   ? "The audio thread has real-time priority"
                   : "The audio thread has no real-time priority, so a busy machine can cause "
                     "dropouts"),
        driver->on_pipewire
            ? "Install the package rtkit, and log in again."
            : "Run `sudo dpkg-reconfigure -p high jackd2` and `sudo usermod -aG audio $USER`, and "
              "log in again. Start jackd without -r.");
}

static void check_output(Checkup *checkup, const Wiring *wiring) {
    const AudioLink *output = &wiring->output;
    add(checkup, "output", *output->port ? HEALTH_GOOD : HEALTH_BROKEN,
        phrase("%s", *output->port ? output->port : "The server has no output for the click"),
        "Plug one in, or name a port with --out; `tempolock ports` lists them.");
    if (!*output->port) {
        return;
    }
    bool calibrated = output->latency.basis == LATENCY_CALIBRATED;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        calibrated |= wiring->inputs[i].present &&
                      wiring->inputs[i].source.latency.basis == LATENCY_CALIBRATED;
    }
    const bool slow = output->latency.ms > SLOW_OUTPUT_MS;
    add(checkup, "latency", calibrated && !slow ? HEALTH_GOOD : HEALTH_ADVICE,
        phrase("Output %s", phrase_latency(output->latency).text),
        slow ? "That is allowed for in scores, but too slow to hear a kit through. Use a cable."
             : "Drift is exact without calibrating. For a true offset from the click too, see "
               "`tempolock calibrate --help`.");
}

static void check_kits(Checkup *checkup, const Wiring *wiring) {
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &wiring->inputs[i];
        const Source *source = &input->source;
        if (input->present && !input->vacant) {
            add(checkup, "kit", source_is_guessed(source) ? HEALTH_ADVICE : HEALTH_GOOD,
                phrase("%s, with the %s map; MIDI latency %s", source->name, source->kit.name,
                       phrase_latency(source->latency).text),
                "That map is only the default. `tempolock kit` shows what each pad is taken "
                "for, and `tempolock kit learn` corrects it.");
        }
    }
    if (wiring_device_count(wiring) == 0) {
        const int error = access("/dev/snd/seq", R_OK | W_OK) == 0 ? 0 : errno;
        add(checkup, "kit", HEALTH_BROKEN,
            error == EACCES
                ? phrase("No MIDI device; as for ALSA's sequencer, %s", card_advice(error))
                : phrase("No MIDI device, so only the space bar can be played"),
            error == ENOENT ? "Plug the kit in and switch it on, and run `sudo modprobe snd-seq`."
                            : "Plug the kit in and switch it on. A Roland module needs its USB "
                              "driver mode set to Generic.");
    }
}

static void check_plugin(Checkup *checkup) {
    char bundle[PATH_SIZE] = "";
    host_locate(PLUGIN_URI, bundle, &(Fault){0});
    add(checkup, "plugin", *bundle ? HEALTH_GOOD : HEALTH_ADVICE,
        phrase("%s", *bundle ? bundle : "DAWs will not find the LV2 plugin"),
        "If you want it, run `sudo meson install -C build`, or add the lib/lv2 that has it to "
        "LV2_PATH.");
}

static void keep_quiet(void *context, const char *text) {
    (void)context;
    (void)text;
}

void checkup_run(Checkup *checkup, const Setup *setup) {
    Fault fault;
    checkup->count = 0;
    Rig *rig = rig_open_jack(setup, (Listener){keep_quiet}, &fault);
    if (rig && rig->ready(rig, &fault)) {
        check_server(checkup, (const JackRig *)rig);
        check_output(checkup, &rig->wiring);
        check_kits(checkup, &rig->wiring);
    } else {
        add(checkup, "server", HEALTH_BROKEN, phrase("Nothing can be played"), fault.message);
    }
    if (rig) {
        rig->free(rig);
    }
    check_plugin(checkup);
}
