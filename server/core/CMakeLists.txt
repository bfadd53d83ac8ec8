marienbad_library(core
  accounts.cpp analysis.cpp attendance.cpp audiences.cpp consequences.cpp directory.cpp hub.cpp journal.cpp lessons.cpp
  library.cpp matchmaker.cpp reception.cpp referee.cpp refusals.cpp room.cpp room_setup.cpp rooms.cpp rooms_opening.cpp
  rooms_presence.cpp rooms_time.cpp throttle.cpp timetable.cpp views.cpp)
target_link_libraries(core PUBLIC game protocol Boost::headers)
