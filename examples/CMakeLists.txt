# The example is compiled here too, so that the warnings and the lint cover it.
add_library(example_search OBJECT library/search.cpp)
target_link_libraries(example_search PRIVATE silica::silica silica_options)
