#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

namespace silica {

struct CodePackRequest {
  std::string target;  ///< `path`, `path#Class.member`, `path#L12`, `path:12`, or a symbol's name alone.
  int64_t budget_chars = 24000;
  std::vector<std::string> sections;  ///< Empty for all.
  std::stop_token stop = {};          ///< A stop that is requested through it makes the call throw `Stopped`.
  std::string working_folder = {};    ///< A path that is not found from the root is tried from this absolute one.
  /// Make `text` for a reader: with line numbers and notes, and for a symbol only what concerns that symbol.
  bool focused = false;
  std::string trace = {};  ///< In place of a target: the text of a stack trace, or of a compiler's errors.
  std::string diff = {};   ///< In place of a target: the text of a unified diff that is already applied.
};

/// A symbol, or a file if `section` is empty.
struct Place {
  std::string path;
  std::string section;
  uint32_t line = 0;
};

struct CodePackReply {
  std::string root;
  std::string text;
  std::vector<std::pair<std::string, std::vector<std::string>>> sections;  ///< The labels of the entries served.
  std::optional<size_t> callers_proven;  ///< How many of the first callers are proven, and not only name matches.
  std::vector<std::string> dropped;
  std::string target_mode;  ///< `verbatim`, `outline`, `symbol`, `trace` or `diff`.
  std::optional<std::string> selector;
  bool truncated = false;
  std::string head_ref;
  size_t target_chars = 0;
  std::optional<size_t> verbatim_at;  ///< In outline mode, the budget that serves the file whole.
  std::vector<std::string> languages;
  std::optional<std::vector<Place>> frames = {};   ///< A trace has these in the root, innermost first.
  std::optional<std::vector<Place>> changed = {};  ///< A diff changed these.
  std::optional<std::vector<Place>> tests = {};    ///< These reach a changed symbol within two calls.
};

}  // namespace silica
