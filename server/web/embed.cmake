# Writes OUTPUT, a C++ file that holds every file in FOLDER.

file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(cases "")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND cases "    if (name == \"${name}\") return \"${bytes}\"sv;\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"server/web/assets.hpp\"

std::optional<std::string_view> marienbad::web::find_asset(std::string_view name) {
    using namespace std::string_view_literals;
${cases}    return std::nullopt;
}
")
