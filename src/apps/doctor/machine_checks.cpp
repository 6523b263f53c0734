#include <array>

#include "apps/agent/provider.hpp"
#include "apps/doctor/checks.hpp"
#include "apps/setup/survey.hpp"
#include "convert/layout_models.hpp"
#include "convert/programs.hpp"
#include "extract/isolated.hpp"
#include "extract/unreadable.hpp"
#include "platform/environment.hpp"
#include "platform/temp_dir.hpp"
#include "util/http.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "vectors/onnx_runtime.hpp"

namespace silica::doctor {
namespace {

/// A minimal PDF. It needs no cross-reference table, because poppler rebuilds one.
constexpr std::string_view k_sample_pdf = R"(%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 38>> stream
BT /F 12 Tf 20 50 Td (legible) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
)";

struct Converter {
  std::string_view programs;   ///< Alternative program names, separated by spaces.
  std::string_view chosen_as;  ///< The value of SILICA_PDF_PROVIDER or SILICA_STT_PROVIDER that needs it.
  std::string_view source;
  std::string_view use;  ///< What it converts by default. Empty if it runs only when chosen.
};

constexpr std::array k_converters{
    Converter{"tesseract", "tesseract", "tesseract-ocr", "scans"},
    Converter{"soffice libreoffice", "", "LibreOffice", "DOC and PPT"},
    Converter{"ffmpeg", "", "ffmpeg", "recordings"},
    Converter{"mineru mineru-kit", "mineru", "MinerU"},
    Converter{"docling", "docling", "docling"},
    Converter{"opendataloader-pdf", "opendataloader", "opendataloader-pdf"},
    Converter{"whisper-cli whisper.cpp", "whispercpp", "whisper.cpp"},
};

}  // namespace

Result check_formats() {
  const TempDir scratch;
  write_file(disk_storage(), scratch / "sample.pdf", k_sample_pdf, AtomicFile::Commit::cache);
  try {
    if (!contains(extract::extract_isolated(InputFile(scratch / "sample.pdf"), "pdf", {}).text, "legible"))
      throw extract::Unreadable(FileStatus::failed, "it gave no text");
  } catch (const extract::Unreadable& rejection) {
    return {Status::fail, str_cat("a sample PDF was not read: ", rejection.what()),
            "documents are read by a child process of the program; reinstall silica-core"};
  }
  return {Status::ok, "a sample PDF was read; office files, books and web pages need no other program"};
}

Result check_converters(const workspace::Settings& settings) {
  const std::string chosen =
      ascii_lower(str_cat(settings.get("SILICA_PDF_PROVIDER"), ' ',
                          settings.get("SILICA_STT_PROVIDER", settings.get("SILICA_ASR_PROVIDER"))));
  const std::string whisper = settings.get("SILICA_STT_WHISPERCPP_BIN", settings.get("SILICA_ASR_WHISPERCPP_BIN"));
  std::vector<std::string> found;
  std::vector<std::string> lacking;
  for (const Converter& converter : k_converters) {
    const auto programs = converter.chosen_as == "whispercpp" && !whisper.empty()
                              ? std::vector<std::string_view>{whisper}
                              : split(converter.programs, ' ');
    if (std::ranges::any_of(
            programs, [](std::string_view name) { return convert::find_program(std::string(name)).has_value(); })) {
      found.emplace_back(converter.source);
    } else if (!converter.chosen_as.empty() && has_word(chosen, converter.chosen_as)) {
      return {Status::warn, str_cat(converter.chosen_as, " is chosen, but ", programs.front(), " is not found"),
              str_cat("install ", converter.source)};
    } else if (!converter.use.empty()) {
      lacking.push_back(str_cat(converter.source, " for ", converter.use));
    }
  }
  try {
    if (convert::has_mineru()) convert::check_mineru();
  } catch (const Error& error) {
    return {Status::warn, str_cat(join(found, ", "), "; ", error.what()),
            "install MinerU again (pip install --upgrade mineru)"};
  }
  return {Status::ok, found.empty() ? "none; only `import` uses them" : join(found, ", "),
          lacking.empty() ? "" : "to import more, install " + join(lacking, ", ")};
}

Result check_extras(const workspace::Settings& settings) {
  Result result;
  const auto try_library = [&](std::string_view name, std::string_view use, bool is_wanted, const auto& load) {
    try {
      result.detail += str_cat(result.detail.empty() ? "" : "; ", name, ' ', load());
    } catch (const Error& error) {
      result.detail += str_cat(result.detail.empty() ? "" : "; ", "no ", name, ", which ", use);
      result.hint += str_cat(result.hint.empty() ? "" : "; ", error.what());
      if (is_wanted) result.status = Status::warn;
    }
  };
  try_library("libcurl", "downloads and endpoints need", true, libcurl_version);
  try_library("ONNX Runtime", "only onnx/ models need", !settings.get("SILICA_ONNXRUNTIME").empty(),
              [&] { return vectors::onnx_runtime_version(settings); });
  return result;
}

Result check_model(const workspace::Settings& settings) {
  const auto provider = agent::chosen_provider(settings);
  if (!provider) return {Status::ok, "none; only `repl` and Obsidian's chat need one"};
  if (provider->lacks_key) return {Status::warn, provider->model + " has no key", "set " + provider->key_variable};
  return {Status::ok, str_cat(provider->model, " at ", host_of(provider->base_url))};
}

Result check_clients() {
  std::vector<std::string_view> sound;
  std::vector<std::string> problems;
  std::vector<std::string> remedies;
  for (const setup::ClientState& state : setup::survey_clients()) {
    if (!state.problem.empty()) {
      problems.push_back(str_cat(state.client->name, ": ", state.problem));
      remedies.push_back(state.remedy);
    } else if (state.entry) {
      sound.push_back(state.client->name);
    } else if (setup::plugin_removal(*state.client)) {
      sound.emplace_back("claude's plugin");
      if (convert::find_program("silica-core")) continue;
      problems.emplace_back("claude's plugin cannot start silica-core, which is not on PATH");
      remedies.push_back(str_cat("add ", parent_path(setup::own_path()), " to PATH"));
    }
  }
  if (!problems.empty()) return {Status::warn, join(problems, "; "), join(remedies, "; ")};
  if (sound.empty()) return {Status::ok, "none is registered", "see `silica-core setup --list`"};
  return {Status::ok, join(sound, ", ")};
}

}  // namespace silica::doctor
