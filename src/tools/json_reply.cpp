#include "tools/json_reply.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include "util/error.hpp"
#include "util/utf8.hpp"

namespace silica::tools {
namespace {

using OrderedJson = nlohmann::ordered_json;

double two_decimals(double value) {
  return std::round(value * 100) / 100;
}

template <class T>
OrderedJson or_null(const std::optional<T>& value) {
  return value ? OrderedJson(*value) : OrderedJson();
}

OrderedJson json_of(const IndexStatus& index) {
  return {{"state", name_of(index.state)},
          {"docs", index.docs},
          {"built_at", or_null(index.built_at)},
          {"pending", index.pending}};
}

OrderedJson json_of(const Hit& hit) {
  OrderedJson json{{"path", hit.path},
                   {"section", hit.section},
                   {"line", hit.line},
                   {"version", hit.version},
                   {"score", two_decimals(hit.score)},
                   {"matched_terms", hit.matched_terms},
                   {"coverage", two_decimals(hit.coverage)},
                   {"window", hit.window}};
  if (hit.span) json["span"] = *hit.span;
  if (hit.dense) json["dense"] = two_decimals(*hit.dense);
  if (!hit.kind.empty()) json["kind"] = hit.kind;
  if (hit.page_label) json["page_label"] = *hit.page_label;
  if (hit.header) json["header"] = hit.header->text;
  if (hit.source) json["source"] = *hit.source;
  if (hit.source_state) json["source_state"] = name_of(*hit.source_state);
  for (const auto& [signal, part] : hit.explanation) json["explain"][signal] = two_decimals(part);
  return json;
}

OrderedJson json_of(const UnderstoodReport& understood) {
  OrderedJson json{{"title", understood.title},     {"lines", OrderedJson::object()}, {"words", understood.words},
                   {"symbols", understood.symbols}, {"files", understood.files},      {"frames", understood.frames},
                   {"errors", understood.errors}};
  for (const auto& [part, count] : understood.lines) json["lines"][part] = count;
  return json;
}

OrderedJson json_of(const DocumentHit& document) {
  OrderedJson json{{"path", document.path},
                   {"score", two_decimals(document.score)},
                   {"matched_terms", document.matched_terms},
                   {"coverage", two_decimals(document.coverage)}};
  if (document.line) json["line"] = *document.line;
  if (document.dense) json["dense"] = two_decimals(*document.dense);
  return json;
}

OrderedJson json_of(const Match& match) {
  OrderedJson json{
      {"path", match.path}, {"line", match.source.line}, {"text", match.source.text}, {"section", match.section}};
  if (!match.role.empty()) json["role"] = match.role;
  if (match.proven) json["proven"] = *match.proven;
  for (const SourceLine& near : match.context) json["context"].push_back({{"line", near.line}, {"text", near.text}});
  return json;
}

OrderedJson json_of(const Place& place) {
  return {{"path", place.path}, {"line", place.line}, {"section", place.section}};
}

OrderedJson json_of(const FileCount& file) {
  return {{"path", file.path}, {"count", file.count}};
}

OrderedJson json_of(const TagCount& tag) {
  return {{"tag", tag.tag}, {"count", tag.count}};
}

OrderedJson json_of(const SearchScope& scope) {
  return {{"folder", scope.folder}, {"docs", scope.docs},         {"unconverted", scope.unconverted},
          {"failed", scope.failed}, {"excluded", scope.excluded}, {"excluded_dirs", scope.excluded_dirs}};
}

OrderedJson json_of(const FileRow& row) {
  OrderedJson json{{"path", row.path}, {"bytes", row.bytes}, {"status", name_of(row.status)}};
  if (!row.reason.empty()) json["reason"] = row.reason;
  if (row.source) json["source"] = *row.source;
  if (row.source_state) json["source_state"] = name_of(*row.source_state);
  return json;
}

OrderedJson json_of(const OutlineRow& row) {
  OrderedJson json{{"level", row.level}, {"title", row.title}, {"line", row.line}};
  if (row.end_line) json["end_line"] = *row.end_line;
  if (!row.kind.empty()) json["kind"] = row.kind;
  return json;
}

OrderedJson json_of(const PageStart& start) {
  OrderedJson json{{"page", start.page}, {"line", start.line}};
  if (start.page_label) json["page_label"] = *start.page_label;
  return json;
}

OrderedJson json_of(const LintEntry& entry) {
  return {{"kind", entry.kind}, {"target", entry.target}, {"line", entry.line}};
}

OrderedJson json_of(const UnresolvedLink& link) {
  return {{"source", link.source}, {"target", link.target}};
}

template <class T>
OrderedJson array_of(const std::vector<T>& items) {
  OrderedJson array = OrderedJson::array();
  for (const T& item : items) array.push_back(json_of(item));
  return array;
}

void put_outline(OrderedJson& json, const Outline& outline) {
  json["outline"] = array_of(outline.rows);
  if (outline.truncated) json["outline_truncated"] = true;
}

OrderedJson json_of(const InitReply& reply) {
  return {{"root", reply.root},
          {"silicaignore", or_null(reply.silicaignore)},
          {"write_dir", or_null(reply.write_dir)},
          {"index", json_of(reply.index)},
          {"docs", reply.index.docs},
          {"skipped", reply.skipped},
          {"failed", reply.failed},
          {"unconverted", reply.unconverted},
          {"excluded", reply.excluded},
          {"next", reply.next}};
}

OrderedJson json_of(const IndexReply& reply) {
  OrderedJson json{{"root", reply.root},     {"docs", reply.index.docs},         {"changed", reply.changed},
                   {"failed", reply.failed}, {"unconverted", reply.unconverted}, {"index", json_of(reply.index)}};
  if (const auto& made = reply.embeddings)
    json["embeddings"] = {
        {"docs", made->docs}, {"sections", made->sections}, {"embedded", made->embedded}, {"model", made->model}};
  if (reply.error) json["error"] = {{"code", name_of(reply.error->code())}, {"hint", reply.error->what()}};
  return json;
}

OrderedJson json_of(const DenseStatus& dense) {
  OrderedJson json{{"state", dense.state}};
  if (!dense.hint.empty()) json["hint"] = dense.hint;
  if (dense.docs) json["docs"] = *dense.docs;
  if (dense.pending > 0) json["pending"] = dense.pending;
  return json;
}

OrderedJson json_of(const FilesReply& reply) {
  OrderedJson counts;
  for (size_t status = 0; status < k_file_status_count; ++status) {
    counts[std::string(name_of(static_cast<FileStatus>(status)))] = reply.counts[status];
  }
  OrderedJson json{{"root", reply.root},
                   {"total", reply.total},
                   {"files", array_of(reply.files)},
                   {"counts", counts},
                   {"excluded_dirs", reply.excluded_dirs},
                   {"truncated", reply.next_cursor.has_value()},
                   {"next_cursor", or_null(reply.next_cursor)},
                   {"index", json_of(reply.index)}};
  if (reply.map) json["map"] = *reply.map;
  if (reply.tags) json["tags"] = array_of(*reply.tags);
  if (!reply.hint.empty()) json["hint"] = reply.hint;
  return json;
}

OrderedJson json_of(const SearchReply& reply) {
  OrderedJson json{{"root", reply.root}, {"query", reply.query}};
  if (!reply.queries.empty()) json["queries"] = reply.queries;
  json["hits"] = array_of(reply.hits);
  json["documents"] = array_of(reply.documents);
  json["candidates"] = reply.candidates;
  json["terms_absent"] = reply.terms_absent;
  if (reply.terms_absent_in_scope) json["terms_absent_in_scope"] = *reply.terms_absent_in_scope;
  if (!reply.suggestions.empty()) json["suggestions"] = reply.suggestions;
  if (!reply.phrases_absent.empty()) json["phrases_absent"] = reply.phrases_absent;
  if (reply.phrases_truncated) json["phrases_truncated"] = true;
  if (reply.query_truncated) json["query_truncated"] = true;
  if (!reply.hint.empty()) json["hint"] = reply.hint;
  if (reply.understood) json["understood"] = json_of(*reply.understood);
  json["scope"] = json_of(reply.scope);
  json["dense"] = json_of(reply.dense);
  json["index"] = json_of(reply.index);
  return json;
}

OrderedJson json_of(const FindReply& reply) {
  OrderedJson json{
      {"root", reply.root}, {"total", reply.total}, {"files", reply.files}, {"matches", array_of(reply.matches)}};
  if (reply.counts) json["counts"] = array_of(*reply.counts);
  if (reply.ruled_out) json["ruled_out"] = *reply.ruled_out;
  json["next_cursor"] = or_null(reply.next_cursor);
  if (!reply.hint.empty()) json["hint"] = reply.hint;
  json["scope"] = json_of(reply.scope);
  json["index"] = json_of(reply.index);
  return json;
}

OrderedJson json_of(const ReadReply& reply) {
  OrderedJson json{{"root", reply.root},
                   {"path", reply.path},
                   {"version", reply.version},
                   {"start", reply.start},
                   {"end", reply.end},
                   {"text", reply.text},
                   {"truncated", reply.truncated},
                   {"next_start", or_null(reply.next_start)}};
  if (reply.next_column) json["next_column"] = *reply.next_column;
  if (!reply.warning.empty()) json["warning"] = reply.warning;
  if (reply.has_crlf) json["line_ends"] = "crlf";
  if (reply.has_bom) json["bom"] = true;
  put_outline(json, reply.outline);
  json["source"] = or_null(reply.source);
  json["source_state"] = reply.source_state ? OrderedJson(name_of(*reply.source_state)) : OrderedJson();
  json["pages"] = or_null(reply.pages);
  json["page_map"] = reply.page_map ? array_of(*reply.page_map) : OrderedJson();
  json["extract_path"] = or_null(reply.extract_path);
  if (const auto& image = reply.image) {
    json["image"] = {
        {"page", image->page}, {"width", image->width}, {"height", image->height}, {"highlighted", image->highlighted}};
    json["image_path"] = or_null(image->path);
  }
  return json;
}

OrderedJson json_of(const CodePackReply& reply) {
  OrderedJson json{{"root", reply.root}, {"text", reply.text}, {"sections", OrderedJson::object()}};
  if (reply.frames) json["frames"] = array_of(*reply.frames);
  if (reply.changed) json["changed"] = array_of(*reply.changed);
  if (reply.tests) json["tests"] = array_of(*reply.tests);
  for (const auto& [name, labels] : reply.sections) json["sections"][name] = labels;
  if (reply.callers_proven) json["callers_proven"] = *reply.callers_proven;
  json["dropped"] = reply.dropped;
  json["target_mode"] = reply.target_mode;
  json["selector"] = or_null(reply.selector);
  json["truncated"] = reply.truncated;
  json["head_ref"] = reply.head_ref;
  json["target_chars"] = reply.target_chars;
  if (reply.verbatim_at) json["verbatim_at"] = *reply.verbatim_at;
  json["languages"] = reply.languages;
  return json;
}

OrderedJson json_of(const ImportReply& reply) {
  return {{"root", reply.root},     {"source", reply.source},     {"notes", reply.notes},
          {"failed", reply.failed}, {"warnings", reply.warnings}, {"previous_paths", reply.previous_paths},
          {"next", reply.next}};
}

OrderedJson json_of(const WriteNoteReply& reply) {
  OrderedJson json{{"root", reply.root},       {"path", reply.path}, {"version", reply.version},
                   {"created", reply.created}, {"via", reply.via},   {"lint", array_of(reply.lint)}};
  if (reply.edited_line) json["line"] = *reply.edited_line;
  if (reply.previous_path) {
    json["lines_removed"] = reply.lines_removed;
    json["removed"] = reply.removed;
    json["previous_path"] = *reply.previous_path;
  }
  return json;
}

OrderedJson json_of(const LinksReply& reply) {
  if (!reply.page) return reply.paths;
  return {{"root", reply.page->root},
          {"total", reply.page->total},
          {"paths", reply.paths},
          {"next_cursor", or_null(reply.page->next_cursor)}};
}

OrderedJson json_of(const OrphansReply& reply) {
  return {{"root", reply.root},
          {"total", reply.total},
          {"orphans", reply.orphans},
          {"truncated", reply.next_cursor.has_value()},
          {"next_cursor", or_null(reply.next_cursor)}};
}

OrderedJson json_of(const UnresolvedReply& reply) {
  if (!reply.page) return array_of(reply.links);
  return {{"root", reply.page->root},
          {"total", reply.page->total},
          {"links", array_of(reply.links)},
          {"next_cursor", or_null(reply.page->next_cursor)}};
}

std::string dump(const OrderedJson& json, JsonStyle style) {
  return json.dump(style == JsonStyle::indented ? 2 : -1, ' ', false, OrderedJson::error_handler_t::replace);
}

/// These lists have no pages, so a long one is cut, and `omitted` counts what it lost. `files` lists all failures.
void cut_unpaged_lists(OrderedJson& json) {
  constexpr size_t k_list_bytes = 6000;
  constexpr size_t k_item_bytes = 12;
  const auto cut = [](OrderedJson& owner, const char* name, size_t room) {
    const auto list = owner.find(name);
    if (list == owner.end() || !list->is_structured()) return;
    OrderedJson kept = list->is_array() ? OrderedJson::array() : OrderedJson::object();
    for (const auto& item : list->items()) {
      const size_t size = dump(item.value(), JsonStyle::indented).size() + item.key().size() + k_item_bytes;
      if (size > room) break;
      room -= size;
      (kept.is_array() ? kept[kept.size()] : kept[item.key()]) = item.value();
    }
    const size_t lost = list->size() - kept.size();
    *list = std::move(kept);
    if (lost > 0) owner["omitted"][name] = lost;
  };
  for (const char* name : {"failed", "skipped", "notes", "warnings", "previous_paths", "changed", "tests"})
    cut(json, name, k_list_bytes);
  cut(json, "lint", 5 * k_list_bytes);
  for (const char* name : {"terms_absent", "terms_absent_in_scope", "phrases_absent"})
    cut(json, name, k_list_bytes / 2);
  for (const char* name : {"hits", "documents"}) {
    if (!json.contains(name)) continue;
    for (OrderedJson& hit : json[name]) cut(hit, "matched_terms", k_list_bytes / 6);
  }
}

}  // namespace

std::string to_json(const Reply& reply, JsonStyle style, const std::vector<std::string>& ignored_arguments) {
  OrderedJson json = std::visit([](const auto& typed) { return json_of(typed); }, reply);
  if (!json.is_object()) return dump(json, style);
  if (!ignored_arguments.empty()) json["ignored_arguments"] = ignored_arguments;
  if (std::string whole = dump(json, style); character_count(whole) < k_max_reply_length) return whole;
  cut_unpaged_lists(json);
  return dump(json, style);
}

bool is_failure(const Reply& reply) {
  const auto* index = std::get_if<IndexReply>(&reply);
  return index != nullptr && index->error;
}

std::string error_to_json(const std::exception& error, JsonStyle style, const std::string& root) {
  OrderedJson json;
  json["error"] = {{"code", name_of(code_of(error))}, {"hint", error.what()}};
  if (const auto* changed = dynamic_cast<const ChangedError*>(&error))
    json["version"] = changed->version().empty() ? OrderedJson() : OrderedJson(changed->version());
  if (const auto* section = dynamic_cast<const SectionError*>(&error)) {
    put_outline(json, section->outline());
    json["nearest"] = array_of(section->outline().nearest);
  }
  if (!root.empty()) json["root"] = root;
  std::string hint = error.what();
  while (character_count(dump(json, style)) >= k_max_error_length) {
    const char* list = !json.value("outline", OrderedJson()).empty() ? "outline" : "nearest";
    if (json.value(list, OrderedJson()).empty()) {
      if (hint.size() < 100) break;
      json["error"]["hint"] = hint = shorten(repair_utf8(hint), character_count(hint) / 2);
    } else {
      json[list].erase(json[list].size() - 1);
      json["outline_truncated"] = true;
    }
  }
  return dump(json, style);
}

}  // namespace silica::tools
