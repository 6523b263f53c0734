cmake_minimum_required(VERSION 3.22)
project(silica-core VERSION 1.0.0 LANGUAGES C CXX)

if(MSVC)
  message(FATAL_ERROR "silica-core needs GCC 12 or Clang with the GNU command line. On Windows use MinGW, or a wheel.")
endif()

option(SILICA_TESTS "Build the tests" OFF)
option(SILICA_WERROR "Treat compiler warnings as errors" OFF)
set(SILICA_SANITIZE "" CACHE STRING "Value for -fsanitize=")

include(cmake/Options.cmake)
find_package(Threads REQUIRED)
include(cmake/Layers.cmake)
add_subdirectory(third_party)
add_subdirectory(src)
add_subdirectory(bench)
include(cmake/Install.cmake)

if(SILICA_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
