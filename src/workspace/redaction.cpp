#include "workspace/redaction.hpp"

#include <array>
#include <vector>

#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::workspace {
namespace {

constexpr size_t k_not_found = std::string_view::npos;
/// This is large enough for a PGP key with several subkeys, the longest kind in practice.
constexpr size_t k_max_key_block = 32768;

struct TokenForm {
  std::string_view prefix;
  size_t length;  ///< The minimum length after the prefix.
  /// Set if an identifier could have the same prefix. The rest must then be exactly `length` letters and digits.
  bool is_exact = false;
};

constexpr std::array<TokenForm, 40> k_token_forms{{
    {"AKIA", 16, true},
    {"ASIA", 16, true},  // AWS
    {"AIza", 35},
    {"GOCSPX-", 28},  // Google
    {"ghp_", 36},
    {"gho_", 36},
    {"ghu_", 36},
    {"ghs_", 36},
    {"ghr_", 36},
    {"github_pat_", 60},  // GitHub
    {"glpat-", 20},       // GitLab
    {"xoxb-", 20},
    {"xoxp-", 20},
    {"xoxa-", 20},
    {"xapp-", 20},  // Slack
    {"sk_live_", 20},
    {"rk_live_", 20},
    {"whsec_", 32},  // Stripe
    {"sk-ant-", 40},
    {"sk-proj-", 40},
    {"sk-admin-", 40},
    {"sk-svcacct-", 40},
    {"sk-or-", 40},
    {"sk-", 48, true},
    {"sk-", 32, true},
    {"xai-", 60},
    {"pplx-", 40},
    {"r8_", 37, true},
    {"gsk_", 52, true},  // model providers
    {"hf_", 34, true},
    {"npm_", 36, true},
    {"pypi-AgE", 50},
    {"dckr_pat_", 20},  // registries
    {"dop_v1_", 64},
    {"shpat_", 32},  // DigitalOcean, Shopify
    {"AGE-SECRET-KEY-1", 40},
    // These are the first lines of PEM keys in Base64, as Kubernetes stores them: PKCS #8, RSA, EC and OpenSSH.
    {"LS0tLS1CRUdJTiBQUklWQVRFIEtF", 20},
    {"LS0tLS1CRUdJTiBSU0EgUFJJVkFU", 20},
    {"LS0tLS1CRUdJTiBFQyBQUklWQVRF", 20},
    {"LS0tLS1CRUdJTiBPUEVOU1NIIFBS", 20},
}};

constexpr bool is_base64_char(char c) {
  return is_letter(c) || is_digit(c) || c == '+' || c == '/' || c == '=';
}

constexpr std::array<bool, 256> k_token_chars = [] {
  std::array<bool, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = is_word_char(static_cast<char>(byte)) || byte == '-';
  return table;
}();

bool is_token_char(char c) {
  return k_token_chars[static_cast<unsigned char>(c)];
}

size_t end_of_run(std::string_view text, size_t at, bool (*belongs)(char)) {
  while (at < text.size() && belongs(text[at])) ++at;
  return at;
}

bool is_placeholder(std::string_view token) {
  constexpr std::array<std::string_view, 6> k_signs{"EXAMPLE", "your-", "your_", "YOUR_", "xxxxxx", "XXXXXX"};
  return std::ranges::any_of(k_signs, [&](std::string_view sign) { return contains(token, sign); });
}

/// Whether `before` ends in the start of a Google OAuth, Vault, SendGrid or Slack webhook token. These have dots or
/// slashes before their secret part.
bool follows_token_start(std::string_view before) {
  const auto has_start = [&](std::string_view start, size_t within) {
    return contains(before.substr(before.size() - std::min(before.size(), within)), start);
  };
  return before.ends_with("ya29.") || before.ends_with("hvs.") ||
         (before.ends_with('.') && before.size() >= 26 && before.substr(before.size() - 26).starts_with("SG.")) ||
         (before.ends_with('/') && has_start("hooks.slack.com/services/T", 56));
}

/// WireGuard keys are found by their setting's name. They have no prefix, and `+` and `/` may split them into short
/// words.
void find_wireguard_keys(std::string_view text, std::vector<Range>& found) {
  constexpr size_t k_key_length = 44;
  constexpr std::string_view k_name = "PrivateKey";
  for (size_t at = text.find(k_name); at != k_not_found; at = text.find(k_name, at + 1)) {
    const size_t begin = std::min(text.find_first_not_of(" \t=", at + k_name.size()), text.size());
    const Range key = Range::between(begin, end_of_run(text, begin, is_base64_char));
    if (key.size() == k_key_length && text[key.end - 1] == '=') found.push_back(key);
  }
}

/// An AWS secret key has no prefix, so it is recognised by the name that it is assigned to.
void find_aws_key(std::string_view text, Range name, std::vector<Range>& found) {
  constexpr size_t k_key_length = 40;
  if (!name.of(text).ends_with("secret_access_key") && !name.of(text).ends_with("SECRET_ACCESS_KEY")) return;
  const size_t begin = std::min(text.find_first_not_of(" \t\"':=", name.end), text.size());
  const Range key = Range::between(begin, end_of_run(text, begin, is_base64_char));
  if (key.size() == k_key_length && !contains(key.of(text), "EXAMPLE")) found.push_back(key);
}

/// Records a token that starts exactly at `word`, and returns whether there is one.
bool find_token_at(std::string_view text, Range word, std::vector<Range>& found) {
  for (const TokenForm& form : k_token_forms) {
    if (text[word.begin] != form.prefix.front() || !word.of(text).starts_with(form.prefix)) continue;
    Range rest = Range::between(word.begin + form.prefix.size(), word.end);
    if (form.prefix.starts_with("LS0t")) rest.end = static_cast<uint32_t>(end_of_run(text, rest.begin, is_base64_char));
    if (form.is_exact ? rest.size() != form.length : rest.size() < form.length) continue;
    const std::string_view head = rest.of(text).substr(0, form.length);
    // Lower-case words joined by dashes or underscores are an identifier, not a token.
    const bool has_separator = head.find_first_of("-_") != k_not_found;
    const bool is_name =
        has_separator &&
        (form.is_exact || (std::ranges::none_of(head, is_digit) && std::ranges::none_of(head, is_upper)));
    if (is_name || is_placeholder(head)) continue;
    found.push_back(rest);
    return true;
  }
  return false;
}

void check_word(std::string_view text, Range word, std::vector<Range>& found) {
  find_aws_key(text, word, found);
  const std::string_view before = text.substr(0, word.begin);
  if (follows_token_start(before) && std::ranges::any_of(word.of(text), is_upper) && !is_placeholder(word.of(text)))
    return found.push_back(word);
  // A token may follow an escape, as in `\n`, `%3D` or a terminal's `[32m`, or the name of its variable.
  size_t escape = before.ends_with('\\') ? 1 : before.ends_with('%') ? 2 : 0;
  if (before.ends_with('[') || before.ends_with(';')) escape = word.of(text).substr(0, 4).find('m') + 1;
  for (uint32_t at = word.begin; at < word.end; ++at) {
    const bool may_begin = at == word.begin || at == word.begin + escape || text[at - 1] == '_' || text[at - 1] == '-';
    if (may_begin && find_token_at(text, {at, word.end}, found)) return;
  }
}

/// No token is shorter than 20 characters, so the scan can skip most of the text.
void find_tokens(std::string_view text, std::vector<Range>& found) {
  constexpr size_t k_min_length = 20;
  for (size_t begin = 0; begin + k_min_length <= text.size();) {
    size_t at = begin + k_min_length;
    while (at > begin && is_token_char(text[at - 1])) --at;
    if (at == begin) {
      at = end_of_run(text, begin + k_min_length, is_token_char);
      check_word(text, Range::between(begin, at), found);
    }
    begin = at;
  }
}

/// Returns the runs of Base64 in a range, skipping escapes such as `\n`.
std::vector<Range> base64_runs(std::string_view text, size_t begin, size_t end) {
  std::vector<Range> runs;
  text = text.substr(0, end);
  for (size_t at = begin; at < end;) {
    const size_t stop = end_of_run(text, at, is_base64_char);
    if (stop > at) runs.push_back(Range::between(at, stop));
    const bool is_escape = text.substr(stop).starts_with("\\n") || text.substr(stop).starts_with("\\r");
    at = stop + (is_escape ? 2 : 1);
  }
  return runs;
}

/// Whether a run looks like key data: it is longer than an identifier, and has mixed case, unlike a hex hash.
bool is_key_line(std::string_view run) {
  constexpr size_t k_min_length = 48;
  return run.size() >= k_min_length && std::ranges::any_of(run, is_upper) && std::ranges::any_of(run, is_lower);
}

/// Records the key data after a BEGIN marker, and returns the offset at which to continue. Code and manuals also
/// mention the markers, so the text between them must look like a key.
size_t find_key_data(std::string_view text, size_t begin, std::vector<Range>& found) {
  constexpr size_t k_max_gap = 300;  // This allows for the headers of an encrypted or PGP key.
  const std::string_view rest = text.substr(begin, k_max_key_block);
  const size_t dashes = rest.find("----");
  const size_t end = begin + std::min(dashes, rest.size());
  const bool is_closed = dashes != k_not_found && rest.substr(dashes, 10).find("END") != k_not_found;
  const std::vector<Range> runs = base64_runs(text, begin, end);

  const std::string bare = replace_all(replace_all(trim(text.substr(begin, end - begin)), "\\n", "\n"), "\\r", "");
  const auto is_one_run = [](std::string_view line) { return std::ranges::all_of(trim(line), is_base64_char); };
  if (is_closed && (rest.starts_with('\n') || rest.starts_with('\\')) &&
      std::ranges::all_of(split(bare, '\n'), is_one_run)) {
    found.insert(found.end(), runs.begin(), runs.end());
    return end;
  }
  size_t data_end = begin;
  bool follows_key_line = false;
  for (const Range run : runs) {
    if (run.begin - data_end > k_max_gap) break;
    if (run.size() < 3) continue;  // These are operators and comment marks between the lines.
    const bool is_full = is_key_line(run.of(text));
    // A key's last line is short.
    const bool is_last = follows_key_line && (is_closed || text[run.end - 1] == '=');
    follows_key_line = is_full;
    if (!is_full && !is_last) continue;
    found.push_back(run);
    data_end = run.end;
  }
  return is_closed ? end : data_end;
}

void find_key_blocks(std::string_view text, std::vector<Range>& found) {
  constexpr size_t k_max_marker = 64;
  for (size_t at = text.find("BEGIN "); at != k_not_found; at = text.find("BEGIN ", at)) {
    const std::string_view line = text.substr(at, k_max_marker);
    const std::string_view label = line.substr(0, line.find("----"));
    const bool is_key = label.size() < line.size() && (contains(label, "PRIVATE KEY") || contains(label, "Static key"));
    at = is_key ? find_key_data(text, std::min(text.find_first_not_of('-', at + label.size()), text.size()), found)
                : at + 1;
  }
  // PuTTY's keys have no closing marker.
  constexpr std::string_view k_putty = "Private-Lines: ";
  for (size_t at = text.find(k_putty); at != k_not_found; at = text.find(k_putty, at))
    at = find_key_data(text.substr(0, at + 4096), at + k_putty.size(), found);
}

}  // namespace

std::string redact_secrets(std::string text) {
  std::vector<Range> found;
  find_key_blocks(text, found);
  find_wireguard_keys(text, found);
  find_tokens(text, found);
  if (found.empty()) return text;
  std::ranges::sort(found, {}, &Range::begin);
  std::string redacted;
  size_t copied = 0;
  for (const Range range : found) {
    if (range.begin >= copied) redacted.append(text, copied, range.begin - copied).append(k_redaction);
    copied = std::max<size_t>(copied, range.end);
  }
  return redacted.append(text, copied);
}

size_t count_redactions(std::string_view text) {
  size_t count = 0;
  for (size_t at = text.find(k_redaction); at != k_not_found; at = text.find(k_redaction, at + 1)) ++count;
  return count;
}

size_t count_secrets(const std::string& text) {
  return count_redactions(redact_secrets(text)) - count_redactions(text);
}

size_t redactable_size(std::string_view text) {
  const size_t marker = text.rfind("BEGIN ");
  return marker != k_not_found && text.size() - marker < k_max_key_block ? marker : text.size();
}

}  // namespace silica::workspace
