#include "vectors/safetensors.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "util/error.hpp"
#include "util/json.hpp"
#include "util/strings.hpp"
#include "vectors/simd.hpp"

namespace silica::vectors {
namespace {

constexpr std::array<std::string_view, 12> k_type_names{"F64", "F32", "F16", "BF16", "I64", "I32",
                                                        "I16", "I8",  "U64", "U32",  "U16", "U8"};
constexpr std::array<size_t, 12> k_type_sizes{8, 4, 2, 2, 8, 4, 2, 1, 8, 4, 2, 1};

template <class T>
T element(std::string_view bytes, size_t index) {
  T value;
  std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
  return value;
}

float from_half(uint16_t half) {
  // Shift the bits into a float's fields, then multiply by 2^112 to correct the exponent's bias.
  const float size = std::bit_cast<float>((half & 0x7FFFU) << 13) * 0x1p112F;
  return (half & 0x8000U) != 0 ? -size : size;
}

Error damaged_model(std::string_view detail) {
  return bad_argument(str_cat("the model's safetensors file is damaged or cut off: ", detail));
}

uint64_t number_at(const Json& list, size_t index, uint64_t most) {
  if (!list.is_array() || index >= list.size() || !list[index].is_number_unsigned() ||
      list[index].get<uint64_t>() > most)
    throw damaged_model("a size is out of range");
  return list[index];
}

}  // namespace

double Tensor::at(size_t index) const {
  switch (type) {
    case Type::f64: return element<double>(bytes, index);
    case Type::f32: return element<float>(bytes, index);
    case Type::f16: return from_half(element<uint16_t>(bytes, index));
    case Type::bf16: return std::bit_cast<float>(uint32_t{element<uint16_t>(bytes, index)} << 16);
    case Type::i64: return static_cast<double>(element<int64_t>(bytes, index));
    case Type::i32: return element<int32_t>(bytes, index);
    case Type::i16: return element<int16_t>(bytes, index);
    case Type::i8: return element<int8_t>(bytes, index);
    case Type::u64: return static_cast<double>(element<uint64_t>(bytes, index));
    case Type::u32: return element<uint32_t>(bytes, index);
    case Type::u16: return element<uint16_t>(bytes, index);
    case Type::u8: return element<uint8_t>(bytes, index);
  }
  return 0;
}

void Tensor::add_rows(std::span<const WeightedRow> added, float* sum) const {
  size_t done = 0;
  if (reinterpret_cast<uintptr_t>(bytes.data()) % k_type_sizes[static_cast<size_t>(type)] == 0) {
    if (type == Type::f32) done = kernels().add_floats(bytes.data(), columns, added, sum);
    if (type == Type::f16) done = kernels().add_halves(bytes.data(), columns, added, sum);
    if (type == Type::i8) done = kernels().add_bytes(bytes.data(), columns, added, sum);
  }
  for (; done < columns; ++done) {
    for (const auto [row, weight] : added) sum[done] += weight * static_cast<float>(at(row * columns + done));
  }
}

std::map<std::string, Tensor> read_safetensors(std::string_view file) {
  constexpr size_t k_prefix = sizeof(uint64_t);
  if (file.size() < k_prefix || element<uint64_t>(file, 0) > file.size() - k_prefix) throw damaged_model("no header");
  const std::string_view data = file.substr(k_prefix + element<uint64_t>(file, 0));
  const Json header = parse_json(file.substr(k_prefix, element<uint64_t>(file, 0)));
  if (!header.is_object()) throw damaged_model("no header");

  std::map<std::string, Tensor> tensors;
  for (const auto& [name, entry] : header.get_ref<const Json::object_t&>()) {
    const Json& shape = member(entry, "shape");
    const auto type =
        static_cast<size_t>(std::ranges::find(k_type_names, text_member(entry, "dtype")) - k_type_names.begin());
    if (type == k_type_names.size() || shape.empty() || shape.size() > 2) continue;
    const uint64_t end = number_at(member(entry, "data_offsets"), 1, data.size());
    const uint64_t begin = number_at(member(entry, "data_offsets"), 0, end);
    const Tensor tensor{static_cast<Tensor::Type>(type), number_at(shape, 0, INT32_MAX),
                        shape.size() == 1 ? 1 : number_at(shape, 1, 1U << 24), data.substr(begin, end - begin)};
    if (tensor.rows * tensor.columns * k_type_sizes[type] != tensor.bytes.size())
      throw damaged_model("a tensor's shape does not fit its data");
    tensors[name] = tensor;
  }
  return tensors;
}

}  // namespace silica::vectors
