#include "engine/cursor.hpp"

#include "engine/bounds.hpp"
#include "util/hash.hpp"

namespace silica::engine {

Cursor Cursor::parse(std::string_view text) {
  if (text.empty()) return {};
  const size_t colon = std::min(text.find(':'), text.size() - 1);
  Cursor cursor{percent_decode(text.substr(colon + 1)), parse_number<uint64_t>(text.substr(0, colon)).value_or(0)};
  if (cursor.text() != text) throw bad_argument("cursor must be the next_cursor of an earlier reply");
  return cursor;
}

std::string Cursor::text() const {
  std::string text = str_cat(number, ':');
  for (const char byte : path) {
    const bool is_plain = is_word_char(byte) || contains(std::string_view("./-"), byte);
    text += is_plain ? std::string(1, byte) : '%' + hex(static_cast<unsigned char>(byte), 2);
  }
  return text;
}

PageRange page_of_list(const std::string& root, size_t total, const PageRequest& request) {
  const size_t limit = k_limit_bounds.check("limit", request.limit.value_or(k_default_limit));
  const size_t begin = std::min<uint64_t>(Cursor::parse(request.cursor).number, total);
  const size_t end = std::min(begin + limit, total);
  return {begin, end, {root, total, end < total ? std::optional(Cursor{"", end}.text()) : std::nullopt}};
}

}  // namespace silica::engine
