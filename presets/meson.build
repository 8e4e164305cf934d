# In the order that they are listed to the user.
preset_files = files(
  'easy.ini',
  'medium.ini',
  'hard.ini',
  'coach.ini',
  'gap-click.ini',
  'growing-gap.ini',
  're-entry.ini',
  'random-mute.ini',
  'fading-click.ini',
  'two-and-four.ini',
  'once-a-bar.ini',
  'once-in-two.ini',
  'off-beat.ini',
  'last-sixteenth.ini',
  'time-check.ini',
  'swing-check.ini',
  'change-up.ini',
  'tempo-ramp.ini',
  'speed-trainer.ini',
  'rhythm-gate.ini',
  'waltz.ini',
  'five-four.ini',
  'six-eight.ini',
  'seven-eight.ini',
  'metronome.ini',
)

kit_files = files(
  'kits/general-midi.ini',
  'kits/roland.ini',
  'kits/yamaha.ini',
  'kits/yamaha-dtxplorer.ini',
  'kits/alesis.ini',
  'kits/keyboard.ini',
)

game_files = files('games/tunnel.ini')
