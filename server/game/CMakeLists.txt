marienbad_library(game board.cpp bots.cpp clock.cpp daily.cpp match.cpp rating.cpp round_robin.cpp solver.cpp)

# LEMON's headers use what C++20 has removed from std::allocator.
marienbad_library(matching matching.cpp)
set_target_properties(matching PROPERTIES CXX_STANDARD 17)
target_link_libraries(matching PRIVATE "${LEMON_LIBRARY}")
target_link_libraries(game PUBLIC matching)
