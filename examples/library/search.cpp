// Searches a folder through the library. With the development files installed, build it like this:
//
//   c++ -std=c++20 search.cpp $(pkg-config --cflags --libs silica) -o search

#include <iostream>

#include <silica/vault.hpp>

int main(int argc, char** argv) try {
  // Documents are read in a child process, which runs this same program.
  if (const auto code = silica::run_if_child(argc, argv)) return *code;
  if (argc != 3) {
    std::cerr << "usage: search FOLDER QUERY\n";
    return 2;
  }
  silica::Vault vault(argv[1]);
  for (const silica::Hit& hit : vault.search({.query = argv[2]}).hits)
    std::cout << hit.path << ':' << hit.line << ' ' << hit.section << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
