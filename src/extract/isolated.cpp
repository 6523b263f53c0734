#include "extract/isolated.hpp"

#include <cstring>

#include "document/codec.hpp"
#include "extract/readers.hpp"
#include "extract/unreadable.hpp"
#include "platform/process.hpp"
#include "platform/stream.hpp"
#include "util/bytes.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/redaction.hpp"
#include "workspace/secrets.hpp"

// A child's arguments: the flag, the file's size, two limits, the job and its own arguments. The file is its stdin.
// Its answer: a FileStatus byte, an Unreadable::Cause byte, then the result or the reason for the failure.
namespace silica::extract {
namespace {

constexpr std::string_view k_child_flag = "--internal-extract";
/// The limit counts CPU time. This one only ends a reader that waits for a disk that no longer answers.
constexpr int k_wall_time_factor = 30;
constexpr size_t k_job_position = 5;
constexpr size_t k_answer_header_size = 2;

std::string over_memory_limit(const workspace::Limits& limits) {
  return workspace::over_limit("needs more memory than", limits.extract_memory_mib, "extract_memory_mib");
}

std::string do_job(std::span<char* const> job, std::string_view bytes, const workspace::Limits& limits) {
  std::string result;
  if (std::string_view(job[0]) == "render" && job.size() == 4) {
    const RenderedPage page =
        render_pdf_page(bytes, {parse_number<uint32_t>(job[1]).value_or(1), job[2][0] == '1', job[3]});
    for (const uint32_t number : {page.width, page.height, page.highlighted}) put_varint(result, number);
    return result + page.png;
  }
  const Document document = extract_document(bytes, job[1], limits);
  if (document.text.size() > limits.extracted_mib * k_mebibyte) throw too_much_text(limits);
  put_string(result, document.text);
  put_structure(result, document);
  return result;
}

std::string encode_answer(FileStatus status, std::string_view body,
                          Unreadable::Cause cause = Unreadable::Cause::other) {
  return str_cat(static_cast<char>(status), static_cast<char>(cause), body);
}

std::string answer_for(std::span<char* const> job, std::string_view bytes, const workspace::Limits& limits) {
  try {
    return encode_answer(FileStatus::indexed, do_job(job, bytes, limits));
  } catch (const Unreadable& rejection) {
    return encode_answer(rejection.status(), rejection.what(), rejection.cause());
  } catch (const std::bad_alloc&) {
    return encode_answer(FileStatus::failed, over_memory_limit(limits));
  } catch (const std::exception& error) {
    return encode_answer(FileStatus::failed, damaged(error.what()).what());
  }
}

std::string ask_child(const InputFile& file, const std::vector<std::string>& job, const workspace::Limits& limits,
                      const std::stop_token& stop) {
  if (file.file_stat().size == 0) throw Unreadable(FileStatus::failed, "the file is empty");
  Command command{
      .arguments = {own_executable(), std::string(k_child_flag), str_cat(file.file_stat().size),
                    str_cat(limits.extracted_mib), str_cat(limits.extract_memory_mib)},
      .input = file.native(),
      .time_limit = k_wall_time_factor * std::chrono::seconds(limits.extract_seconds),
      .output_limit = 2 * limits.extracted_mib * k_mebibyte + 64 * k_mebibyte,
      .memory_limit = limits.extract_memory_mib * k_mebibyte + file.file_stat().size,
      .stop = stop,
      .cpu_limit = std::chrono::seconds(limits.extract_seconds),
  };
  command.arguments.insert(command.arguments.end(), job.begin(), job.end());
  CommandResult result = run_command(command);

  using enum CommandResult::End;
  if (result.end == killed) result = run_command(command);
  if (result.end == stopped) throw Stopped();
  if (result.end == killed || result.end == timed_out) {
    throw Unreadable(FileStatus::failed,
                     str_cat(result.end == killed ? "its reader was killed twice, as when memory is short"
                                                  : "its reader was held up for too long",
                             "; it is tried again later"),
                     Unreadable::Cause::passing);
  }
  if (result.end == too_much_memory) throw Unreadable(FileStatus::failed, over_memory_limit(limits));
  if (result.end == too_much_output) throw too_much_text(limits);
  if (result.end == too_much_cpu) {
    throw Unreadable(FileStatus::failed,
                     workspace::over_limit("extraction ran past", limits.extract_seconds, "extract_seconds"));
  }
  if (!result.succeeded() || result.output.size() < k_answer_header_size ||
      static_cast<uint8_t>(result.output[0]) >= k_file_status_count) {
    const std::string end = result.end == signalled ? signal_name(result.code) : str_cat("exit code ", result.code);
    throw Unreadable(FileStatus::failed,
                     str_cat("its reader crashed (", end, "): the file is damaged, or ", over_memory_limit(limits)));
  }
  const auto status = static_cast<FileStatus>(result.output[0]);
  const auto cause = static_cast<Unreadable::Cause>(result.output[1]);
  result.output.erase(0, k_answer_header_size);
  if (status != FileStatus::indexed) throw Unreadable(status, shorten(repair_utf8(result.output), 500), cause);
  return std::move(result.output);
}

/// Redacts secrets from the text and from section titles, which appear in outlines and hits.
void redact(Document& document) {
  const size_t marks = workspace::count_redactions(document.text);
  document.text = workspace::redact_secrets(std::move(document.text));
  if (workspace::count_redactions(document.text) == marks) return;
  document.properties[k_redacted_property] = "true";
  for (auto* list : {&document.sections, &document.bookmarks}) {
    for (Section& section : *list) section.title = workspace::redact_secrets(std::move(section.title));
  }
}

void check_sections(const std::vector<Section>& sections, uint32_t lines) {
  for (const Section& section : sections) {
    if (section.line < 1 || section.line > section.end_line || section.end_line > lines)
      throw Corrupt("a section lies outside the text");
  }
}

}  // namespace

Document extract_isolated(const InputFile& file, std::string_view extension, const workspace::Limits& limits,
                          const std::stop_token& stop) {
  const std::string answer = ask_child(file, {"extract", std::string(extension)}, limits, stop);
  try {
    ByteReader reader(answer);
    Document document{repair_utf8(reader.string())};
    if (workspace::is_private_key(document.text)) throw holds_private_key();
    take_structure(reader, document);
    redact(document);
    const uint32_t lines = Lines(document.text).count();
    check_sections(document.sections, lines);
    check_sections(document.bookmarks, lines);
    return document;
  } catch (const Corrupt& error) {
    throw Unreadable(FileStatus::failed, str_cat("its reader gave ", error.what()));
  }
}

RenderedPage render_isolated(const InputFile& file, const PageImageRequest& request, const workspace::Limits& limits,
                             const std::stop_token& stop) {
  const std::string answer =
      ask_child(file, {"render", str_cat(request.page), request.for_ocr ? "1" : "0", request.highlight}, limits, stop);
  ByteReader reader(answer);
  RenderedPage page{.width = reader.varint32(), .height = reader.varint32(), .highlighted = reader.varint32()};
  page.png = reader.take(reader.remaining());
  return page;
}

std::optional<int> run_extraction_child(std::span<char* const> arguments) {
  if (arguments.size() < k_job_position + 2 || arguments[1] != k_child_flag) return std::nullopt;
  const auto number = [&](size_t index) { return parse_number<uint64_t>(arguments[index]).value_or(0); };
  const MappedFile input(standard_input().native(), number(2));
  const workspace::Limits limits{.extracted_mib = number(3), .extract_memory_mib = number(4)};
  return standard_output().write(answer_for(arguments.subspan(k_job_position), input.bytes(), limits)) ? 1 : 0;
}

}  // namespace silica::extract
