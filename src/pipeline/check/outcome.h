#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/pipeline/check.h"
#include "sinew/retarget/retarget.h"

// What a check found, before it is shown as text, JSON or a page.
namespace sinew::check {

enum class Severity : uint8_t { kError, kWarning, kNote };

struct Finding {
  Severity severity = Severity::kWarning;
  std::string_view kind;  ///< A fixed name for scripts, such as "unweighted_vertices".
  std::string cause;
  std::string remedy;
};

struct RigOutcome {
  std::string summary;
  bool is_humanoid = false;
  size_t triangles = 0;
  size_t materials = 0;
  std::vector<Finding> findings;  ///< The gravest first.
};

/// Both ends are included.
struct FrameSpan {
  size_t first = 0;
  size_t last = 0;
};

struct ClipOutcome {
  std::string file;
  double fps = 30;  ///< Of the clip in that file. Frames are named as its animator counts them.
  Clip clip;        ///< On the character's nodes. It keeps its tracks only if pictures are wanted.
  std::optional<Fit> fit;
  ClipQuality quality;

  /// The clip's own frame that is nearest to one of the gauge's readings.
  size_t frame_of(size_t reading) const;
  /// The runs of its own frames in which a measured flaw is above a limit.
  std::vector<FrameSpan> frames_over(Flaw flaw, float limit) const;
};

struct Outcome {
  const Asset& character;
  CheckLimits limits;
  RigOutcome rig;
  std::vector<ClipOutcome> clips;
  std::vector<Error> refused;  ///< Files and clips that could not be checked.

  bool fails(const Finding& finding) const;
  bool fails(const ClipOutcome& clip, Flaw flaw) const;
  bool fails(const ClipOutcome& clip) const;
  bool fails() const;

  /// "Passed: ..." or "Failed: ...", with counts.
  std::string verdict() const;
  /// The clip's name, and its file's where another clip has the same name.
  std::string title_of(const ClipOutcome& clip) const;
  /// Such as "worst at frame 12 (0.40 s) on foot_l; over the limit in frames 3-9 and 14".
  std::string frames_in_words(const ClipOutcome& clip, Flaw flaw) const;
};

using sinew::name_of;
std::string_view name_of(Severity severity);
/// The name in JSON, such as "loop_seam".
std::string key_of(Flaw flaw);
std::string_view meaning_of(Flaw flaw);
std::string remedy_for(const ClipOutcome& clip, Flaw flaw);

}  // namespace sinew::check
