#include "formats/gltf/document.h"

#include <algorithm>

#include "formats/gltf/container.h"
#include "formats/gltf/source.h"

namespace sinew::gltf {
namespace {

struct BufferPlace {
  int buffer = 0;
  size_t offset = 0;
};

void move_range(std::span<const BufferPlace> places, Value& holder) {
  const int buffer = Field(holder)["buffer"].index(places.size());
  if (buffer == kNone) return;
  holder["buffer"] = places[buffer].buffer;
  if (places[buffer].offset > 0) holder["byteOffset"] = Field(holder)["byteOffset"].count() + places[buffer].offset;
}

}  // namespace

size_t Document::append(ByteView bytes) {
  const size_t offset = (binary.size() + 3) / 4 * 4;
  binary.resize(offset);
  binary.insert(binary.end(), bytes.begin(), bytes.end());
  return offset;
}

int Document::add_view(size_t offset, size_t size, int target) {
  Value view = Object{{"buffer", 0}, {"byteOffset", offset}, {"byteLength", size}};
  if (target != 0) view["target"] = target;
  return json["bufferViews"].push(std::move(view));
}

int Document::put(std::string_view list, int index, Value item) {
  if (index == kNone) return json[list].push(std::move(item));
  json.list(list)[index] = std::move(item);
  return index;
}

void Document::list_extension(std::string_view name, std::string_view list) {
  const auto is_it = [&](const Value& listed) { return Field(listed).view() == name; };
  if (std::ranges::none_of(json.list(list), is_it)) json[list].push(name);
}

void Document::warn(std::string place, std::string cause, std::string remedy) {
  warnings.push_back({path, std::move(place), std::move(cause), std::move(remedy)});
}

Document copy_document(const GltfSource& source, const std::string& path) {
  Document document{.path = path, .json = source.json};
  Array buffers(1);
  std::vector<BufferPlace> places;
  for (Value& buffer : document.json.list("buffers")) {
    const SharedBytes& bytes = source.buffers[places.size()];
    buffer.erase("uri");
    if (bytes.empty()) {  // It stands in for compressed data, which a reader must now decode.
      places.push_back({.buffer = static_cast<int>(buffers.size())});
      buffers.push_back(buffer);
      continue;
    }
    if (document.binary.empty()) buffers.front() = buffer;
    places.push_back({.offset = document.append(bytes.view())});
  }
  std::string compression;
  for (Value& view : document.json.list("bufferViews")) {
    move_range(places, view);
    Value* extensions = view.find("extensions");
    for (auto& [name, extension] : extensions != nullptr ? extensions->members() : std::span<Value::Member>()) {
      if (!name.ends_with("_meshopt_compression")) continue;
      move_range(places, extension);
      compression = name;
    }
  }
  if (compression.empty()) buffers.resize(1);
  if (buffers.size() > 1) document.list_extension(compression, "extensionsRequired");
  document.json["buffers"] = std::move(buffers);
  return document;
}

Result<WrittenAsset> finish(Document document, bool as_glb) {
  if (document.binary.empty()) {
    document.json.erase("buffers");
  } else {
    if (document.json.list("buffers").empty()) document.json["buffers"].push(Object{});
    Value& buffer = document.json.list("buffers").front();
    buffer["byteLength"] = document.binary.size();
    if (!as_glb) buffer["uri"] = to_data_uri(document.binary);
  }
  std::string text;
  document.json.write(text);
  WrittenAsset written{.warnings = std::move(document.warnings)};
  SINEW_TRY(written.bytes, as_glb ? pack_glb(text, document.binary, document.path) : to_bytes(text));
  return written;
}

Value make_accessor(int view, ComponentType type, size_t count, size_t width) {
  Object members;
  members.reserve(5);
  if (view != kNone) members.emplace_back("bufferView", view);
  members.emplace_back("componentType", static_cast<int>(type));
  members.emplace_back("count", count);
  members.emplace_back("type", type_of_width(width));
  return members;
}

void set_bounds(Value& accessor, std::span<const float> values, size_t width) {
  std::vector<float> low(values.begin(), values.begin() + width);
  std::vector<float> high = low;
  for (size_t start = 0; start < values.size(); start += width) {
    for (size_t k = 0; k < width; ++k) {
      low[k] = std::min(low[k], values[start + k]);
      high[k] = std::max(high[k], values[start + k]);
    }
  }
  // As doubles, they are exact also for a reader that does not round them to floats.
  accessor["min"] = Array(low.size());
  accessor["max"] = Array(high.size());
  for (size_t k = 0; k < width; ++k) {
    accessor.list("min")[k] = static_cast<double>(low[k]);
    accessor.list("max")[k] = static_cast<double>(high[k]);
  }
}

}  // namespace sinew::gltf
