#include "formats/gltf/tiny_gltf.h"

namespace sinew::test {

int TinyGltf::add(const std::string& list, const json& item) {
  root[list].push_back(item);
  return static_cast<int>(root[list].size() - 1);
}

void TinyGltf::animate(int clip, int node, const std::string& path, const std::vector<float>& times, int output,
                       const std::string& interpolation) {
  const int input = accessor(times, 1);
  json& animation = root["animations"][clip];
  animation["channels"].push_back(
      {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
  animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
}

std::vector<float> TinyGltf::floats(int accessor) const {
  const json& item = root.at("accessors").at(accessor);
  const json& holder = root.at("bufferViews").at(item.at("bufferView").get<int>());
  const std::string type = item.at("type");
  std::vector<float> numbers(item.at("count").get<size_t>() * (type == "SCALAR" ? 1 : type.back() - '0'));
  std::memcpy(numbers.data(), &binary.at(holder.value("byteOffset", 0) + item.value("byteOffset", 0)),
              numbers.size() * sizeof(float));
  return numbers;
}

Bytes TinyGltf::glb() const {
  std::string text = root.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  std::string data(as_text(binary));
  data.resize((data.size() + 3) / 4 * 4);
  const auto word = [](size_t number) { return std::string(reinterpret_cast<const char*>(&number), 4); };
  return to_bytes("glTF" + word(2) + word(28 + text.size() + data.size()) + word(text.size()) + "JSON" + text +
                  word(data.size()) + std::string("BIN\0", 4) + data);
}

Result<Asset> TinyGltf::read(const ReadOptions& options) const { return read_asset(SharedBytes(glb()), options); }

TinyGltf TinyGltf::from_glb(ByteView bytes) {
  uint32_t size = 0;
  std::memcpy(&size, &bytes[12], sizeof size);
  const ByteView data = bytes.subspan(std::min<size_t>(bytes.size(), 28 + size));
  return {json::parse(as_text(bytes.subspan(20, size))), Bytes(data.begin(), data.end())};
}

TinyGltf tiny_triangle() {
  TinyGltf file;
  const int positions = file.accessor({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
  file.primitive()["attributes"]["POSITION"] = positions;
  file.add("nodes", {{"name", "body"}, {"mesh", 0}});
  file.root["scenes"][0]["nodes"] = {0};
  return file;
}

TinyGltf tiny_character() {
  TinyGltf file = tiny_triangle();
  json& primitive = file.primitive();
  primitive["indices"] = file.accessor<uint16_t>({0, 1, 2}, 1);
  primitive["attributes"]["JOINTS_0"] = file.accessor<uint8_t>({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}, 4);
  primitive["attributes"]["WEIGHTS_0"] = file.accessor({1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0}, 4);
  primitive["targets"][0]["POSITION"] = file.accessor({0, 0, 0, 0, 0, 0, 0, 0, 1}, 3);
  file.root["nodes"][0]["skin"] = 0;
  file.add("nodes", {{"name", "root"}, {"children", {2}}});
  file.add("nodes", {{"name", "tip"}, {"translation", {0, 1, 0}}});
  file.root["scenes"][0]["nodes"] = {0, 1};
  const int binds = file.accessor({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,   // root
                                   1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},  // tip
                                  16);
  file.add("skins", {{"joints", {1, 2}}, {"skeleton", 1}, {"inverseBindMatrices", binds}});
  file.animate(0, 2, "rotation", {0, 1}, file.accessor({0, 0, 0, 1, 0, 0, 0.6f, 0.8f}, 4));
  file.animate(0, 0, "weights", {0, 1}, file.accessor({0, 1}, 1));
  file.animate(1, 1, "translation", {0, 2}, file.accessor({0, 0, 0, 3, 4, 5}, 3));
  file.root["animations"][0]["name"] = "bend";
  file.root["animations"][1]["name"] = "slide";
  return file;
}

TinyGltf written_glb(const Asset& asset) {
  return TinyGltf::from_glb(must(write_asset(asset, FileFormat::kGlb)).bytes);
}

}  // namespace sinew::test
