# How everything is compiled, and the two helpers that declare a folder's target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

# Designated initialisers leave out members on purpose: each has a default.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers -fstack-protector-strong)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these inside std::string, std::variant and std::optional where nothing is wrong.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # In a unity build it reports this for each coroutine that holds a lambda, since it takes the file for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()

if(MARIENBAD_SANITIZE)
  add_compile_options(-fsanitize=${MARIENBAD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  if(NOT MARIENBAD_ALL_UBSAN)
    # A check at every use of a pointer takes a third of the compiler's time. The fuzzers and scripts/prove have them.
    add_compile_options(-fno-sanitize=null,alignment,vptr,pointer-overflow,object-size)
  endif()
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${MARIENBAD_SANITIZE})
  if(MARIENBAD_SANITIZE MATCHES "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-tsan) # Asio uses fences, which the sanitizer does not model.
  endif()
endif()
if(MARIENBAD_PROFILE STREQUAL "generate")
  add_compile_options(-fprofile-generate)
  add_link_options(-fprofile-generate)
elseif(MARIENBAD_PROFILE STREQUAL "use")
  # What the training never ran is optimised as usual, and not for size. Threads make the counts a little inexact.
  add_compile_options(-fprofile-use -fprofile-partial-training -fprofile-correction -Wno-missing-profile)
endif()
if(MARIENBAD_LITTLE_MEMORY)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 6)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-expand=20>) # GCC then frees its garbage sooner.
endif()
# For code whose speed hardly matters. -Og compiles fastest, and -Os gives the smallest programs.
set(light_optimisation -Og)
if(MARIENBAD_PACKAGE)
  set(light_optimisation -Os)
  add_compile_options(-ffunction-sections -fdata-sections)
  # The old kind of search path, unlike the new, also applies to the libraries that libraries need.
  add_link_options(LINKER:--gc-sections,--disable-new-dtags,-z,now)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_link_options(LINKER:-z,pack-relative-relocs)
    set(link_time_optimisation -flto -flto-partition=one) # For the client and the gateway.
  endif()
  set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib/marienbad")
endif()
if(MARIENBAD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(marienbad_library name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
endfunction()

function(marienbad_program name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${name} PRIVATE MARIENBAD_VERSION="${PROJECT_VERSION}")
endfunction()
