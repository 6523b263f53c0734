cmake_minimum_required(VERSION 3.22)
project(silica-core VERSION 1.0.0 LANGUAGES C CXX)

option(SILICA_TESTS "Build the tests" OFF)
option(SILICA_WERROR "Treat compiler warnings as errors" OFF)
set(SILICA_SANITIZE "" CACHE STRING "Value for -fsanitize=")

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
add_subdirectory(third_party)
add_subdirectory(src)
add_subdirectory(bench)
include(cmake/Install.cmake)

if(SILICA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
