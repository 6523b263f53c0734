#include "vectors/onnx_runtime.hpp"

#include <onnxruntime_c_api.h>

#include <array>

#include "platform/dynamic_library.hpp"
#include "platform/file.hpp"
#include "platform/process.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::vectors {
namespace {

/// The API version of ONNX Runtime 1.17, which all later releases also support.
constexpr uint32_t k_api_version = 17;

/// Finds the library at `path`, which is the file itself, a release folder, a conda environment or the Python package.
std::string library_in(const std::string& path) {
  for (const char* below : {"", "/lib", "/capi", "/onnxruntime/capi"}) {
    if (!is_folder(path + below)) continue;
    for (const FolderEntry& entry : list_folder(real_path(path + below).value_or(path))) {
      if (entry.name.starts_with("libonnxruntime.") || entry.name == "onnxruntime.dll")
        return join_path(path + below, entry.name);
    }
  }
  return path;
}

/// The wheel's extra `dense` puts the Python package into the environment that holds this program.
std::vector<std::string> libraries_to_try() {
  const std::string program = real_path(own_executable()).value_or("");
  std::vector<std::string> environments{std::string(parent_path(parent_path(program)))};
  // On Windows uv runs a copy of the program, from outside its environment.
  if (const auto roaming = environment_variable("APPDATA"))
    environments.push_back(with_forward_slashes(*roaming) + "/uv/tools/silica-core");
  std::vector<std::string> libraries;
  for (const std::string& environment : environments) {
    if (!exists(environment + "/pyvenv.cfg") || !is_folder(environment + "/lib")) continue;
    for (const FolderEntry& entry : list_folder(environment + "/lib")) {
      for (const char* below : {"/onnxruntime", "/site-packages/onnxruntime"}) {
        const std::string package = str_cat(environment, "/lib/", entry.name, below);
        if (is_folder(package)) libraries.push_back(library_in(package));
      }
    }
  }
  std::ranges::copy(file_names_of(SystemLibrary::onnx_runtime), std::back_inserter(libraries));
  return libraries;
}

const OrtApiBase& api_base(const workspace::Settings& settings) {
  const std::string remedy =
      "install ONNX Runtime (`pip install --no-deps --target DIR onnxruntime` will do) and set SILICA_ONNXRUNTIME=DIR";
  // ONNX Runtime writes a device id and starts its uploader before any call of its API can turn them off.
  opt_out_of_telemetry();
  const std::string named = settings.get("SILICA_ONNXRUNTIME");
  const DynamicLibrary library = named.empty()
                                     ? DynamicLibrary(libraries_to_try(), remedy)
                                     : DynamicLibrary({library_in(workspace::absolute_user_path(named))}, remedy);
  const OrtApiBase& base = *library.function<decltype(OrtGetApiBase)>("OrtGetApiBase")();
  if (base.GetApi(k_api_version) == nullptr)
    throw bad_argument(str_cat("ONNX Runtime ", base.GetVersionString(), " is older than 1.17; ", remedy));
  return base;
}

void check(const OrtApi& api, OrtStatus* status) {
  if (status == nullptr) return;
  const std::string message = api.GetErrorMessage(status);
  api.ReleaseStatus(status);
  throw bad_argument("ONNX Runtime cannot run the model: " + collapse_spaces(message));
}

/// Calls `create` and takes ownership of the object that it returns through its last argument.
template <class T>
std::shared_ptr<T> make(const OrtApi& api, void (*release)(T*), auto create, auto... arguments) {
  T* made = nullptr;
  check(api, create(arguments..., &made));
  return {made, release};
}

/// ONNX Runtime allows one environment per process. It is never released.
OrtEnv* environment(const OrtApi& api) {
  static OrtEnv* const made = [&] {
    OrtEnv* created = nullptr;
    check(api, api.CreateEnv(ORT_LOGGING_LEVEL_FATAL, "silica-core", &created));
    check(api, api.DisableTelemetryEvents(created));
    return created;
  }();
  return made;
}

std::vector<std::string> names_of(const OrtApi& api, const OrtSession* session, auto get_count, auto get_name) {
  OrtAllocator* allocator = nullptr;
  check(api, api.GetAllocatorWithDefaultOptions(&allocator));
  size_t count = 0;
  check(api, get_count(session, &count));
  std::vector<std::string> names(count);
  for (size_t number = 0; number < count; ++number) {
    char* name = nullptr;
    check(api, get_name(session, number, allocator, &name));
    names[number] = name;
    allocator->Free(allocator, name);
  }
  return names;
}

OnnxSession::Output read_output(const OrtApi& api, OrtValue* value) {
  const auto shape = make(api, api.ReleaseTensorTypeAndShapeInfo, api.GetTensorTypeAndShape, value);
  auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
  size_t rank = 0;
  size_t count = 0;
  check(api, api.GetTensorElementType(shape.get(), &type));
  check(api, api.GetDimensionsCount(shape.get(), &rank));
  check(api, api.GetTensorShapeElementCount(shape.get(), &count));
  if (type != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT || rank < 2 || count == 0)
    throw bad_argument("the ONNX model's output is not a table of 32-bit floats");
  std::vector<int64_t> sizes(rank);
  check(api, api.GetDimensions(shape.get(), sizes.data(), rank));
  void* data = nullptr;
  check(api, api.GetTensorMutableData(value, &data));
  return {{static_cast<float*>(data), static_cast<float*>(data) + count}, static_cast<size_t>(sizes.back())};
}

}  // namespace

