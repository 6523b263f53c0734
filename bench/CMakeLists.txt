add_executable(parse-floor EXCLUDE_FROM_ALL floor.cpp)
target_link_libraries(parse-floor PRIVATE silica_code silica_options tree_sitter)

add_executable(embed EXCLUDE_FROM_ALL embed.cpp)
target_link_libraries(embed PRIVATE silica_vectors silica_options)
