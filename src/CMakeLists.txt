silica_layer(base USES Threads::Threads dep::md dep::xxhash ${CMAKE_DL_LIBS})
target_link_libraries(silica_base PUBLIC nlohmann_json::nlohmann_json)
silica_layer(text ABOVE base USES dep::stemmer dep::uchardet dep::utf8proc)
silica_layer(workspace ABOVE text USES dep::yaml-cpp)
silica_layer(document ABOVE text)
silica_layer(code ABOVE document USES tree_sitter)
silica_layer(extract ABOVE workspace code USES dep::gumbo dep::md4c dep::pugixml dep::yaml-cpp PkgConfig::POPPLER PkgConfig::ZIP)
silica_layer(convert ABOVE extract)
silica_layer(index ABOVE extract)
silica_layer(rank ABOVE index)
silica_layer(tools ABOVE convert rank)
silica_layer(mcp ABOVE tools)
silica_layer(cli ABOVE mcp)

set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS SILICA_VERSION="${PROJECT_VERSION}")

file(GLOB queries CONFIGURE_DEPENDS code/queries/*.scm)
silica_embed(silica_code ${queries})

add_library(silica::silica ALIAS silica_tools)

add_executable(silica-core cli/main.cpp)
target_link_libraries(silica-core PRIVATE silica_cli silica_options)
set_target_properties(silica-core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
