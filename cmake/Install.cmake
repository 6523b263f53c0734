# What `cmake --install` gives. scripts/release makes the packages.

include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

if(SKBUILD)
  install(TARGETS silica-core DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
  return()
endif()

install(TARGETS silica-core)
install(FILES ${PROJECT_BINARY_DIR}/manual.man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME silica-core.1)
install(FILES ${PROJECT_BINARY_DIR}/manual.bash DESTINATION ${data}/bash-completion/completions RENAME silica-core)
install(FILES ${PROJECT_BINARY_DIR}/manual.fish DESTINATION ${data}/fish/vendor_completions.d RENAME silica-core.fish)
# Debian's zsh reads the first under /usr; everywhere else it is the second.
foreach(folder vendor-completions site-functions)
  install(FILES ${PROJECT_BINARY_DIR}/manual.zsh DESTINATION ${data}/zsh/${folder} RENAME _silica-core)
endforeach()
install(FILES README.md LICENSE TYPE DOC)
install(FILES cmake/copyright TYPE DOC)
install(DIRECTORY docs third_party/licenses TYPE DOC)

# The library is the layers below the front ends, each before those that it uses. The packages leave it out.
set(library silica_engine silica_notes silica_config_edit silica_codegraph silica_search silica_vectors silica_indexer silica_index
  silica_convert silica_extract silica_code silica_document silica_workspace silica_analysis silica_util silica_platform
  tree_sitter)
get_property(third_party GLOBAL PROPERTY SILICA_LIBRARIES)
list(APPEND library ${third_party})
set(development COMPONENT development EXCLUDE_FROM_ALL)
install(TARGETS ${library} DESTINATION ${CMAKE_INSTALL_LIBDIR}/silica ${development})
install(DIRECTORY include/silica TYPE INCLUDE ${development})
install(DIRECTORY examples/library DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples ${development})
set(link_flags ${library} ${CMAKE_DL_LIBS})
list(TRANSFORM link_flags PREPEND -l)
list(JOIN link_flags " " link_flags)
file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/silica.pc.in silica.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/silica.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${development})
