# Compiler and linker settings. `silica_options` carries the warnings, which only our own code gets.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With a base folder, checkouts in different places share their cached objects.
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(WIN32)
  add_compile_definitions($<$<CXX_COMPILER_ID:GNU>:_WIN32_WINNT=0x0A00> NOMINMAX WIN32_LEAN_AND_MEAN)
  # Our parsers nest as deeply as Linux's stack of 8 MiB allows.
  add_link_options($<$<CXX_COMPILER_ID:GNU>:-static> LINKER:--stack,8388608)
elseif(APPLE)
  add_compile_options(-Werror=unguarded-availability-new)
else()
  # `char` is unsigned on Linux for ARM alone.
  if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    add_compile_options(-fsigned-char)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT SILICA_SANITIZE)
    add_link_options(-static-libstdc++ -static-libgcc)
  endif()
endif()

if(SILICA_SANITIZE)
  set(flags "-fsanitize=${SILICA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -DSILICA_SANITIZED")
  if(SILICA_SANITIZE MATCHES fuzzer)
    set(CMAKE_C_FLAGS_SANITIZE "-O1 -g1 ${flags}")
    set(CMAKE_CXX_FLAGS_SANITIZE "-O1 -g1 -D_GLIBCXX_ASSERTIONS ${flags}")
  else()
    # CI makes one, so it must compile quickly. The only C is tree-sitter's, which ccache then has already.
    set(CMAKE_C_FLAGS_SANITIZE ${CMAKE_C_FLAGS_RELEASE})
    set(CMAKE_CXX_FLAGS_SANITIZE "-O0 -g1 -D_GLIBCXX_ASSERTIONS ${flags}")
  endif()
  add_link_options(-fsanitize=${SILICA_SANITIZE})
endif()

add_library(silica_options INTERFACE)
target_compile_options(silica_options INTERFACE
  -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
  # GCC 12 sees overlap in plain string concatenation (GCC bug 105329).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # Clang 19 blames us for what libstdc++ 12 uses inside stable_sort.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${SILICA_WERROR}>:-Werror>)
