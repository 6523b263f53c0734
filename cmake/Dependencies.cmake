# System libraries. Each shared library costs start-up time, so the static one is taken where there is one.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
pkg_check_modules(POPPLER REQUIRED IMPORTED_TARGET GLOBAL poppler-cpp libpng)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_path(CURL_INCLUDE curl/curl.h REQUIRED)  # The library is loaded on first use.
find_path(HIGHWAY_INCLUDE hwy/highway.h REQUIRED)  # Only its headers are used.
find_path(TOML_INCLUDE toml++/toml.h REQUIRED)  # Likewise.
find_path(WEBSOCKETPP_INCLUDE websocketpp/server.hpp REQUIRED)

# silica_find(NAME HEADER) defines the target dep::NAME.
function(silica_find name header)
  find_path(${name}_INCLUDE ${header} REQUIRED)
  find_library(${name}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
  set_property(GLOBAL APPEND PROPERTY SILICA_SYSTEM_LIBRARIES ${name})
  add_library(dep::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(dep::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE})
endfunction()

silica_find(gumbo gumbo.h)
silica_find(md sha256.h)
silica_find(md4c md4c.h)
silica_find(pugixml pugixml.hpp)
silica_find(re2 re2/re2.h)
silica_find(stemmer libstemmer.h)
silica_find(uchardet uchardet/uchardet.h)
silica_find(utf8proc utf8proc.h)
silica_find(xxhash xxhash.h)
silica_find(yaml-cpp yaml-cpp/yaml.h)
