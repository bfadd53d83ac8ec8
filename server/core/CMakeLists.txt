marienbad_library(core
  player/accounts.cpp query/analysis.cpp room/presence.cpp session/subscribers.cpp room/consequences.cpp lobby/directory.cpp hub.cpp ports/journal.cpp room/lessons.cpp
  query/queries.cpp lobby/matchmaker.cpp session/sessions.cpp room/referee.cpp refusals.cpp room/room.cpp room/room_setup.cpp room/rooms.cpp room/rooms_opening.cpp
  room/rooms_presence.cpp room/rooms_time.cpp session/throttle.cpp room/deadlines.cpp room/views.cpp)
target_link_libraries(core PUBLIC game protocol Boost::headers)
