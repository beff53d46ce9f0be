#pragma once

#include <gmock/gmock.h>

#include "native/download.h"
#include "sinew/formats/formats.h"
#include "sinew/library/builtins.h"
#include "sinew/native/host.h"
#include "support/places.h"
#include "support/program.h"
#include "support/results.h"
#include "support/web_server.h"

namespace sinew::test {

/// A host with a data folder of its own, and a server to download from.
class ServedFiles : public ::testing::Test {
 protected:
  ServedFiles() {
    host.data_folder = folder / ".sinew";
    host.download = [](const DownloadRequest& request) { return download(request, {.attempts = 1}); };
  }

  /// A built-in as a GLB that states no licence.
  static std::string glb_of(const std::string& builtin) {
    Asset asset = must(make_builtin(builtin));
    asset.licence = {};
    for (Clip& clip : asset.clips) {
      clip.name = "Take 1";
      clip.info.licence = {};
    }
    return std::string(as_text(must(write_asset(asset, FileFormat::kGlb, {.path = "a.glb"})).bytes));
  }

  /// A VRM 0.x of one node, with these fields in its meta.
  static std::string vrm_with(const std::string& meta) {
    std::string json =
        R"({"asset": {"version": "2.0"}, "nodes": [{}], "extensions": {"VRM": {"meta": {)" + meta + "}}}}";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](size_t value) {
      return std::string{static_cast<char>(value), static_cast<char>(value >> 8U), 0, 0};
    };
    return "glTF" + word(2) + word(20 + json.size()) + word(json.size()) + "JSON" + json;
  }

  std::vector<std::string> files_in(const std::string& below_packs) const {
    return host.files->list(host.data_folder + "/packs/" + below_packs).value_or(std::vector<std::string>{});
  }

  TemporaryFolder folder;
  WebServer server;
  Host host = native_host();
};

}  // namespace sinew::test
