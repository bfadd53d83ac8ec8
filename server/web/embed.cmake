# Writes OUTPUT, a C++ file that holds every file in FOLDER, compressed.

file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(cases "")
foreach(name IN LISTS names)
  file(SIZE "${FOLDER}/${name}" size)
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${FOLDER}/${name}" FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
  file(READ "${OUTPUT}.gz" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND cases "    if (name == \"${name}\") return Asset{\"${bytes}\"sv, ${size}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"server/web/assets.hpp\"

std::optional<marienbad::web::Asset> marienbad::web::find_asset(std::string_view name) {
    using namespace std::string_view_literals;
${cases}    return std::nullopt;
}
")
