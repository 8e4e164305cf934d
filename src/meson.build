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
    'core',
    files(
      'core/builtin.c',
      'core/click_sound.c',
      'core/clicker.c',
      'core/core.c',
      'core/drum_sound.c',
      'core/drums.c',
      'core/effect_sound.c',
      'core/fader.c',
      'core/gather.c',
      'core/keys.c',
      'core/mix.c',
      'core/process.c',
      'core/queue.c',
      'core/render.c',
      'core/timeline.c',
    ),
    ['midi'],
  ],
  [
    'files',
    built_in + files(
      'files/audio_file.c',
      'files/audio_reader.c',
      'files/calibration.c',
      'files/catalogue.c',
      'files/cells.c',
      'files/csv.c',
      'files/drill_file.c',
      'files/game_json.c',
      'files/game_wording.c',
      'files/games.c',
      'files/html.c',
      'files/ini_reader.c',
      'files/json.c',
      'files/kit_file.c',
      'files/paths.c',
      'files/progress_page.c',
      'files/recording.c',
      'files/result_json.c',
      'files/salvo_wording.c',
      'files/settings.c',
      'files/sparse.c',
      'files/table_layout.c',
      'files/take_json.c',
      'files/take_page.c',
      'files/tap_table.c',
      'files/tape.c',
      'files/text.c',
      'files/tunnel_file.c',
      'files/value.c',
      'files/wording.c',
    ),
    ['core', 'inih', 'jansson', 'sndfile'],
  ],
  [
    'history',
    files(
      'history/database.c',
      'history/errands.c',
      'history/figures.c',
      'history/journal.c',
      'history/sql.c',
      'history/takes.c',
      'history/tapes.c',
    ),
    ['files', 'sqlite'],
  ],
  [
    'host',
    files(
      'host/hosted.c',
      'host/run.c',
      'host/services.c',
      'host/world.c',
    ),
    ['core', 'lilv', 'lv2', 'threads'],
  ],
  [
    'jack_client',
    files(
      'jack/driver.c',
      'jack/frame_clock.c',
      'jack/graph.c',
      'jack/latency.c',
      'jack/process.c',
      'jack/puppet.c',
      'jack/server.c',
      'jack/timebase.c',
    ),
    ['core', 'jack'],
  ],
  [
    'session',
    files(
      'session/absences.c',
      'session/bounce.c',
      'session/capture.c',
      'session/export.c',
      'session/inputs.c',
      'session/keeper.c',
      'session/measure.c',
      'session/playback.c',
      'session/recorder.c',
      'session/rig.c',
      'session/round.c',
      'session/routes.c',
      'session/scribe.c',
      'session/seeds.c',
      'session/setup.c',
      'session/sounds.c',
      'session/stand_in.c',
      'session/typing.c',
      'session/watch.c',
    ),
    ['history', 'host', 'jack_client', 'rtmidi_input', 'threads'],
  ],
  [
    'tui',
    files(
      'tui/chart.c',
      'tui/digits.c',
      'tui/glyphs.c',
      'tui/help_screen.c',
      'tui/home_screen.c',
      'tui/menu.c',
      'tui/pads.c',
      'tui/paint.c',
      'tui/play_screen.c',
      'tui/practice.c',
      'tui/result_screen.c',
      'tui/room.c',
      'tui/salvo_screen.c',
      'tui/screens.c',
      'tui/tunnel_screen.c',
    ),
    ['session', 'ncurses'],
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

subdir('plugin')

cli_sources = files(
  'cli/audit.c',
  'cli/calibrate.c',
  'cli/click.c',
  'cli/console.c',
  'cli/demo.c',
  'cli/export.c',
  'cli/game.c',
  'cli/history.c',
  'cli/kit.c',
  'cli/kit_learn.c',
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
