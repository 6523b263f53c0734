find_package(Catch2 REQUIRED)
find_package(Git REQUIRED)
find_program(NODE NAMES node nodejs REQUIRED)
include(Catch)

# Test code waits for other processes, so optimising it would only cost compile time. Assertions stay on: they are
# what catches a missing key in a const JSON value.
set(test_flags -O0 -UNDEBUG)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(test_support PRIVATE ${test_flags})
target_link_libraries(test_support PUBLIC Catch2::Catch2 dep::nlohmann-json silica_options Threads::Threads)
target_link_libraries(test_support PRIVATE dep::libzip)
target_precompile_headers(test_support PRIVATE support/catch.hpp support/json.hpp <filesystem>)

if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(test_support PUBLIC Catch2::Catch2WithMain)
else()
  set(main ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  file(CONFIGURE OUTPUT ${main} CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  set_source_files_properties(${main} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  target_sources(test_support PRIVATE ${main})
endif()

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH checkout)
set_property(SOURCE support/locations.cpp PROPERTY COMPILE_DEFINITIONS
  SILICA_PROGRAM="$<TARGET_FILE:silica-core>" GIT_PROGRAM="${GIT_EXECUTABLE}" CHECKOUT="${checkout}")

file(GLOB e2e_sources CONFIGURE_DEPENDS e2e/*.cpp)
add_executable(e2e-tests ${e2e_sources})
target_compile_options(e2e-tests PRIVATE ${test_flags})
target_link_libraries(e2e-tests PRIVATE test_support)
target_precompile_headers(e2e-tests REUSE_FROM test_support)
add_dependencies(e2e-tests silica-core)
catch_discover_tests(e2e-tests TEST_PREFIX "e2e: " PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION TEST-SKIPPED)

# These use other projects' clients and parsers, which scripts/test installs.
foreach(name clients bridge)
  add_test(NAME "node: ${name}" COMMAND ${NODE} ${name}.test.js WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/node)
  list(APPEND scripted "node: ${name}")
endforeach()
file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
foreach(file ${python_tests})
  cmake_path(GET file STEM name)
  add_test(NAME "python: ${name}" COMMAND ${checkout}/build/pip/bin/python -B -m unittest ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
  list(APPEND scripted "python: ${name}")
endforeach()
set_tests_properties(${scripted} PROPERTIES TIMEOUT 900 ENVIRONMENT SILICA_PROGRAM=$<TARGET_FILE:silica-core>)
set_property(TEST "python: test_library" APPEND PROPERTY ENVIRONMENT
  CXX=${CMAKE_CXX_COMPILER} SILICA_BUILD=${PROJECT_BINARY_DIR} SILICA_SANITIZE=${SILICA_SANITIZE})

add_subdirectory(fuzz)
add_subdirectory(unit)
