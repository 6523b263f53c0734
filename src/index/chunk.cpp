#include "index/chunk.hpp"

namespace silica::index {

void put_chunks(std::string& out, const std::vector<Chunk>& chunks) {
  put_varint(out, chunks.size());
  Chunk previous;
  for (const Chunk& chunk : chunks) {
    put_varint(out, chunk.range.begin - previous.range.end);
    put_varint(out, chunk.range.size());
    put_varint(out, chunk.line - previous.end_line);
    put_varint(out, chunk.end_line - chunk.line);
    put_varint(out, chunk.section + 1);  // k_no_section wraps to 0
    previous = chunk;
  }
}

std::vector<Chunk> take_chunks(ByteReader& reader) {
  std::vector<Chunk> chunks(reader.count());
  Chunk previous;
  for (Chunk& chunk : chunks) {
    chunk.range.begin = previous.range.end + reader.below(UINT32_MAX - previous.range.end);
    chunk.range.end = chunk.range.begin + reader.below(UINT32_MAX - chunk.range.begin);
    chunk.line = previous.end_line + reader.varint32();
    chunk.end_line = chunk.line + reader.varint32();
    chunk.section = reader.varint32() - 1;
    previous = chunk;
  }
  return chunks;
}

}  // namespace silica::index
