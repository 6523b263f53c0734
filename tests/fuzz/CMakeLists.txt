add_library(fuzz_targets STATIC documents.cpp source.cpp stored.cpp targets.cpp texts.cpp)
target_link_libraries(fuzz_targets PUBLIC silica_mcp silica_setup test_support)

# Without libFuzzer the entry point is still compiled, so that it is checked like the rest.
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(SILICA_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer $<TARGET_OBJECTS:fuzz_entry>)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
  # Catch2 2 comes with a `main` too, and libFuzzer's is linked first.
  target_link_options(fuzzer PRIVATE LINKER:--allow-multiple-definition)
endif()
