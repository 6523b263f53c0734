#include "convert/layout_models.hpp"

#include "analysis/decode.hpp"
#include "analysis/tokenizer.hpp"
#include "convert/ocr.hpp"
#include "extract/container/zip.hpp"
#include "platform/temp_dir.hpp"
#include "util/error.hpp"
#include "util/json.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::convert {
namespace {

constexpr std::chrono::seconds k_layout_time_limit{3600};

void run_provider(const std::string& provider, const Source& source, const std::string& path, const std::string& out) {
  if (provider == "mineru") {
    require_program({"mineru"}, "MinerU (pip install mineru)", source.stop)
        .run({"-p", path, "-o", out, "-b", "pipeline", "-m", "auto", "-f", "true", "-t", "true"}, k_layout_time_limit);
  } else if (provider == "docling") {
    require_program({"docling"}, "docling (pip install docling)", source.stop)
        .run({path, "--to", "md", "--output", out, "--image-export-mode", "referenced", "--ocr-lang",
              ocr_languages(source.settings())},
             k_layout_time_limit);
  } else {
    require_program({"opendataloader-pdf"}, "it (pip install opendataloader-pdf) and Java", source.stop)
        .run({path, "--output-dir", out, "--format", "markdown"}, k_layout_time_limit);
  }
}

/// MinerU's Markdown has no page breaks, but its list of blocks gives each block's page.
std::string with_page_headings(const std::string& markdown, const Json& blocks) {
  std::string out;
  size_t copied = 0;
  size_t searched = 0;
  size_t last_page = 0;
  for (const Json& block : blocks) {
    if (!member(block, "page_idx").is_number_unsigned()) continue;
    size_t at = std::string::npos;
    size_t length = 0;
    for (const char* key : {"text", "img_path", "table_body", "content", "image_source"}) {
      const Json& value = member(block, key);
      const std::string_view start = value.is_string() ? trim(value.get_ref<const std::string&>()).substr(0, 40) : "";
      if (const size_t found = start.empty() ? at : markdown.find(start, searched); found < at)
        std::tie(at, length) = std::pair(found, start.size());
    }
    if (at == std::string::npos) continue;
    searched = at + length;
    const size_t page = member(block, "page_idx").get<size_t>() + 1;
    if (page <= last_page) continue;
    const size_t line_begin = std::max(copied, markdown.rfind('\n', at) + 1);
    out += str_cat(std::string_view(markdown).substr(copied, line_begin - copied), "## ", page_title(page), "\n\n");
    copied = line_begin;
    last_page = page;
  }
  return out + markdown.substr(copied);
}

std::string slug_of(std::string_view name) {
  std::vector<std::string> words;
  analysis::Tokenizer tokenizer(name);
  for (analysis::Token token; tokenizer.next(token) && words.size() < 12;) {
    if (token.has_position()) words.emplace_back(token.folded);
  }
  return join(words, "-");
}

/// Collects the image behind each `![…](file)` that the program wrote, and replaces the link with a `![[…]]` embed.
void take_figures(const std::string& slug, Conversion& conversion, const auto& read_figure) {
  std::string out;
  std::string_view rest = conversion.text;
  for (size_t begin = rest.find("!["); begin != std::string_view::npos; begin = rest.find("![")) {
    const std::string_view line = rest.substr(begin, rest.find('\n', begin) - begin);
    const size_t open = line.find("](");
    size_t taken = 0;
    // A file name may itself contain `)`, so try each closing parenthesis.
    for (size_t close = line.find(')', open); close != std::string_view::npos && taken == 0;
         close = line.find(')', close + 1)) {
      const std::string target = percent_decode(line.substr(open + 2, close - open - 2));
      const std::optional<std::string> bytes = read_figure(target);
      if (!bytes) continue;
      conversion.figures.push_back({str_cat(slug, '-', file_name(with_forward_slashes(target))), *bytes});
      out += str_cat(rest.substr(0, begin), "![[", conversion.figures.back().name, "]]");
      taken = begin + close + 1;
    }
    if (taken == 0) out += rest.substr(0, taken = begin + 2);
    rest.remove_prefix(taken);
  }
  conversion.text = out.append(rest);
}

/// MinerU 4 has a program of its own for a single run, which gives its pages and figures only in an archive.
Conversion run_mineru_kit(const Program& kit, const Source& source, const std::string& path, const TempDir& scratch) {
  kit.run({"parse", path, "-o", scratch / "out.zip", "-f", "zip"}, k_layout_time_limit);
  if (!exists(scratch / "out.zip")) throw bad_argument("mineru-kit ended without writing its archive");
  const std::string bytes = InputFile(scratch / "out.zip").read_all();
  extract::ZipArchive archive(bytes, source.limits());
  const Json content = parse_json(archive.read("structured_content.json"));
  Json blocks = Json::array();
  for (const Json& page : member(content, "pages")) {
    for (Json block : member(page, "blocks")) {
      // Running heads are not in the Markdown, and their words could be found on a later page.
      if (!block.is_object() || has_word("header footer page_number", text_member(block, "type"))) continue;
      block["page_idx"] = member(page, "page_idx");
      blocks.push_back(std::move(block));
    }
  }
  Conversion conversion{with_page_headings(analysis::decode_text(archive.read("markdown.md")), blocks), "mineru",
                        "mineru"};
  take_figures(slug_of(file_stem(source.path)), conversion, [&](const std::string& name) {
    return archive.has(name) ? std::optional(archive.read(name)) : std::nullopt;
  });
  return conversion;
}

}  // namespace

bool has_mineru() {
  return find_program("mineru-kit") || find_program("mineru");
}

void check_mineru() {
  constexpr std::chrono::seconds k_time_limit{60};
  if (const auto kit = find_program("mineru-kit")) {
    kit->run({"parse", "--help"}, k_time_limit);
  } else if (!contains(require_program({"mineru"}, "MinerU", {}).run({"--help"}, k_time_limit), "--path")) {
    throw bad_argument("mineru takes no --path, and the mineru-kit of its newer versions is not on PATH");
  }
}

Conversion run_layout_model(const std::string& provider, const Source& source, const std::string& path) {
  const TempDir scratch;
  if (const auto kit = provider == "mineru" ? find_program("mineru-kit") : std::nullopt)
    return run_mineru_kit({kit->path, source.stop}, source, path, scratch);
  run_provider(provider, source, path, scratch.path());
  const std::vector<std::string> notes = scratch.files_ending(".md");
  if (notes.empty()) throw bad_argument(provider + " ended without writing any Markdown");

  Conversion conversion{analysis::decode_text(InputFile(notes.front()).read_all()), provider, provider};
  if (const auto lists = scratch.files_ending("_content_list.json"); !lists.empty()) {
    conversion.text = with_page_headings(conversion.text, parse_json(InputFile(lists.front()).read_all()));
  }
  take_figures(slug_of(file_stem(source.path)), conversion, [&](const std::string& name) {
    const auto figure = real_path(AbsolutePath(parent_path(notes.front())).resolve(name).text());
    return figure && is_within(*figure, scratch.path()) ? read_small_file(*figure) : std::nullopt;
  });
  return conversion;
}

}  // namespace silica::convert
