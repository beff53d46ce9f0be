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

struct ClipOutcome {
  std::string file;
  Clip clip;  ///< On the character's nodes. It keeps its tracks only if pictures are wanted.
  std::optional<Fit> fit;
  ClipQuality quality;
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

/// Both ends are included.
struct FrameSpan {
  size_t first = 0;
  size_t last = 0;
};

/// The runs of readings above a limit. Frames with no reading part them.
std::vector<FrameSpan> frames_over(const FlawMeasure& measure, float limit);

using sinew::name_of;
std::string_view name_of(Severity severity);
/// The name in JSON, such as "loop_seam".
std::string key_of(Flaw flaw);
std::string_view meaning_of(Flaw flaw);
std::string remedy_for(const ClipOutcome& clip, Flaw flaw);

}  // namespace sinew::check
