#pragma once

#include "scene/session.h"

namespace sinew::scenes {

/// What one editor shows of a scene: the scene itself, with an edit that is being dragged and with
/// held poses. Neither is in the document or its history, and neither reaches a peer.
class Screen {
 public:
  explicit Screen(Session& session) : session_(session) {}

  /// Null ends the preview, and so does an error.
  Status preview(const Value& command);
  /// Null lets the object play again, and so does an error.
  Status hold(const std::string& object, const Value& request);
  /// The scene has taken an edit or an input, over which the preview is to be laid anew.
  void note_change() { previewed_world_.reset(); }
  const Change& previewed() const { return preview_; }

  Result<Value> ask(const Value& question, const Progress& progress);
  Value state();
  /// Each object with its "time", and with its place and pose if they differ from the last frame's.
  Value frame();

 private:
  class Showing;

  struct Figure {
    std::string model;
    std::vector<float> world;
    std::vector<float> nodes;
    std::vector<float> morphs;
    Value materials = Value::array();
  };

  void update_held_poses(const World& world);
  Figure figure_of(const World& world, const std::string& id, float& time_s);

  Session& session_;
  Change preview_;
  std::optional<World> previewed_world_;
  std::map<std::string, Value> holds_;
  std::map<std::string, Figure> drawn_;
};

}  // namespace sinew::scenes
