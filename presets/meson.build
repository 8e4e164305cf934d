# In the order that they are listed to the user.
preset_files = files(
  'easy.ini',
  'medium.ini',
  'hard.ini',
)

kit_files = files(
  'kits/general-midi.ini',
  'kits/roland.ini',
  'kits/yamaha.ini',
  'kits/yamaha-dtxplorer.ini',
  'kits/alesis.ini',
  'kits/keyboard.ini',
)
