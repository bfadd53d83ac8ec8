# Writes OUTPUT, a C++ file that holds every file in FOLDER, both plain and compressed.

function(read_escaped path variable)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(${variable} "\"${bytes}\"sv" PARENT_SCOPE)
endfunction()

# Copies a script or a style sheet without its indentation, its type casts and its comments, which would be a quarter
# of what is downloaded. So no string in a script may span lines, or contain "; // ".
function(copy_without_comments from to)
  file(READ "${from}" text)
  string(REGEX REPLACE "\n *(//[^\n]*|/\\*([^*]|\\*[^/])*\\*/)" "\n" text "\n${text}")
  string(REGEX REPLACE "/\\*\\* @type [^*]*\\*/ ?" "" text "${text}")
  string(REGEX REPLACE "; // [^\n]*" ";" text "${text}")
  string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
  file(WRITE "${to}" "${text}")
endfunction()

file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(cases "")
foreach(name IN LISTS names)
  set(path "${FOLDER}/${name}")
  if(name MATCHES "\\.(js|css)$")
    copy_without_comments("${path}" "${OUTPUT}.js")
    set(path "${OUTPUT}.js")
  endif()
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${path}" FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
  read_escaped("${path}" plain)
  read_escaped("${OUTPUT}.gz" gzip)
  string(APPEND cases "    if (name == \"${name}\") return Asset{${plain}, ${gzip}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"server/web/assets.hpp\"

std::optional<marienbad::web::Asset> marienbad::web::find_asset(std::string_view name) {
    using namespace std::string_view_literals;
${cases}    return std::nullopt;
}
")
