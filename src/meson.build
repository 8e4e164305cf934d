embed = find_program('scripts/embed')
built_in = []
foreach array, inputs : {'BUILT_IN_PRESETS': preset_files, 'BUILT_IN_KITS': kit_files, 'BUILT_IN_GAMES': game_files}
  built_in += custom_target(
    input: inputs,
    output: array.to_lower() + '.c',
    command: [embed, array, '@INPUT@'],
    capture: true,
  )
endforeach

# Each layer is a library that links only the layers below it: [name, sources, what it needs].
layers = [
  [
    'sounds',
    files(
      'sounds/builtin.c',
      'sounds/click_sound.c',
      'sounds/drum_sound.c',
      'sounds/drums.c',
      'sounds/effect_sound.c',
      'sounds/keys.c',
    ),
    ['engine'],
  ],
  [
    'core',
    files(
      'core/clicker.c',
      'core/core.c',
      'core/fader.c',
      'core/follower.c',
      'core/mix.c',
      'core/process.c',
      'core/queue.c',
      'core/render.c',
      'core/round.c',
      'core/take_builder.c',
      'core/timeline.c',
    ),
    ['sounds'],
  ],
  [
    'formats',
    built_in + files(
      'formats/audio_file.c',
      'formats/audio_reader.c',
      'formats/calibration.c',
      'formats/catalogue.c',
      'formats/cells.c',
      'formats/csv.c',
      'formats/document.c',
      'formats/drill_file.c',
      'formats/file_click.c',
      'formats/ini_reader.c',
      'formats/json.c',
      'formats/kit_file.c',
      'formats/own_table.c',
      'formats/paths.c',
      'formats/recording.c',
      'formats/salvo_json.c',
      'formats/settings.c',
      'formats/sparse.c',
      'formats/table_layout.c',
      'formats/take_json.c',
      'formats/tap_table.c',
      'formats/tape.c',
      'formats/text.c',
      'formats/tunnel_file.c',
      'formats/value.c',
    ),
    ['midi', 'sounds', 'glib', 'icu', 'icu_common', 'jansson', 'sndfile'],
  ],
  [
    'jack_client',
    files(
      'jack/cards.c',
      'jack/driver.c',
      'jack/frame_clock.c',
      'jack/graph.c',
      'jack/inputs.c',
      'jack/jackd.c',
      'jack/latency.c',
      'jack/midi_sender.c',
      'jack/patch.c',
      'jack/process.c',
      'jack/rig.c',
      'jack/routes.c',
      'jack/server.c',
      'jack/survey.c',
      'jack/timebase.c',
    ),
    ['core', 'formats', 'jack', 'rtmidi_input'],
  ],
  [
    'host',
    files(
      'lv2/host/hosted.c',
      'lv2/host/run.c',
      'lv2/host/services.c',
      'lv2/host/world.c',
    ),
    ['engine', 'glib', 'lilv', 'lv2', 'threads'],
  ],
  [
    'playback',
    files(
      'playback/audio_export.c',
      'playback/playback.c',
      'playback/recorded_click.c',
      'playback/sounds.c',
    ),
    ['core', 'formats', 'host', 'soxr'],
  ],
  [
    'history',
    files(
      'history/database.c',
      'history/figures.c',
      'history/journal.c',
      'history/missions.c',
      'history/regroup.c',
      'history/sql.c',
      'history/takes.c',
      'history/tapes.c',
      'history/unstored.c',
    ),
    ['formats', 'sqlite'],
  ],
  [
    'report',
    files(
      'report/assessment_json.c',
      'report/breakdown_wording.c',
      'report/export.c',
      'report/finding_wording.c',
      'report/html.c',
      'report/progress_page.c',
      'report/result_json.c',
      'report/take_page.c',
      'report/wording.c',
    ),
    ['history', 'playback'],
  ],
  [
    'session',
    files(
      'session/absences.c',
      'session/checkup.c',
      'session/demo_player.c',
      'session/hit_monitor.c',
      'session/live_round.c',
      'session/mailbox.c',
      'session/measure.c',
      'session/poller.c',
      'session/recorder.c',
      'session/seeds.c',
      'session/session.c',
      'session/studio.c',
      'session/take_store.c',
    ),
    ['report', 'jack_client', 'threads'],
  ],
  [
    'app',
    files(
      'app/actions.c',
      'app/listening.c',
      'app/menu.c',
      'app/room.c',
    ),
    ['session'],
  ],
  [
    'tui',
    files(
      'tui/digits.c',
      'tui/drift_chart.c',
      'tui/drill_screen.c',
      'tui/glyphs.c',
      'tui/help_screen.c',
      'tui/home_screen.c',
      'tui/pads.c',
      'tui/paint.c',
      'tui/practice.c',
      'tui/result_screen.c',
      'tui/salvo_screen.c',
      'tui/screens.c',
      'tui/tunnel_screen.c',
    ),
    ['app', 'ncurses'],
  ],
]

foreach layer : layers
  needs = []
  foreach name : layer[2]
    needs += get_variable(name)
  endforeach
  library = static_library(layer[0], layer[1], dependencies: needs)
  set_variable(layer[0], declare_dependency(link_with: library, dependencies: needs))
endforeach

subdir('lv2/plugin')

cli_sources = files(
  'cli/audit.c',
  'cli/calibrate.c',
  'cli/click.c',
  'cli/console.c',
  'cli/demo.c',
  'cli/doctor.c',
  'cli/export.c',
  'cli/game.c',
  'cli/history.c',
  'cli/kit.c',
  'cli/kit_learn.c',
  'cli/live.c',
  'cli/main.c',
  'cli/options.c',
  'cli/plain_round.c',
  'cli/play.c',
  'cli/plugins.c',
  'cli/ports.c',
  'cli/presets.c',
  'cli/print_result.c',
  'cli/report.c',
  'cli/request.c',
  'cli/score.c',
  'cli/take_list.c',
  'cli/target.c',
)
