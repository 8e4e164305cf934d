midi = declare_dependency(
  dependencies: engine,
  link_with: static_library(
    'midi',
    'device_name.c',
    'remote.c',
    'smf.c',
    'smf_writer.c',
    dependencies: engine,
  ),
)

# A library of its own, so that what links `midi` need not link RtMidi, and with it JACK and ALSA.
rtmidi_input = declare_dependency(
  link_with: static_library(
    'rtmidi_input',
    'rtmidi_input.c',
    'sequencer_news.c',
    dependencies: [engine, dependency('alsa', include_type: 'system'), dependency('rtmidi', include_type: 'system')],
  ),
)
