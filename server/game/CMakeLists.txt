marienbad_library(game board.cpp bots.cpp clock.cpp match.cpp rating.cpp solver.cpp)
