#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/usd/usd.h"
#include "formats/usd/usd_stage.h"
#include "formats/zip/zip.h"
#include "sinew/core/version.h"

namespace sinew {
namespace {

void write_layer_metadata(const UsdStage& stage, UpAxis up, UsdaText& out) {
  const Licence& licence = stage.asset.licence;
  const auto note = [&](std::string_view key, const std::string& text) {
    if (!text.empty()) out.line({"        string ", key, " = ", usd_quoted(text)});
  };
  out.line({"#usda 1.0\n(\n    customLayerData = {"});
  note("creator", "Sinew " + std::string(kVersion));
  note("title", licence.title);
  note("authors", list_in_words(licence.authors, licence.authors.size()));
  note("copyright", licence.copyright);
  note("licence", licence.name);
  note("licenceUrl", licence.url);
  out.line({"    }"});
  out.set("    defaultPrim", usd_quoted(stage.root_name));
  out.set("    upAxis", up == UpAxis::kZ ? "\"Z\"" : "\"Y\"");
  out.set("    metersPerUnit", usd_value(1 / stage.space.units_per_metre));
  if (!stage.asset.clips.empty()) {
    // A variant cannot change the stage's time range, so the range holds the longest clip.
    const float longest_s = std::ranges::max_element(stage.asset.clips, {}, &Clip::duration_s)->duration_s;
    out.set("    startTimeCode", "0");
    out.set("    endTimeCode", usd_value(stage.time_code(longest_s)));
    out.set("    timeCodesPerSecond", usd_value(stage.time_codes_per_second));
    out.set("    framesPerSecond", usd_value(stage.time_codes_per_second));
  }
  out.line({")"});
}

// Named after the file, so that models in one folder keep their textures apart.
std::string texture_folder_beside(const std::string& path) {
  constexpr std::string_view kSpecialInAssetPaths = "@[]`#%";
  std::string folder = safe_file_name(stem_of(path)) + "_textures";
  std::ranges::replace_if(folder, [&](char c) { return kSpecialInAssetPaths.find(c) != std::string_view::npos; }, '_');
  return folder;
}

}  // namespace

Result<WrittenAsset> write_usd(const Asset& asset, FileFormat format, const WriteOptions& options) {
  const UsdStage stage = plan_usd_stage(asset, options);
  const bool packaged = format == FileFormat::kUsdz;
  const bool rigged = !stage.joints.empty();
  WrittenAsset written;
  UsdaText out;
  write_layer_metadata(stage, options.up, out);
  out.open_prim(rigged ? "SkelRoot" : "Xform", stage.root_name,
                "kind = \"component\"\n" + (rigged ? clip_variant_metadata(asset) : ""));
  write_usd_materials(stage, packaged ? "textures" : texture_folder_beside(options.path), options.path, out, written);
  for (const UsdMesh& mesh : stage.meshes) write_usd_mesh(stage, mesh, out);
  if (rigged) write_usd_skeleton(stage, out);
  out.close();
  written.bytes = to_bytes(out.text());
  if (!packaged) return written;

  std::vector<ZipEntry> entries{{stage.root_name + ".usda", SharedBytes(std::move(written.bytes))}};
  for (const SideFile& side : written.side_files) entries.push_back({side.relative_path, side.bytes});
  SINEW_TRY(Bytes package, write_zip(entries, options.path, ZipLayout::kAligned));
  return WrittenAsset{.bytes = std::move(package), .warnings = std::move(written.warnings)};
}

}  // namespace sinew
