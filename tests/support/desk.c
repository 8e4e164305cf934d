#include "tests/support/desk.h"

#include "engine/base/maths.h"

Desk desk;

static bool tend(Rig *rig, Fault *cause) {
    (void)rig;
    desk.tendings++;
    return !desk.dead || FAIL(cause, "the desk has collapsed");
}

static void release(Rig *rig) {
    core_free(rig->core);
    ARRAY_CLEANUP(&desk.script);
    ARRAY_CLEANUP(&desk.onsets_ms);
}

static void voice(Rig *rig, bool yields, uint32_t latency_frames) {
    (void)rig;
    (void)yields;
    (void)latency_frames;
}

static void tap(Rig *rig, MidiMessage message) {
    (void)rig;
    desk_hit(desk_now_ms(), message.key, message.value);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it has to fit a Rig
static bool host_tempo(const Rig *rig, double *bpm, Metre *metre) {
    (void)rig;
    (void)bpm;
    (void)metre;
    return false;
}

static bool cue(Rig *rig, Position opening, Fault *cause) {
    (void)opening;
    return tend(rig, cause);
}

static void roll(Rig *rig, bool rolling) {
    (void)rig;
    (void)rolling;
}

Rig *desk_open(const Setup *setup, Listener listener, Fault *cause) {
    (void)listener;
    (void)cause;
    const Source source = {"pads", setup->kit ? *setup->kit : kit_general_midi()};
    desk = (Desk){{core_new(DESK_RATE_HZ),
                   {DESK_RATE_HZ, .inputs = {{source, true, true}}},
                   tend,
                   tend,
                   release,
                   voice,
                   tap,
                   host_tempo,
                   cue,
                   roll},
                  .may_relaunch = setup->server.argv,
                  .sounded_frame = -DESK_RATE_HZ};
    return &desk.rig;
}

void desk_hit(double ms, uint8_t note, uint8_t velocity) {
    require(ARRAY_PUSH(&desk.script,
                       (Timed){nearest(ms * DESK_RATE_HZ / 1000), {0x99, note, velocity}}),
            "out of memory");
}

double desk_now_ms(void) {
    return 1000.0 * (double)desk.frame / DESK_RATE_HZ;
}

static void run_cycle(void) {
    float click[DESK_BLOCK];
    float left[DESK_BLOCK];
    CycleMessage messages[16];
    Cycle cycle = {desk.frame, DESK_BLOCK, .messages = messages,
                   .out = {[BUS_CLICK] = click, [BUS_LEFT] = left}};
    for (; desk.played < desk.script.count &&
           desk.script.items[desk.played].frame < desk.frame + DESK_BLOCK;
         desk.played++) {
        const Timed *timed = &desk.script.items[desk.played];
        const int32_t offset = (int32_t)(timed->frame - desk.frame);
        messages[cycle.message_count++] =
            (CycleMessage){(uint32_t)offset, offset, 0, timed->message};
    }
    core_process(desk.rig.core, &cycle);
    desk.mix_peak = fmaxf(0.95F * desk.mix_peak, sample_peak((Sample){left, DESK_BLOCK}));
    for (int i = 0; i < DESK_BLOCK; i++, desk.frame++) {
        if (click[i] != 0 && desk.frame - desk.sounded_frame > DESK_BLOCK) {
            require(ARRAY_PUSH(&desk.onsets_ms, desk_now_ms()), "out of memory");
        }
        desk.sounded_frame = click[i] != 0 ? desk.frame : desk.sounded_frame;
    }
}

void desk_run(double ms) {
    for (const double until_ms = desk_now_ms() + ms; desk_now_ms() < until_ms;) {
        run_cycle();
    }
}
