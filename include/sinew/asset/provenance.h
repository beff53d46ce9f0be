#pragma once

#include <string>
#include <vector>

namespace sinew {

/// One step in the making of a model or a clip. An empty field is unknown or does not apply.
struct ProvenanceStep {
  std::string tool;     ///< Such as "import", "generate", "retarget" or "convert".
  std::string model;    ///< The program or model that did the work.
  std::string version;  ///< Of `model`.
  std::string licence;
  std::string prompt;
  std::string date;  ///< YYYY-MM-DD.
  std::string source;
  friend bool operator==(const ProvenanceStep&, const ProvenanceStep&) = default;
};

/// The terms under which a model or a clip may be used, as far as its file tells.
struct Licence {
  std::string name;  ///< An SPDX identifier where one fits, such as "CC0-1.0". Empty when unknown.
  std::string url;
  std::string title;
  std::vector<std::string> authors;
  std::string copyright;
  bool needs_credit = false;
  bool non_commercial = false;
  bool no_modification = false;
  bool no_redistribution = false;
  friend bool operator==(const Licence&, const Licence&) = default;
};

}  // namespace sinew
