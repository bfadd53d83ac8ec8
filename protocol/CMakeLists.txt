marienbad_library(protocol authorities.cpp codec.cpp csv.cpp document.cpp json_reader.cpp json_writer.cpp
  refusals.cpp room_code.cpp text.cpp)
target_link_libraries(protocol PUBLIC Boost::headers PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc)
