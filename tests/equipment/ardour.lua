-- What the tests' Lua may use.
io.stdout:setvbuf("no")
AudioEngine:set_backend("JACK", "ardour", "")

function pause(seconds)
  ARDOUR.LuaAPI.usleep(math.floor(seconds * 1e6))
end

local function channels(kind, count)
  return ARDOUR.ChanCount(ARDOUR.DataType(kind), count)
end

-- As the Add Track dialogue makes it: strict I/O, and an instrument if one is chosen.
function add_midi_track(instrument)
  local info = ARDOUR.PluginInfo()
  if instrument then
    info = ARDOUR.LuaAPI.new_plugin_info(instrument, ARDOUR.PluginType.LV2)
    assert(info:is_instrument(), "Ardour does not offer it as an instrument")
  end
  return Session:new_midi_track(channels("midi", 1), channels("audio", 2), true, info, nil, nil, 1,
    "Drums", ARDOUR.PresentationInfo.max_order, ARDOUR.TrackMode.Normal, false):front()
end

function add_audio_track()
  return Session:new_audio_track(1, 1, nil, 1, "Tape", ARDOUR.PresentationInfo.max_order,
    ARDOUR.TrackMode.Normal, false):front()
end

function append_plugin(track, uri)
  track:add_processor_by_index(ARDOUR.LuaAPI.new_plugin(Session, uri, ARDOUR.PluginType.LV2, ""), -1, nil, true)
end

-- Arming a track also has it play what comes in.
function arm_tracks()
  for track in Session:get_tracks():iter() do
    track:input():disconnect_all(nil)
    track:rec_enable_control():set_value(1, PBD.GroupControlDisposition.NoGroup)
  end
  pause(0.3)
end

local FIRST_CONTROL = 5 -- of our ports

local function trainer()
  local track = Session:route_by_name("Drums")
  local first = track:nth_plugin(0)
  return first:name() == "Tempo Lock" and first or track:nth_plugin(1)
end

function set_port(index, value)
  ARDOUR.LuaAPI.set_processor_param(trainer(), index - FIRST_CONTROL, value)
end

function get_port(index)
  return (ARDOUR.LuaAPI.get_processor_param(trainer(), index - FIRST_CONTROL))
end

function save()
  Session:save_state("", false, false, false, false, false)
end

function await_file(name)
  while not os.remove(name) do pause(0.1) end
end
