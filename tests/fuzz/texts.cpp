#include <sys/mman.h>
#include <unistd.h>

#include "analysis/decode.hpp"
#include "analysis/sentences.hpp"
#include "apps/mcp/transport.hpp"
#include "apps/setup/registration.hpp"
#include "convert/transcript.hpp"
#include "extract/format.hpp"
#include "extract/pdf/page_text.hpp"
#include "fuzz/targets.hpp"
#include "indexer/segment_builder.hpp"
#include "platform/file.hpp"
#include "search/query/query.hpp"
#include "search/report/parts.hpp"
#include "support/models.hpp"
#include "tools/answer.hpp"
#include "tools/json_call.hpp"
#include "util/utf8.hpp"
#include "vectors/wordpiece.hpp"
#include "workspace/ignore_file.hpp"

namespace silica::fuzz {
namespace {

/// A path, and then the rules.
void parse_ignore_rules(std::string_view input) {
  const std::string_view path = take_field(input);
  for (const bool ignore_case : {false, true}) {
    const workspace::IgnoreFile rules(input, {".silicaignore", "", "", ignore_case}, nullptr);
    rules.match(path, ignore_case);
    rules.may_whitelist_descendant(path);
  }
  workspace::expand_braces(path);
}

std::vector<std::string> ignore_seeds() {
  return {str_cat("src/{a,b}/c.py", '\0', "*.o\n!/src/**/[a-c]*.p?\nbuild/ # why\n\\#x\\ \n")};
}

/// A client's number, and then its file.
void parse_config(std::string_view input) {
  if (input.empty()) return;
  const setup::Client& client = setup::clients()[static_cast<uint8_t>(input.front()) % setup::clients().size()];
  const setup::CommandLine command{"/bin/silica-core", "mcp"};
  const std::string edited = setup::with_entry(client, input.substr(1), command);
  require(setup::registered_in(client, edited).has_value(), "the entry is not read back");
  require(setup::with_entry(client, edited, command) == edited, "a second run changes the file");
  setup::without_entry(client, edited);
}

std::vector<std::string> config_seeds() {
  std::vector<std::string> seeds;
  char number = 0;
  for (const setup::Client& client : setup::clients()) {
    const char* const lived_in = client.syntax == &config_edit::k_toml   ? "# c\na = { b = [1.5, 'x'] }\n"
                                 : client.syntax != &config_edit::k_yaml ? "// c\n{version: 'x', a: [1.5, {}], /* d */}"
                                 : client.container.empty()              ? "# c\n- id: !!js x\n"
                                                                         : "# c\nversion: &v {a: [1.5, 'x']}\nb: *v\n";
    const std::string text = setup::with_entry(client, lived_in, {"silica", "mcp"});
    seeds.insert(seeds.end(), {number + text, number + replace_all(text, "silica-core", "silica")});
    ++number;
  }
  return seeds;
}

void tokenize(std::string_view input) {
  static const vectors::WordPiece pieces(to_text(test::tiny_tokenizer()));
  const std::string text = analysis::decode_text(std::string(input));
  require(is_valid_utf8(text), "decoded text is not UTF-8");
  vectors::WordPiece::Encoder(pieces).encode(text, 512);
  search::parse_query(text, {});
  search::is_report(text);
  const search::ReportParts parts(text, search::parse_trace(text));
  require(is_valid_utf8(parts.title().of(text)), "a title cuts a character");
  for (const auto split : {analysis::split_sentences, analysis::split_lines}) {
    for (const Range piece : split(text, Range::between(0, text.size()), 40))
      require(is_valid_utf8(piece.of(text)), "a piece cuts a character");
  }
  std::vector pages{extract::clean_page_text(text)};
  extract::rejoin_hyphenated_words(pages);
  convert::transcript_text(text);
  indexer::SegmentBuilder builder;
  for (const std::string path : {"a.md", "a.rst", "a.txt"}) {
    Document document{text};
    extract::format_of(path).analyse(document);
    check_sections(document);
    builder.add(path, {}, document);
  }
  builder.write(1, [](std::string_view /*piece*/) {});
}

std::vector<std::string> text_seeds() {
  return {
      "---\naliases: [a]\n---\n# Café\n\nThe \"old cars\" parseHTTP_reply(). 检索系统 [[a|b]] "
      "[SEP]\n\nTitle\n=====\n```\nx\n```\n"};
}

void parse_json_rpc(std::string_view input) {
  static const test::Sandbox box;
  static Vault vault = [] {
    setenv("SILICA_HOME", box.silica_home().c_str(), 1);
    box.write("a.md", "# Bees\n\nThe queen leaves, see [[b]].\n");
    box.write("a.py", "class A:\n    def f(self):\n        return self.f()\n");
    return Vault(box.root());
  }();
  const Handle stream(memfd_create("input", 0));
  require(!Stream(stream.get()).write(input) && lseek(stream.get(), 0, SEEK_SET) == 0, "the input cannot be stored");
  mcp::Transport transport{Stream(stream.get()), Stream()};
  for (std::string line; transport.receive(line) != mcp::Transport::Received::end;) {
    const Json params = member(tools::parse_with_arguments(line), "params");
    const tools::Tool* tool = tools::find_tool(text_member(params, "name"));
    if (tool != nullptr && tool->use != tools::Tool::Use::writes)
      require(
          parse_json(tools::answer(*tool, tools::prepare_call(*tool, member(params, "arguments")), vault, {}, {}).shown)
              .is_structured(),
          "a reply is not JSON");
  }
}

std::vector<std::string> json_rpc_seeds() {
  const auto call = [](const char* name, const char* arguments) {
    return str_cat(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")", name, R"(","arguments":)",
                   arguments, "}}\r\n\n");
  };
  return {
      call("silica_search",
           R"({"query":"\"queen\" f","k":"3","width":40,"glob":["*.{md,py}"],"queries":["a"],"frontmatter":{}})"),
      call("silica_read", R"({"path":"a.md","start":1,"end":2,"column":2,"section":"Bees","max_chars":9})"),
      call("silica_code_pack", R"({"target":"a.py#A.f","budget_chars":200})") + call("silica_links", R"({"name":"a"})"),
      call("silica_code_pack", R"({"trace":"File \"/x/a.py\", line 3, in f\n\tat a.A.f(A.java:2)\na.py:2:1: x"})"),
      call("silica_code_pack",
           R"({"diff":"--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n class A:\n-x\n+    def f(self):\n"})"),
      call("silica_find", R"({"pattern":"A.f","symbol":true,"role":"call","context":1})") +
          call("silica_find", R"({"pattern":"q[a-z]+|f","regex":true,"ignore_case":true,"limit":1})"),
      call("silica_files", R"({"map":true,"budget_chars":200})"),
      call("silica_files", R"({"folder":".","cursor":"0:a.md","limit":1})")};
}

}  // namespace

constexpr Target k_ignore_rules{"ignore-rules", parse_ignore_rules, ignore_seeds};
constexpr Target k_configs{"configs", parse_config, config_seeds};
constexpr Target k_tokenizers{"tokenizers", tokenize, text_seeds};
constexpr Target k_json_rpc{"json-rpc", parse_json_rpc, json_rpc_seeds};

}  // namespace silica::fuzz
