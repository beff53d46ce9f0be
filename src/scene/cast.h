#pragma once

#include "scene/document.h"
#include "sinew/pipeline/bake.h"
#include "sinew/pipeline/graph_binding.h"
#include "sinew/retarget/retarget.h"

// What every peer works out for itself from the document: models read, clips fitted, graphs bound.
namespace sinew::scenes {

/// A file of the library, read with an object's map fixes and corrections.
struct Model {
  Asset asset;
  std::optional<Performer> performer;  ///< Always set. It points to `asset`.

  /// Packs the skeleton on the first call.
  const Result<Posable>& posable() const;

 private:
  mutable std::optional<Result<Posable>> posable_;
};

/// A model with the graph that drives it. Objects that are alike share one.
struct Rig {
  std::string key;  ///< Equal for rigs that are alike.
  std::shared_ptr<const Model> model;
  std::optional<BoundGraph> bound;          ///< Absent for an object that plays nothing.
  mutable std::optional<GraphFrame> frame;  ///< For every object to step in.
  std::shared_ptr<const Clip> playing;      ///< The one clip that plays, if it is not the graph.
  std::optional<Error> fault;               ///< Why there is no graph where one is wanted.

  /// Packs the graph's clips on the first call, which a server never needs to make.
  const Result<std::vector<PackedClip>>& packed_clips() const;

 private:
  mutable Bytes packed_;
  mutable std::optional<Result<std::vector<PackedClip>>> clips_;
};

/// The name of the state that a Blend by Speed node plays, and that of its parameter.
std::string blend_state_name(const Value& node);
inline constexpr std::string_view kBlendParameter = "(blend speed)";

class Cast {
 public:
  Cast(const Host& host, const Document& document) : host_(host), document_(document) {}

  Result<std::shared_ptr<const Model>> file(const std::string& hash);
  Result<std::shared_ptr<const Model>> model_of(const Value& object);
  /// One of the object's clips for its own nodes, without its settings.
  Result<std::shared_ptr<const FittedClip>> fitted(const Value& object, const std::string& name);
  /// The same with its name, loop, speed and travel.
  Result<Clip> played(const Value& object, const std::string& name);
  /// The model with its graph and clips: those that are named, or all.
  Result<Asset> character(const Value& object, const std::optional<std::set<std::string>>& clips = {});
  /// `wishes` are the flow nodes that play something on the object. Fails only for lack of a model.
  Result<std::shared_ptr<const Rig>> rig_of(const Value& object, const Value& wishes);

 private:
  template <typename T>
  using Cache = std::map<std::string, std::shared_ptr<const T>>;

  Status bind(const Value& object, const Value& wishes, Rig& rig);

  const Host& host_;
  const Document& document_;
  Cache<Model> models_;
  Cache<FittedClip> clips_;
  Cache<Rig> rigs_;
};

}  // namespace sinew::scenes
