# A toolchain file for cross builds. SILICA_TARGET is a target of zig's, and ZIG_TOOLS a folder with the wrappers that
# scripts/release.py writes.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SILICA_TARGET ZIG_TOOLS)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${SILICA_TARGET})
if(SILICA_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_RC_COMPILER ${ZIG_TOOLS}/rc)
elseif(SILICA_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()
set(CMAKE_C_COMPILER ${ZIG_TOOLS}/cc)
set(CMAKE_CXX_COMPILER ${ZIG_TOOLS}/c++)
set(CMAKE_AR ${ZIG_TOOLS}/ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${ZIG_TOOLS}/ranlib CACHE FILEPATH "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# zig adds debug information unless it is told to strip it.
set(CMAKE_C_FLAGS_INIT -s)
set(CMAKE_CXX_FLAGS_INIT -s)
