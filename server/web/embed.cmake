# Writes OUTPUT, a C++ file that holds every file in FOLDER, as it is and compressed.

function(read_escaped path variable)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(${variable} "\"${bytes}\"sv" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(cases "")
foreach(name IN LISTS names)
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${FOLDER}/${name}" FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
  read_escaped("${FOLDER}/${name}" plain)
  read_escaped("${OUTPUT}.gz" gzip)
  string(APPEND cases "    if (name == \"${name}\") return Asset{${plain}, ${gzip}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"server/web/assets.hpp\"

std::optional<marienbad::web::Asset> marienbad::web::find_asset(std::string_view name) {
    using namespace std::string_view_literals;
${cases}    return std::nullopt;
}
")
