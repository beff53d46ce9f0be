#include "sinew/formats/formats.h"

#include <fmt/format.h>

#include <array>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/bvh/bvh.h"
#include "formats/fbx/fbx.h"
#include "formats/gltf/gltf.h"
#include "formats/json_fault.h"
#include "formats/tpanim/tpanim.h"
#include "formats/usd/usd.h"

namespace sinew {
namespace {

struct KnownStart {
  std::string_view start;
  std::string_view cause;
  std::string_view remedy;
};

// Files that people hand in by mistake, which deserve better than "unknown format".
constexpr std::array<KnownStart, 9> kKnownStarts{{
    {"version https://git-lfs", "this is a Git LFS pointer, not the file itself", "Run `git lfs pull`"},
    {"PK\x03\x04", "this is a zip archive", "Unpack it and give the files in it"},
    {"SINEWRIG", "this is a character packed for the runtime", "Give the model that it was packed from"},
    {"SINEWCLP", "these are clips packed for the runtime", "Give the file that they were packed from"},
    {"BLENDER", "this is a Blender project", "Export it from Blender as GLB or FBX"},
    {"#usda", "Sinew writes USD but does not read it", "Export it as GLB or FBX"},
    {"PXR-USDC", "Sinew writes USD but does not read it", "Export it as GLB or FBX"},
    {"<!DOCTYPE", "this is a web page", "Download the file itself, not the page that shows it"},
    {"<html", "this is a web page", "Download the file itself, not the page that shows it"},
}};

// A USDZ and a scene are zip archives, known by the name of their first entry. Empty for any other file.
std::string_view first_zip_entry(ByteView bytes) {
  constexpr size_t kNameSizeAt = 26;
  constexpr size_t kNameAt = 30;
  const std::string_view text = as_text(bytes);
  if (!text.starts_with("PK\x03\x04") || text.size() < kNameAt) return {};
  const size_t size =
      static_cast<uint8_t>(text[kNameSizeAt]) + (size_t{256} * static_cast<uint8_t>(text[kNameSizeAt + 1]));
  return text.substr(kNameAt, size);
}

Error unknown_format(ByteView bytes, const std::string& path) {
  Error error{.code = ErrorCode::kUnsupported,
              .file = path,
              .cause = "its content is not glTF, GLB, VRM, VRMA, .tpanim, BVH or FBX",
              .remedy = "Export it again in one of those formats"};
  if (bytes.empty()) {
    error.cause = "the file is empty";
    error.remedy = "Copy or export it again";
  }
  if (!bytes.empty() && extension_of(path) == ".gltf") {
    const std::string text = decode_text(bytes.first(std::min<size_t>(bytes.size(), 1000)));
    if (text.starts_with("//") || text.starts_with("/*") || text.starts_with("```")) return json_fault(text, 1, path);
  }
  const std::string_view entry = first_zip_entry(bytes);
  if (entry == "scene.json") {
    error.cause = "this is a scene, not a model or a clip";
    error.remedy = "Look into it with `sinew scene show`, or write its characters with `sinew scene export`";
    return error;
  }
  const std::string_view start = extension_of(entry).starts_with(".usd") ? "#usda" : as_text(bytes);
  for (const KnownStart& known : kKnownStarts) {
    if (!start.starts_with(known.start)) continue;
    error.cause = known.cause;
    error.remedy = known.remedy;
  }
  return error;
}

Status check_one_clip(const Asset& asset, FileFormat format, const std::string& path) {
  if (!holds_one_clip(format) || asset.clips.size() == 1) return {};
  return fail({.code = ErrorCode::kInvalidArgument,
               .file = path,
               .cause = fmt::format("a {} file holds one clip, but {} has {}", name_of(format), asset.path,
                                    count_of(asset.clips.size(), "clip")),
               .remedy = asset.clips.empty()
                             ? "Give a file with an animation, or write a .glb"
                             : "Choose one with --clip NAME, or write them all with `sinew clip extract`"});
}

}  // namespace

Result<Asset> read_asset(const SharedBytes& bytes, const ReadOptions& options) {
  if (looks_like_gltf(bytes.view())) return read_gltf(bytes, options);
  if (looks_like_bvh(bytes.view())) return read_bvh(bytes, options);
  if (looks_like_fbx(bytes.view())) return read_fbx(bytes, options);
  return fail(unknown_format(bytes.view(), options.path));
}

Result<FileFormat> format_for_path(std::string_view path) {
  constexpr std::array<std::pair<std::string_view, FileFormat>, 9> kExtensions{{
      {".glb", FileFormat::kGlb},
      {".gltf", FileFormat::kGltf},
      {".vrm", FileFormat::kVrm1},
      {".vrma", FileFormat::kVrma},
      {".tpanim", FileFormat::kTpanim},
      {".bvh", FileFormat::kBvh},
      {".fbx", FileFormat::kFbx},
      {".usda", FileFormat::kUsda},
      {".usdz", FileFormat::kUsdz},
  }};
  for (const auto& [extension, format] : kExtensions) {
    if (extension_of(path) == extension) return format;
  }
  return fail({.code = ErrorCode::kInvalidArgument,
               .file = std::string(path),
               .cause = path.ends_with('/') ? "this names a folder, but one file is to be written"
                                            : "its extension names no format that Sinew writes",
               .remedy = "End the name in .glb, .gltf, .vrm, .vrma, .tpanim, .bvh, .fbx, .usda or .usdz"});
}

bool holds_one_clip(FileFormat format) {
  return format == FileFormat::kVrma || format == FileFormat::kTpanim || format == FileFormat::kBvh;
}

Result<WrittenAsset> write_asset(const Asset& asset, FileFormat format, const WriteOptions& options) {
  SINEW_CHECK(check_one_clip(asset, format, options.path));
  switch (format) {
    case FileFormat::kVrma:
    case FileFormat::kTpanim:
      return write_clip_file(asset, format, options);
    case FileFormat::kBvh:
      return write_bvh(asset, options);
    case FileFormat::kFbx:
      return write_fbx(asset, options);
    case FileFormat::kUsda:
    case FileFormat::kUsdz:
      return write_usd(asset, format, options);
    case FileFormat::kGenerated:
      return write_gltf(asset, FileFormat::kGlb, options);
    default:
      return write_gltf(asset, format, options);
  }
}

}  // namespace sinew
