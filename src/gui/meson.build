gui_sources = files(
  'canvas.c',
  'chooser.c',
  'controls.c',
  'input.c',
  'library.c',
  'main.c',
  'preferences.c',
  'progress.c',
  'style.c',
  'top_bar.c',
  'window.c',
)
