support = declare_dependency(
  compile_args: [
    '-DPROGRAM_FOLDER="@0@"'.format(meson.project_build_root()),
    '-DFIXTURE_FOLDER="@0@"'.format(meson.current_source_dir() / 'fixtures'),
  ],
  dependencies: [tui, cmocka],
)
support = declare_dependency(
  dependencies: support,
  link_with: static_library(
    'support',
    'support/archive.c',
    'support/audio.c',
    'support/gear.c',
    'support/program.c',
    'support/simulate.c',
    'support/stage.c',
    'support/terminal.c',
    'support/test.c',
    'support/workbench.c',
    dependencies: support,
  ),
)

foreach name : ['classic', 'cli', 'core', 'drills', 'export', 'groove', 'history', 'remote', 'routes', 'smf', 'tables', 'taps']
  program = executable('test_' + name, 'unit/test_@0@.c'.format(name), dependencies: support)
  test(name, program, suite: 'unit', depends: tempolock, timeout: 180)
endforeach

# Each of these starts real servers. They mostly wait, so they go first.
live = {'suite': 'live', 'priority': 1, 'timeout': 400}
foreach name : ['screen', 'timing', 'calibrate', 'adaptive', 'keep', 'session', 'kit']
  program = executable('test_' + name, 'live/test_@0@.c'.format(name), dependencies: support)
  test(name, program, depends: tempolock, kwargs: live)
endforeach

test(
  'reconnect',
  executable('test_reconnect', 'live/test_reconnect.c', dependencies: support),
  depends: tempolock,
  is_parallel: false,
  kwargs: live + {'priority': -1},
)

# The guard replaces the allocator, and so do the sanitizers.
if get_option('b_sanitize') == 'none'
  guard = shared_module('guard', 'support/guard.c', dependencies: dependency('dl'))
  careless = executable('careless', 'support/careless.c', dependencies: [jack, threads])
  test(
    'guard',
    executable('test_guard', 'live/test_guard.c', dependencies: support),
    env: {'GUARD': guard.full_path(), 'CARELESS': careless.full_path()},
    depends: [tempolock, guard, careless],
    kwargs: live,
  )
endif

foreach name : ['groove', 'history']
  program = executable('bench_' + name, 'bench/bench_@0@.c'.format(name), dependencies: support)
  benchmark(name, program, depends: tempolock, timeout: 600)
endforeach
