#include "config_edit/yaml_reader.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "config_edit/splicing.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"

namespace silica::config_edit {
namespace {

/// Skips anchors and tags.
size_t past_properties(std::string_view text, size_t at) {
  while (at < text.size() && (text[at] == '&' || text[at] == '!'))
    at = skip_filler(text, text.find_first_of(" \t\r\n", at));
  return at;
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text), root_{.begin = text.size(), .end = text.size()} {}

  ConfigNode take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    // yaml-cpp reports an absent value at the position of the next token.
    const std::string_view written = token_at(mark);
    const size_t length = has_word("~ null Null NULL", written) ? written.size() : 0;
    finish({.begin = offset(mark), .end = offset(mark) + length});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { scalar(mark, opaque(token_at(mark))); }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t /*anchor*/,
                const std::string& value) override {
    const Json typed = tag == "?" ? parse_json(value) : Json();
    if ((typed.is_boolean() || typed.is_number_integer()) && to_text(typed) == value) return scalar(mark, typed);
    // Versions of YAML differ on what `no` and `1.10` mean, so they stay as they are written.
    const bool is_doubtful =
        has_word("y n yes no on off true false", ascii_lower(value)) ||
        (std::ranges::any_of(value, is_digit) && value.find_first_not_of("0123456789+-._:exo") == std::string::npos);
    scalar(mark, tag == "!" || (tag == "?" && !is_doubtful) ? Json(value) : opaque(token_at(mark)));
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value style) override {
    open(mark, Json::array(), style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value style) override {
    open(mark, Json::object(), style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    ConfigNode node;
    std::optional<ConfigNode> key;
  };

  size_t offset(const YAML::Mark& mark) const { return std::min(static_cast<size_t>(mark.pos), text_.size()); }

  std::string_view token_at(const YAML::Mark& mark) const {
    const size_t begin = offset(mark);
    return text_.substr(begin, yaml_token_end(text_, begin, !open_.empty() && open_.back().node.is_bracketed) - begin);
  }

  void scalar(const YAML::Mark& mark, Json value) {
    finish({.value = std::move(value), .begin = offset(mark), .end = offset(mark) + token_at(mark).size()});
  }

  void open(const YAML::Mark& mark, Json empty, YAML::EmitterStyle::value style) {
    if (open_.size() > k_deepest_config) throw syntax_error(text_, offset(mark), "it nests too deeply");
    const bool is_bracketed = style == YAML::EmitterStyle::Flow;
    const size_t begin = is_bracketed ? past_properties(text_, offset(mark)) : offset(mark);
    open_.push_back({{.value = std::move(empty), .begin = begin, .end = begin + 1, .is_bracketed = is_bracketed}});
  }

  void close() {
    ConfigNode node = std::move(open_.back().node);
    open_.pop_back();
    if (node.is_bracketed) {
      size_t last = skip_filler(text_, node.end);
      while (last < text_.size() && text_[last] != ']' && text_[last] != '}') last = skip_filler(text_, last + 1);
      node.end = std::min(last + 1, text_.size());
    }
    finish(std::move(node));
  }

  void finish(ConfigNode node) {
    node.member_begin = node.begin;
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.value.is_object() && !parent.key) {
      parent.key = std::move(node);
      return;
    }
    if (parent.key) {
      const Json& key = parent.key->value;
      node.key = key.is_string() ? key.get<std::string>() : on_one_line(key, Dialect::json);
      node.member_begin = parent.key->begin;
      if (node.begin == node.end) node.begin = node.end = node.member_begin;
      parent.key.reset();
    }
    if (node.begin < node.end) parent.node.end = std::max(parent.node.end, node.end);
    parent.node.children.push_back(std::move(node));
  }

  std::string_view text_;
  std::vector<Open> open_;
  ConfigNode root_;
};

}  // namespace

size_t yaml_token_end(std::string_view text, size_t at, bool in_brackets) {
  const size_t begin = past_properties(text, at);
  if (begin >= text.size()) return text.size();
  const char quote = text[begin];
  size_t end = begin;
  if (quote == '"' || quote == '\'') {
    const std::string_view escape = quote == '"' ? "\\" : "''";
    for (++end; end < text.size(); ++end) {
      if (text.substr(end).starts_with(escape)) {
        ++end;
      } else if (text[end] == quote) {
        return end + 1;
      }
    }
    throw syntax_error(text, begin, "a string is not closed");
  }
  for (; end < text.size() && text[end] != '\n'; ++end) {
    const char c = text[end];
    const bool ends_key = c == ':' && (end + 1 == text.size() || is_space(text[end + 1]));
    const bool starts_comment = c == '#' && end > 0 && is_space(text[end - 1]);
    if (ends_key || starts_comment || (in_brackets && (c == ',' || c == ']' || c == '}'))) break;
  }
  return begin + trim_right(text.substr(begin, end - begin)).size();
}

ConfigNode parse_yaml(std::string_view text) {
  try {
    std::istringstream stream{std::string(text)};
    YAML::Parser parser(stream);
    TreeBuilder builder(text);
    parser.HandleNextDocument(builder);
    ConfigNode root = builder.take_root();
    if (parser.HandleNextDocument(builder)) throw bad_argument("there is more after the first document");
    return root;
  } catch (const YAML::Exception& error) {
    throw bad_argument(str_cat("line ", error.mark.line + 1, ": ", error.msg));
  }
}

}  // namespace silica::config_edit
