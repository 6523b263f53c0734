# `cmake --install`, and the packages that scripts/package makes with CPack.

include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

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
set(library silica_engine silica_notes silica_codegraph silica_search silica_vectors silica_indexer silica_index
  silica_convert silica_extract silica_code silica_document silica_workspace silica_analysis silica_util silica_platform
  tree_sitter)
set(development COMPONENT development EXCLUDE_FROM_ALL)
install(TARGETS ${library} DESTINATION ${CMAKE_INSTALL_LIBDIR}/silica ${development})
install(DIRECTORY include/silica TYPE INCLUDE ${development})
install(DIRECTORY examples/library DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples ${development})
get_property(system_libraries GLOBAL PROPERTY SILICA_SYSTEM_LIBRARIES)
set(link_flags ${library} ${system_libraries} ${CMAKE_DL_LIBS})
list(TRANSFORM link_flags PREPEND -l)
list(JOIN link_flags " " link_flags)
file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/silica.pc.in silica.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/silica.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${development})

# The notices of the system's libraries that are compiled in, where the system keeps them as Debian does.
foreach(package libcli11 libfmt libgumbo libhwy libmd libpugixml libre2 libspdlog libstemmer libtomlplusplus libuchardet
    libutf8proc libwebsocketpp libxxhash libyaml-cpp nlohmann-json3)
  file(REAL_PATH /usr/share/doc/${package}-dev/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package}.txt OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/GPL-3 DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME GPL-3.txt OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The silica-core authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "ranked search over code, notes and documents, for agents and people")
set(CPACK_PACKAGE_DESCRIPTION "One executable indexes a folder and answers from the shell or as an MCP server.")
set(CPACK_PACKAGE_FILE_NAME silica-core-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or read at run time, and so escapes dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "poppler-data, libcurl4")
foreach(file ${SILICA_DELAYED_FILES})
  cmake_path(GET file FILENAME name)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${CMAKE_MATCH_1}")
  endif()
endforeach()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, fonts-urw-base35, libedit2")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "tesseract-ocr, ffmpeg, libreoffice-writer, libreoffice-impress")
include(CPack)
