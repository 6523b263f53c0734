# silica_layer(PATH [FOLDERS name...] [ABOVE layer...] [USES library...]) makes a library from src/PATH, named silica_ and its last name.
# FOLDERS limits it to those subfolders, which is how the sources for one system are chosen.
#
# A layer's headers are reachable only through a folder that holds nothing but a link to it. So including a layer
# that is not named under ABOVE, directly or through another, fails to compile.
function(silica_layer path)
  cmake_path(GET path FILENAME name)
  cmake_parse_arguments(LAYER "" "" "ABOVE;FOLDERS;USES" ${ARGN})
  set(folder ${PROJECT_SOURCE_DIR}/src/${path})
  set(door ${PROJECT_BINARY_DIR}/layers/${name})
  cmake_path(GET path PARENT_PATH group)
  file(MAKE_DIRECTORY ${door}/${group})
  file(CREATE_LINK ${folder} ${door}/${path} RESULT link_error SYMBOLIC)
  if(link_error)  # Windows lets few users make links, and then the layers go unchecked.
    set(door ${PROJECT_SOURCE_DIR}/src)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(LAYER_FOLDERS)
    list(JOIN LAYER_FOLDERS "|" chosen)
    list(FILTER sources INCLUDE REGEX "/src/${path}/((${chosen})/)?[^/]+$")
  endif()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM LAYER_ABOVE PREPEND silica_)

  add_library(silica_${name} STATIC ${sources})
  # Most compile time goes to headers, so sources are compiled in batches, and sanitized ones a layer at a time. No two
  # sources of a layer may therefore define the same private name.
  set_target_properties(silica_${name} PROPERTIES UNITY_BUILD ON)
  if(SILICA_SANITIZE)
    set_target_properties(silica_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  endif()
  target_include_directories(silica_${name} PUBLIC ${door} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(silica_${name} PUBLIC ${LAYER_ABOVE} PRIVATE silica_options ${LAYER_USES})
endfunction()

# silica_embed(TARGET NAME FILE...) lets the target's sources include "embedded/NAME.hpp", which has each file's text as
# `silica::NAME::k_<file stem>`. A SKILL.md goes by its folder's name.
function(silica_embed target name)
  set(content "#pragma once\n#include <string_view>\nnamespace silica::${name} {\n")
  foreach(file ${ARGN})
    string(REPLACE "/SKILL.md" "" named ${file})
    cmake_path(GET named STEM stem)
    file(READ ${file} text)
    string(APPEND content "constexpr std::string_view k_${stem} = R\"embedded(${text})embedded\";\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.hpp CONTENT "@content@}\n" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
