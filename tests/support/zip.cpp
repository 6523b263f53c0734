#include "support/zip.hpp"

#include <zip.h>

#include <stdexcept>

#include "support/sandbox.hpp"

namespace silica::test {

std::string make_zip(const Members& members) {
  const Sandbox box;
  const fs::path path = box.root() / "made.zip";
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : members) {
    const zip_int64_t index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
  }
  if (zip_close(archive) != 0) throw std::runtime_error("cannot write a ZIP archive");
  return read_file(path);
}

}  // namespace silica::test
