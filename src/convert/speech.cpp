#include "convert/speech.hpp"

#include "analysis/decode.hpp"
#include "convert/programs.hpp"
#include "convert/transcript.hpp"
#include "platform/temp_dir.hpp"
#include "util/error.hpp"
#include "util/http.hpp"
#include "util/json.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::convert {
namespace {

constexpr std::chrono::seconds k_recognition_limit{7200};

std::string speech_setting(const workspace::Settings& settings, const std::string& name,
                           std::string_view fallback = {}) {
  return settings.get("SILICA_STT_" + name, settings.get("SILICA_ASR_" + name, fallback));
}

void extract_sound(const Source& source, const std::string& wav) {
  // Allow only real media containers. A playlist named like a recording would make ffmpeg read other files or contact a
  // host.
  require_program({"ffmpeg"}, "it (Debian: ffmpeg)", source.stop)
      .run({"-nostdin", "-loglevel", "error", "-y", "-protocol_whitelist", "file", "-format_whitelist",
            "aac,aiff,amr,asf,avi,caf,flac,flv,m4v,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav", "-i", source.absolute(),
            "-vn", "-ac", "1", "-ar", "16000", "-f", "wav", wav},
           std::chrono::seconds(1800));
}

std::string ask_endpoint(const Source& source, const std::string& model, const std::string& language,
                         const std::string& wav) {
  const workspace::Settings& settings = source.settings();
  const std::string base = without_final_slashes(speech_setting(settings, "BASE_URL", "http://localhost:1236/v1"));
  HttpRequest request{.url = str_cat(base, base.ends_with("/v1") ? "" : "/v1", "/audio/transcriptions"),
                      .bearer_key = settings.get("SILICA_STT_API_KEY", "lm-studio"),
                      .form = {{"model", model}, {"response_format", "vtt"}},
                      .time_limit = k_recognition_limit,
                      .stop = source.stop};
  if (language != "auto") request.form.push_back({"language", language});
  request.form.push_back({"file", wav, "audio/wav"});
  HttpResponse response;
  try {
    response = send_http(request);
  } catch (const Error& error) {
    throw RemoteError(str_cat("the transcription server cannot be reached (", error.what(),
                              "); start one and set SILICA_STT_BASE_URL, or set SILICA_STT_PROVIDER=whispercpp"));
  }
  if (response.status != 200) {
    const std::string said = replace_all(collapse_spaces(repair_utf8(response.body)), request.bearer_key, "***");
    throw RemoteError(str_cat("the transcription server answered ", response.status, ": ", shorten(said, 300)));
  }
  if (!trim_left(response.body).starts_with('{') && !trim_left(response.body).starts_with('"')) return response.body;
  const Json answer = parse_json(response.body);
  const Json& text = answer.is_string() ? answer : member(answer, "text");
  if (!text.is_string()) throw RemoteError("the transcription server's answer has no text");
  return text.get<std::string>();
}

std::string run_whisper(const Source& source, const std::string& model, const std::string& language,
                        const std::string& wav) {
  const workspace::Settings& settings = source.settings();
  if (model.empty()) throw bad_argument("whisper.cpp needs a model: set SILICA_STT_WHISPERCPP_MODEL to a ggml file");
  const std::string chosen = speech_setting(settings, "WHISPERCPP_BIN");
  constexpr std::string_view k_package = "whisper.cpp, or set SILICA_STT_WHISPERCPP_BIN";
  const Program whisper = chosen.empty() ? require_program({"whisper-cli", "whisper.cpp"}, k_package, source.stop)
                                         : require_program({chosen}, k_package, source.stop);
  const std::string out(without_extension(wav));
  // Without `-l`, whisper.cpp assumes that the speech is English.
  whisper.run({"-m", workspace::absolute_user_path(model), "-f", wav, "-ovtt", "-of", out, "-np", "-l", language},
              k_recognition_limit);
  const auto cues = read_small_file(out + ".vtt");
  if (!cues) throw bad_argument("whisper.cpp ended without writing a transcript");
  return *cues;
}

}  // namespace

Conversion transcribe(const Source& source) {
  const workspace::Settings& settings = source.settings();
  const std::string provider = ascii_lower(speech_setting(settings, "PROVIDER", "endpoint"));
  if (!has_word("endpoint whispercpp", provider))
    throw bad_argument(str_cat("SILICA_STT_PROVIDER is ", provider, "; use endpoint or whispercpp"));
  const bool is_endpoint = provider == "endpoint";
  const std::string model =
      is_endpoint ? speech_setting(settings, "MODEL", "whisper-1") : speech_setting(settings, "WHISPERCPP_MODEL");

  const TempDir scratch;
  const std::string wav = scratch / "audio.wav";
  extract_sound(source, wav);
  const std::string speech = transcript_text(analysis::decode_text(
      (is_endpoint ? ask_endpoint : run_whisper)(source, model, speech_setting(settings, "LANG", "auto"), wav)));
  return {speech.empty() ? "" : str_cat("# ", collapse_spaces(file_stem(source.path)), "\n\n", speech), "asr",
          str_cat(is_endpoint ? "endpoint " : "whisper.cpp ", file_name(model)), true};
}

}  // namespace silica::convert
