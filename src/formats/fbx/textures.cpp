#include "formats/fbx/textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/fbx/pixels.h"
#include "formats/pictures.h"

namespace sinew::fbx {
namespace {

constexpr size_t kGreen = 1;
constexpr size_t kBlue = 2;
constexpr size_t kAlpha = 3;

// Of a Texture or a Video, which spell the field differently.
std::string path_in(const Object& object) {
  for (const std::string_view field : {"RelativeFilename", "FileName", "Filename"}) {
    std::string path = decode_string(object.record[field].string(), object.record.encoding);
    std::ranges::replace(path, '\\', '/');
    if (!file_name_of(path).empty()) return path;
  }
  return {};
}

std::string path_of_texture(const Object& texture) {
  const Object* video = texture.input("Video");
  const std::string path = path_in(texture);
  return path.empty() && video != nullptr ? path_in(*video) : path;
}

bool has_content(const Object& video) { return !video.record["Content"].string().empty(); }

Texture sampling_of(const Object& object, int image) {
  const Properties properties = object.properties();
  const Record& old_scale = object.record["ModelUVScaling"];
  const Record& old_offset = object.record["ModelUVTranslation"];
  const auto own_or = [&](std::string_view name, Vec3d fallback) {
    return (properties.has_own(name) ? properties.vector(name) : fallback).as<float>();
  };
  Vec3 scale = own_or("Scaling", {old_scale.real(0, 1), old_scale.real(1, 1)});
  if (scale.x == 0 || scale.y == 0 || !is_finite(scale)) scale = {1, 1, 1};
  Vec3 offset = own_or("Translation", {old_offset.real(0), old_offset.real(1)});
  if (!is_finite(offset)) offset = {};
  const auto wrap = [&](std::string_view name) {
    return properties.integer(name) == 1 ? TextureWrap::kClamp : TextureWrap::kRepeat;
  };
  // V runs upwards in FBX.
  return {image, wrap("WrapModeU"), wrap("WrapModeV"), {offset.x, 1 - scale.y - offset.y}, {scale.x, scale.y}};
}

// Exporters differ on the unit, the sense and the pivot of a texture's turn, so it is told and not guessed.
bool is_turned(const Object& texture) {
  const Properties properties = texture.properties();
  return properties.vector("Rotation") != Vec3d{} || properties.integer("UVSwap") != 0;
}

// Hair and lashes look best cut out, as that needs no sorting. Glass and veils need blending.
AlphaMode alpha_mode_of(const Pixels& pixels) {
  std::array<size_t, 3> counts{};  // Clear, partial and solid.
  for (size_t i = 0; i < pixels.count(); ++i) {
    const uint8_t alpha = pixels.rgba[4 * i + kAlpha];
    ++counts[alpha < 16 ? 0 : (alpha < 240 ? 1 : 2)];
  }
  if (counts[2] == pixels.count()) return AlphaMode::kOpaque;
  return counts[1] > counts[2] ? AlphaMode::kBlend : AlphaMode::kMask;
}

Pixels white_like(const Pixels& other) { return {other.width, other.height, Bytes(other.rgba.size(), 255)}; }

}  // namespace

const Object* file_texture_of(const Object& texture) {
  constexpr size_t kMostVisits = 32;  // Connections may form a loop.
  std::vector<const Object*> queue{&texture};
  for (size_t i = 0; i < std::min(queue.size(), kMostVisits); ++i) {
    const Object& object = *queue[i];
    if (!object.is("Texture") && !object.is("LayeredTexture")) continue;
    const Object* video = object.input("Video");
    if (!path_of_texture(object).empty() || (video != nullptr && has_content(*video))) return &object;
    for (const Link& link : object.sources) queue.push_back(link.object);
  }
  return nullptr;
}

TextureLibrary::TextureLibrary(Document& document, const ObjectGraph& graph, std::vector<Image>& images)
    : document_(document), images_(images) {
  // Of several videos with one file, only the first carries it.
  for (const Object& video : graph.objects()) {
    if (video.is("Video") && has_content(video)) embedded_.emplace(path_in(video), &video.record["Content"]);
  }
}

// The path is the author's, so the file is also sought under each shorter tail of it and in the usual folders.
SharedBytes TextureLibrary::search_folders(const std::string& path) const {
  constexpr size_t kMostTails = 4;
  const ReadOptions& options = document_.options();
  if (!options.read_neighbour) return {};
  std::vector<std::string> places{path};
  size_t slash = path.rfind('/');
  for (; slash != std::string::npos && slash > 0 && places.size() <= kMostTails; slash = path.rfind('/', slash - 1)) {
    places.insert(places.begin() + 1, path.substr(slash + 1));
  }
  for (const std::string& folder : std::array<std::string, 7>{".", stem_of(options.path) + ".fbm", "textures",
                                                              "texture", "tex", "images", "materials"}) {
    places.push_back(join_paths(folder, file_name_of(path)));
  }
  // Artists often ship a PNG in place of the working file that the model names.
  for (const std::string& extension : std::array<std::string, 4>{"", ".png", ".jpg", ".tga"}) {
    for (const std::string& place : places) {
      const auto inside = contained_path(extension.empty() ? place : with_extension(place, extension));
      const SharedBytes bytes = inside ? options.read_neighbour(*inside).value_or(SharedBytes()) : SharedBytes();
      if (is_readable_picture(bytes.view())) return bytes;
    }
  }
  return {};
}

Result<TextureLibrary::Picture*> TextureLibrary::picture_of(const Object& texture) {
  const std::string path = path_of_texture(texture);
  const auto [entry, is_new] = pictures_.try_emplace(path.empty() ? texture.name : path);
  Picture& picture = entry->second;
  if (!is_new) return &picture;
  picture.name = file_name_of(entry->first);
  const Object* video = texture.input("Video");
  const auto shared = embedded_.find(video != nullptr ? path_in(*video) : path);
  const Record* content = shared == embedded_.end() ? nullptr : shared->second;
  if (video != nullptr && has_content(*video)) content = &video->record["Content"];
  if (content != nullptr) {
    SINEW_TRY(picture.bytes, document_.content(*content));
  }
  if (!is_readable_picture(picture.bytes.view())) picture.bytes = search_folders(path);
  if (picture.bytes.empty()) (content != nullptr ? unreadable_ : missing_).push_back(picture.name);
  return &picture;
}

Result<SharedBytes> TextureLibrary::bytes_of(const Object* texture) {
  if (texture == nullptr) return SharedBytes();
  return picture_of(*texture).map([](const Picture* picture) { return picture->bytes; });
}

Result<bool> TextureLibrary::is_present(const Object* texture) {
  return bytes_of(texture).map([](const SharedBytes& bytes) { return !bytes.empty(); });
}

Result<bool> TextureLibrary::holds_normals(const Object* texture) {
  constexpr int64_t kLeastCast = 64;  // A flat surface has 127 more of blue than of green.
  SINEW_TRY(const SharedBytes bytes, bytes_of(texture));
  const std::optional<Pixels> pixels = decode_pixels(bytes.view());
  if (!pixels) return false;
  int64_t cast = 0;
  for (size_t i = 0; i < pixels->count(); ++i) cast += pixels->rgba[4 * i + kBlue] - pixels->rgba[4 * i + kGreen];
  return cast > kLeastCast * static_cast<int64_t>(pixels->count());
}

int TextureLibrary::add_image(const std::string& name, const SharedBytes& bytes) {
  images_.push_back({bytes.empty() ? name : stem_of(name), std::string(web_image_type(bytes.view())), bytes});
  return static_cast<int>(images_.size()) - 1;
}

Texture TextureLibrary::placed(const Object& texture, int image) {
  if (is_turned(texture)) turned_.insert(file_name_of(path_of_texture(texture)));
  return sampling_of(texture, image);
}

Result<Texture> TextureLibrary::plain(const Object* texture) {
  if (texture == nullptr) return Texture{};
  SINEW_TRY(Picture * picture, picture_of(*texture));
  if (picture->image == kNone) {
    const SharedBytes bytes = as_png_or_jpeg(picture->bytes);
    if (bytes.empty() && !picture->bytes.empty()) unreadable_.push_back(picture->name);
    picture->image = add_image(picture->name, bytes);
  }
  return placed(*texture, picture->image);
}

Result<TextureLibrary::Cutout> TextureLibrary::with_opacity(const Object* color, const Object* opacity) {
  SINEW_TRY(const SharedBytes color_bytes, bytes_of(color));
  SINEW_TRY(const SharedBytes opacity_bytes, bytes_of(opacity));
  const bool is_own_alpha = std::ranges::equal(color_bytes.view(), opacity_bytes.view());
  const auto [entry, is_new] =
      cutouts_.try_emplace({color_bytes.view().data(), opacity_bytes.view().data()}, kNone, AlphaMode::kOpaque);
  auto& [image, mode] = entry->second;
  const bool has_alpha = may_have_alpha(opacity_bytes.view());
  const auto mask = is_new && (has_alpha || !is_own_alpha) ? decode_pixels(opacity_bytes.view()) : std::nullopt;
  if (mask) mode = alpha_mode_of(*mask);
  if (mask && !is_own_alpha) {
    Pixels pixels = decode_pixels(color_bytes.view()).value_or(white_like(*mask));
    copy_channel(*mask, mode == AlphaMode::kOpaque ? kGreen : kAlpha, pixels, kAlpha);
    mode = alpha_mode_of(pixels);
    const std::string name = stem_of(path_of_texture(color != nullptr ? *color : *opacity));
    if (mode != AlphaMode::kOpaque) image = add_image(name + "_alpha.png", encode_png(pixels));
  }
  if (image != kNone) return Cutout{placed(color != nullptr ? *color : *opacity, image), mode};
  SINEW_TRY(const Texture texture, plain(color));
  return Cutout{texture, mode};
}

Result<Texture> TextureLibrary::metallic_roughness(const Object* metallic, const Object* roughness,
                                                   bool is_glossiness) {
  SINEW_TRY(const SharedBytes metallic_bytes, bytes_of(metallic));
  SINEW_TRY(const SharedBytes roughness_bytes, bytes_of(roughness));
  if (metallic_bytes.empty() && roughness_bytes.empty()) return Texture{};
  const Object& named = roughness_bytes.empty() ? *metallic : *roughness;
  const auto [entry, is_new] =
      packed_.try_emplace({metallic_bytes.view().data(), roughness_bytes.view().data()}, kNone);
  if (is_new) {
    const Pixels metal = decode_pixels(metallic_bytes.view()).value_or(Pixels{});
    Pixels rough = decode_pixels(roughness_bytes.view()).value_or(Pixels{});
    if (is_glossiness && !roughness_bytes.empty()) {
      for (uint8_t& value : rough.rgba) value = static_cast<uint8_t>(255 - value);
    }
    // A grey map has its value in every channel, and one that is already packed has it in these.
    Pixels packed = white_like(metal.count() > rough.count() ? metal : rough);
    copy_channel(rough, kGreen, packed, kGreen);
    copy_channel(metal, kBlue, packed, kBlue);
    entry->second = add_image(stem_of(path_of_texture(named)) + "_packed.png", encode_png(packed));
  }
  return placed(named, entry->second);
}

void TextureLibrary::warn_of_losses() {
  if (!missing_.empty()) {
    document_.warn(
        {},
        fmt::format("found no usable file for {}: {}", count_of(missing_.size(), "texture"),
                    list_in_words(missing_, 4)),
        "Put PNG, JPEG, TGA, BMP or PSD files of those names beside the model or in a \"textures\" folder there");
  }
  if (!unreadable_.empty()) {
    document_.warn(
        {}, fmt::format("cannot read {}: {}", count_of(unreadable_.size(), "texture"), list_in_words(unreadable_, 4)),
        "Save each as a PNG of the same name beside the model");
  }
  if (!turned_.empty()) {
    const std::vector<std::string> names(turned_.begin(), turned_.end());
    document_.warn(
        {}, fmt::format("left out the rotation of {}: {}", count_of(names.size(), "texture"), list_in_words(names, 4)),
        "Turn the mesh's UVs in place of the texture, and export again");
  }
}

}  // namespace sinew::fbx