std::string onnx_runtime_version(const workspace::Settings& settings) {
  return api_base(settings).GetVersionString();
}

OnnxSession::OnnxSession(const workspace::Settings& settings, const std::string& model_path)
    : api_(*api_base(settings).GetApi(k_api_version)) {
  OrtEnv* const shared = environment(api_);
  const auto options = make(api_, api_.ReleaseSessionOptions, api_.CreateSessionOptions);
  check(api_, api_.SetIntraOpNumThreads(options.get(), 1));
  check(api_, api_.DisableMemPattern(options.get()));  // It would cache a memory plan for each input length.
  session_ =
      make(api_, api_.ReleaseSession, api_.CreateSession, shared, native_path(model_path).c_str(), options.get());
  inputs_ = names_of(api_, session_.get(), api_.SessionGetInputCount, api_.SessionGetInputName);
  const auto outputs = names_of(api_, session_.get(), api_.SessionGetOutputCount, api_.SessionGetOutputName);
  if (outputs.empty() || !contains(inputs_, "input_ids")) throw bad_argument("the ONNX model is no text encoder");
  output_ = contains(outputs, "sentence_embedding") ? "sentence_embedding" : outputs.front();
  if (output_.ends_with("logits"))
    throw bad_argument("the ONNX model classifies or ranks texts, and gives no embedding");
}

OnnxSession::Output OnnxSession::run(std::vector<int64_t> token_ids) const {
  const std::array<int64_t, 2> shape{1, std::ssize(token_ids)};
  std::vector<int64_t> ones(token_ids.size(), 1);
  std::vector<int64_t> zeros(token_ids.size(), 0);
  const auto memory =
      make(api_, api_.ReleaseMemoryInfo, api_.CreateCpuMemoryInfo, OrtDeviceAllocator, OrtMemTypeDefault);
  std::vector<std::shared_ptr<OrtValue>> owned;
  std::vector<const char*> names;
  std::vector<const OrtValue*> values;
  for (const std::string& name : inputs_) {
    std::vector<int64_t>& data = name == "input_ids" ? token_ids : name == "attention_mask" ? ones : zeros;
    owned.push_back(make(api_, api_.ReleaseValue, api_.CreateTensorWithDataAsOrtValue, memory.get(), data.data(),
                         data.size() * sizeof(int64_t), shape.data(), shape.size(),
                         ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64));
    names.push_back(name.c_str());
    values.push_back(owned.back().get());
  }
  const char* const wanted = output_.c_str();
  const auto output = make(api_, api_.ReleaseValue, api_.Run, session_.get(), nullptr, names.data(), values.data(),
                           values.size(), &wanted, size_t{1});
  return read_output(api_, output.get());
}

}  // namespace silica::vectors
