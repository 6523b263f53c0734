// Small office files for fixtures. Prefixes are left undeclared, since the readers go by local names.
#pragma once

#include <cstdint>
#include <string>

#include "support/text.hpp"
#include "support/zip.hpp"

namespace silica::test {

/// A relationships part. Each entry is "type target", and its id is "r1", "r2" and so on.
std::string relationships(const Strings& entries);

/// A package whose main part is `main/main.xml`, with `related` as that part's relationships.
std::string make_ooxml(const std::string& main, const Strings& related = {}, Members more = {});

std::string word_paragraph(const std::string& text, const std::string& properties = "");
std::string make_docx(const std::string& body, const Strings& related = {}, Members more = {});

/// `body` is what `office:body` holds.
std::string make_odf(const std::string& body, Members more = {});

std::string little_endian(uint64_t value, std::size_t bytes);
/// A record of an .xlsb file, shorter than 128 bytes, and an ASCII string inside one.
std::string xlsb_record(int type, const std::string& body);
std::string xlsb_text(const std::string& text);
/// An OLE container with one stream.
std::string make_compound_file(const std::string& name, std::string stream);

}  // namespace silica::test
