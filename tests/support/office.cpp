#include "support/office.hpp"

namespace silica::test {

std::string relationships(const Strings& entries) {
  std::string xml = "<Relationships>";
  int number = 0;
  for (const std::string& entry : entries) {
    const Strings words = split(entry, ' ');
    xml += "<Relationship Id='r" + std::to_string(++number) + "' Type='urn:x/" + words[0] + "' Target='" + words[1] +
           "'/>";
  }
  return xml + "</Relationships>";
}

std::string make_ooxml(const std::string& main, const Strings& related, Members more) {
  more["[Content_Types].xml"] = "<Types/>";
  more["_rels/.rels"] = relationships({"officeDocument /main/main.xml"});
  more["main/main.xml"] = main;
  more["main/_rels/main.xml.rels"] = relationships(related);
  return make_zip(more);
}

std::string word_paragraph(const std::string& text, const std::string& properties) {
  return "<w:p><w:pPr>" + properties + "</w:pPr><w:r><w:t>" + text + "</w:t></w:r></w:p>";
}

std::string make_docx(const std::string& body, const Strings& related, Members more) {
  return make_ooxml("<w:document><w:body>" + body + "</w:body></w:document>", related, std::move(more));
}

std::string make_odf(const std::string& body, Members more) {
  more["content.xml"] = "<office:document-content><office:body>" + body + "</office:body></office:document-content>";
  return make_zip(more);
}

std::string little_endian(uint64_t value, std::size_t bytes) {
  std::string out;
  for (; out.size() < bytes; value >>= 8) out += static_cast<char>(value);
  return out;
}

// Sector 0 is the allocation table, sector 1 the directory, and the stream follows, padded past the small-stream size.
std::string xlsb_record(int type, const std::string& body) {
  const std::string name = type < 128 ? little_endian(type, 1) : little_endian(type % 128 + 128 + type / 128 * 256, 2);
  return name + little_endian(body.size(), 1) + body;
}

std::string xlsb_text(const std::string& text) {
  std::string bytes = little_endian(text.size(), 4);
  for (const char letter : text) bytes += little_endian(letter, 2);
  return bytes;
}

std::string make_compound_file(const std::string& name, std::string stream) {
  constexpr uint32_t end_of_chain = 0xFFFFFFFE;
  constexpr uint32_t none = 0xFFFFFFFF;
  constexpr std::size_t sectors = 16;
  stream.resize(sectors * 512);
  const auto put = [](std::string& bytes, std::size_t offset, uint32_t value) {
    bytes.replace(offset, 4, little_endian(value, 4));
  };

  std::string header = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + std::string(68, '\0') + std::string(436, '\xFF');
  for (const auto& [offset, value] :
       std::map<std::size_t, uint32_t>{{30, 9}, {44, 1}, {48, 1}, {60, end_of_chain}, {68, end_of_chain}, {76, 0}}) {
    put(header, offset, value);
  }
  std::string table(512, '\xFF');
  put(table, 4, end_of_chain);
  for (uint32_t sector = 2; sector < 2 + sectors; ++sector)
    put(table, std::size_t{4} * sector, sector == 1 + sectors ? end_of_chain : sector + 1);
  std::string directory(512, '\0');
  for (std::size_t i = 0; i < name.size(); ++i) directory[128 + 2 * i] = name[i];
  for (const auto& [offset, value] : std::map<std::size_t, uint32_t>{
           {76, 1}, {116, end_of_chain}, {196, none}, {200, none}, {244, 2}, {248, sectors * 512}}) {
    put(directory, offset, value);
  }
  return header + table + directory + stream;
}

}  // namespace silica::test
