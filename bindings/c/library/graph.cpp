#include "bindings/c/library/handles.h"
#include "sinew/c/asset_graph.h"
#include "sinew/formats/graph_file.h"
#include "sinew/pipeline/graph_binding.h"

using namespace sinew;
using namespace sinew::c;

sinew_result sinew_asset_add_locomotion(sinew_asset* character, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"character", character}}));
    SINEW_TRY(const Locomotion made, add_locomotion(character->host, character->model->asset));
    add_warnings(*character, made.warnings);
    return {};
  });
}

sinew_result sinew_asset_set_graph(sinew_asset* character, const char* json, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"character", character}, {"json", json}}));
    Asset& asset = character->model->asset;
    SINEW_TRY(const GraphDefinition definition, read_graph(as_bytes(json), asset.path));
    SINEW_TRY(const BoundGraph bound, bind_graph(asset, definition, asset.path));
    asset.graph = write_graph(definition);
    add_warnings(*character, bound.warnings);
    return {};
  });
}

const char* sinew_asset_get_graph(const sinew_asset* character) {
  return character ? character->model->asset.graph.c_str() : nullptr;
}
