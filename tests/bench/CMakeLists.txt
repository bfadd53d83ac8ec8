marienbad_program(marienbad-load
  load/boardgame.cpp load/colyseus.cpp load/line.cpp load/main.cpp load/marienbad.cpp load/probes.cpp load/run.cpp)
target_link_libraries(marienbad-load PRIVATE asio game protocol CLI11::CLI11 fmt::fmt)
# In a unity build GCC takes each file for a header, and objects to a lambda in a coroutine's frame.
target_compile_options(marienbad-load PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

marienbad_program(bench-floor floor.cpp)
