marienbad_program(marienbad-load
  load/boardgame.cpp load/colyseus.cpp load/line.cpp load/main.cpp load/marienbad.cpp load/probes.cpp load/run.cpp)
target_link_libraries(marienbad-load PRIVATE asio game protocol CLI11::CLI11 fmt::fmt)

marienbad_program(bench-floor floor.cpp)
