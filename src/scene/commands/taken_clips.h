#pragma once

#include "scene/commands/edit.h"

namespace sinew::scenes {

/// Whether `taker` has bones for tracks of the clip that the humanoid form would lose, such as a cape's.
bool needs_own_skeleton(const Performer& source, const Clip& clip, const Performer& taker);

/// The settings of one of the model's own clips, for a file that was made of it.
Value entry_for_file(Value entry, const std::string& hash, const Model& model, bool keeps_skeleton);

/// Hands the clips of one object to others. Each is extracted once in each form that is needed.
class ClipGiver {
 public:
  ClipGiver(Edit& edit, Subject source) : edit_(edit), source_(std::move(source)) {}

  /// The settings of the source's clip of this name, with a file that suits `taker`.
  Result<Value> entry_for(const std::string& name, const Subject& taker);

  struct File {
    std::string hash;
    bool keeps_skeleton = false;
  };
  /// One of the model's own clips as a file that suits `taker`.
  Result<File> file_for(const std::string& own, const Subject& taker);

 private:
  Edit& edit_;
  Subject source_;
  std::map<std::pair<std::string, bool>, std::string> hashes_;  // By clip and form.
};

/// Makes anew the files of the clips that were taken from an object, whose map or corrections have changed.
Status retake_clips_from(Edit& edit, const std::string& id);

}  // namespace sinew::scenes
