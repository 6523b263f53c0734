# silica_delay_load(TARGET LIBRARY=REGEX...) keeps shared libraries out of a program's start-up.
#
# Loading poppler and libzip takes longer than a search, and only the child that reads documents needs them. So the
# program gets a stub for each function whose name matches, which jumps through a table that src/apps/cli/main.cpp fills.
# Where no stubs can be made the table is empty, and the libraries are linked as usual.
#
# It sets SILICA_DELAYED_FILES to the libraries that the program no longer names.
function(silica_delay_load target)
  set(stubs "")
  set(rows "")
  set(files "")
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_NM AND CMAKE_OBJDUMP AND NOT SILICA_SANITIZE)
    foreach(pair ${ARGN})
      string(REGEX MATCH "^([^=]+)=(.+)$" matched ${pair})
      set(name ${CMAKE_MATCH_1})
      set(pattern ${CMAKE_MATCH_2})
      find_library(${name}_FILE ${name} REQUIRED)
      execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${name}_FILE} OUTPUT_VARIABLE headers)
      if(NOT headers MATCHES "SONAME +([^\n]+)")
        continue()
      endif()
      set(soname ${CMAKE_MATCH_1})
      file(REAL_PATH ${${name}_FILE} real)
      list(APPEND files ${real})
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${${name}_FILE})
      execute_process(COMMAND ${CMAKE_NM} -D --defined-only ${real} OUTPUT_VARIABLE symbols)
      string(REGEX MATCHALL " T ${pattern}[A-Za-z0-9_]*" functions "${symbols}")
      foreach(row ${functions})
        string(SUBSTRING ${row} 3 -1 function)
        string(APPEND stubs "SILICA_STUB(${function})\n")
        string(APPEND rows "{\"${soname}\", \"${function}\", &slot_${function}},\n")
      endforeach()
    endforeach()
    target_link_options(${target} PRIVATE LINKER:--as-needed)
  endif()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/delayed_functions.cpp CONTENT [[
#include "apps/cli/delayed_functions.hpp"
#define SILICA_STUB(name) \
  extern "C" { __attribute__((used, visibility("hidden"))) void* slot_##name; } \
  asm(".pushsection .text; .globl " #name "; .hidden " #name "; " #name ": jmp *slot_" #name "(%rip); .popsection");
@stubs@
std::vector<silica::cli::DelayedFunction> silica::cli::delayed_functions() { return {@rows@}; }
]] @ONLY)
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated/delayed_functions.cpp)
  set(SILICA_DELAYED_FILES ${files} CACHE INTERNAL "")
endfunction()
