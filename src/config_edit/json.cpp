#include <cstdlib>

#include "config_edit/splicing.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::config_edit {
namespace {

/// A JSON5 parser that records the position of each value, which none of our libraries does.
class JsonParser {
 public:
  explicit JsonParser(std::string_view text) : text_(text) {}

  ConfigNode document() {
    if (!has_more()) return {.begin = text_.size(), .end = text_.size()};
    ConfigNode root = value(0);
    if (has_more()) throw fault("there is more after the value");
    return root;
  }

 private:
  Error fault(std::string_view what) const { return syntax_error(text_, at_, what); }

  /// Skips to the next token, and returns false at the end of the text.
  bool has_more() {
    at_ = skip_filler(text_, at_, false);
    return at_ < text_.size();
  }

  char peek() {
    if (!has_more()) throw fault("the file ends too soon");
    return text_[at_];
  }

  bool take(char wanted) {
    const bool is_there = peek() == wanted;
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  ConfigNode value(size_t depth) {
    if (depth > k_deepest_config) throw fault("it nests too deeply");
    const char first = peek();
    ConfigNode node{.member_begin = at_, .begin = at_};
    if (first == '{' || first == '[') {
      members(node, depth);
    } else {
      node.value = first == '"' || first == '\'' ? Json(string()) : literal();
    }
    node.end = at_;
    return node;
  }

  void members(ConfigNode& node, size_t depth) {
    const bool is_object = text_[at_++] == '{';
    const char close = is_object ? '}' : ']';
    node.value = is_object ? Json::object() : Json::array();
    node.is_bracketed = true;
    while (!take(close)) {
      const size_t begin = at_;
      std::string key;
      if (is_object) {
        key = peek() == '"' || peek() == '\'' ? string() : std::string(word());
        if (!take(':')) throw fault("expected `:`");
      }
      ConfigNode& child = node.children.emplace_back(value(depth + 1));
      child.key = std::move(key);
      child.member_begin = begin;
      if (!take(',') && peek() != close) throw fault(str_cat("expected `,` or `", close, '`'));
    }
  }

  std::string_view word() {
    const size_t begin = at_;
    const auto belongs = [](char c) {
      return is_word_char(c) || !is_ascii(c) || contains(std::string_view("$+-."), c);
    };
    while (at_ < text_.size() && belongs(text_[at_])) ++at_;
    if (at_ == begin) throw fault(str_cat("unexpected `", text_[at_], '`'));
    return text_.substr(begin, at_ - begin);
  }

  Json literal() {
    const std::string written(word());
    if (Json parsed = parse_json(written); !parsed.is_discarded()) return parsed;
    char* end = nullptr;
    [[maybe_unused]] const double number = std::strtod(written.c_str(), &end);
    if (*end != '\0') throw fault("a word without quotes");
    return opaque(written);
  }

  std::string string() {
    const char quote = text_[at_++];
    std::string content;
    while (at_ < text_.size() && text_[at_] != quote && text_[at_] != '\n') {
      const char c = text_[at_++];
      if (c == '\\' && at_ < text_.size()) {
        unescape(content);
      } else {
        content += c;
      }
    }
    if (at_ == text_.size() || text_[at_] != quote) throw fault("a string is not closed");
    ++at_;
    return content;
  }

  char16_t code_unit(size_t digits) {
    const auto unit = parse_number<uint16_t>(text_.substr(at_, digits), 16);
    if (!unit || at_ + digits > text_.size()) throw fault("a bad escape in a string");
    at_ += digits;
    return *unit;
  }

  void unescape(std::string& content) {
    constexpr std::string_view k_letters = "bfnrtv";
    constexpr std::string_view k_meanings = "\b\f\n\r\t\v";
    const char c = text_[at_++];
    if (c == 'u' || c == 'x') {
      std::u16string units(1, code_unit(c == 'u' ? 4 : 2));
      while (text_.substr(at_).starts_with("\\u")) {
        at_ += 2;
        units += code_unit(4);
      }
      content += utf16_to_utf8(units);
    } else if (c == '\r' || c == '\n') {
      at_ += c == '\r' && text_.substr(at_).starts_with('\n') ? 1 : 0;
    } else {
      content += contains(k_letters, c) ? k_meanings[k_letters.find(c)] : c;
    }
  }

  std::string_view text_;
  size_t at_ = 0;
};

ConfigNode parse_json5(std::string_view text) {
  return JsonParser(text).document();
}

std::string add_in_json(std::string_view text, NodePath parent, const std::string& key, const Json& value) {
  return add_in_brackets(text, parent, key, value, Dialect::json);
}

std::string replace_in_json(std::string_view text, NodePath trail, const Json& value) {
  const ConfigNode& node = *trail.back();
  if (node.begin == text.size()) return insert_lines(text, text.size(), on_lines(value, "", "  ") + '\n');
  return splice(text, node.begin, node.end, on_one_line(value, Dialect::json));
}

}  // namespace

const Syntax k_json{"JSON", parse_json5, add_in_json, replace_in_json, remove_in_brackets, false};
const Syntax k_json5{"JSON", parse_json5, add_in_json, replace_in_json, remove_in_brackets};

}  // namespace silica::config_edit
