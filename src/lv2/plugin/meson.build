# Built as a bundle where it lies, so that LV2_PATH can point into the build.
# Hosts look in lib/lv2 under each prefix, but not in every prefix's multiarch folder.
bundle = 'lib' / 'lv2' / 'tempolock.lv2'
plugin = shared_module(
  'tempolock',
  'plugin.c',
  'run.c',
  name_prefix: '',
  dependencies: [core, lv2],
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,--exclude-libs,ALL', '-Wl,--as-needed'],
  install: true,
  install_dir: bundle,
)
foreach name : ['manifest.ttl', 'tempolock.ttl']
  configure_file(input: name, output: name, copy: true, install: true, install_dir: bundle)
endforeach
