#include "extract/isolated.hpp"

#include <unistd.h>

#include <cstring>

#include "base/bytes.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "document/codec.hpp"
#include "extract/unreadable.hpp"
#include "text/utf8.hpp"

namespace silica {
namespace {

constexpr std::string_view k_child_flag = "--internal-extract";

Unreadable too_much_text(const Limits& limits) {
  return {FileStatus::failed, over_limit("its text is larger than", limits.extracted_mib, "extracted_mib")};
}

/// The child's answer: a status, then the document or the reason.
std::string answer_for(const Format& format, std::string_view bytes, const Limits& limits) {
  std::string answer;
  const auto refuse = [&](FileStatus status, std::string_view reason) {
    answer.assign(1, static_cast<char>(status));
    put_string(answer, reason);
  };
  try {
    const Document document = format.extract(bytes, limits);
    if (document.text.size() > limits.extracted_mib * k_mebibyte) throw too_much_text(limits);
    answer += static_cast<char>(FileStatus::indexed);
    put_string(answer, document.text);
    put_structure(answer, document);
  } catch (const Unreadable& refusal) {
    refuse(refusal.status(), refusal.what());
  } catch (const std::bad_alloc&) {
    refuse(FileStatus::failed, over_limit("needs more memory than", limits.extract_memory_mib, "extract_memory_mib"));
  } catch (const std::exception& error) {
    refuse(FileStatus::failed, cat("not a readable ", format.name, ": ", error.what()));
  }
  return answer;
}

Document read_answer(std::string_view answer) {
  ByteReader reader(answer);
  const auto status = static_cast<FileStatus>(reader.below(k_file_status_count));
  if (status != FileStatus::indexed) throw Unreadable(status, repair_utf8(reader.string()));
  Document document{repair_utf8(reader.string())};
  take_structure(reader, document);
  const uint32_t lines = Lines(document.text).count();
  for (const Section& section : document.sections) {
    if (section.line < 1 || section.line > section.end_line || section.end_line > lines) {
      throw Corrupt("a section lies outside the text");
    }
  }
  return document;
}

}  // namespace

Document extract_isolated(const Format& format, const InputFile& file, const Limits& limits,
                          const std::stop_token& stop) {
  if (file.stamp().size == 0) throw Unreadable(FileStatus::failed, "the file is empty");
  const CommandResult result = run_command({
      .arguments = {k_own_executable, std::string(k_child_flag), std::string(format.name), cat(file.stamp().size),
                    cat(limits.extracted_mib), cat(limits.extract_memory_mib)},
      .input = file.descriptor().get(),
      .time_limit = std::chrono::seconds(limits.extract_seconds),
      .output_limit = 2 * limits.extracted_mib * k_mebibyte,
      .memory_limit = limits.extract_memory_mib * k_mebibyte + file.stamp().size,
      .stop = stop,
  });
  using enum CommandResult::End;
  if (result.end == stopped) throw Stopped();
  if (result.end == too_much_output) throw too_much_text(limits);
  if (result.end == timed_out) {
    throw Unreadable(FileStatus::failed, over_limit("extraction ran past", limits.extract_seconds, "extract_seconds"));
  }
  if (!result.succeeded()) {
    const std::string end = result.end == signalled ? strsignal(result.code) : cat("exit code ", result.code);
    throw Unreadable(FileStatus::failed,
                     cat("the ", format.name, " reader crashed (", end, "): the file is damaged, or ",
                         over_limit("needs more memory than", limits.extract_memory_mib, "extract_memory_mib")));
  }
  try {
    return read_answer(result.output);
  } catch (const Corrupt& error) {
    throw Unreadable(FileStatus::failed, cat("the ", format.name, " reader gave ", error.what()));
  }
}

std::optional<int> run_extraction_child(std::span<char* const> arguments) {
  if (arguments.size() != 6 || arguments[1] != k_child_flag) return std::nullopt;
  const auto format = std::ranges::find(formats(), std::string_view(arguments[2]), &Format::name);
  const auto number = [&](size_t index) { return parse_number<uint64_t>(arguments[index]).value_or(0); };
  if (format == formats().end() || format->extract == nullptr) return 2;
  const Mapping input(STDIN_FILENO, number(3));
  const Limits limits{.extracted_mib = number(4), .extract_memory_mib = number(5)};
  return write_all(STDOUT_FILENO, answer_for(*format, input.bytes(), limits)) ? 0 : 1;
}

}  // namespace silica
