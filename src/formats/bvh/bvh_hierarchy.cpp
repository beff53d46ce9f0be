#include <fmt/format.h>

#include "asset/limit_names.h"
#include "core/text.h"
#include "formats/bvh/bvh_document.h"
#include "formats/encoding.h"

namespace sinew {
namespace {

std::optional<BvhChannel> channel_named(std::string_view word) {
  const std::string name = to_lower(word);
  if (name.empty() || name[0] < 'x' || name[0] > 'z') return std::nullopt;
  const std::string_view kind = std::string_view(name).substr(1);
  const int axis = name[0] - 'x';
  if (kind == "rotation" || kind == "rot") return BvhChannel{TrackPath::kRotation, axis};
  if (kind == "position" || kind == "pos" || kind == "translation") return BvhChannel{TrackPath::kTranslation, axis};
  if (kind == "scale") return BvhChannel{TrackPath::kScale, axis};
  return std::nullopt;
}

class HierarchyParser {
 public:
  HierarchyParser(BvhScanner& scanner, const Limits& limits) : scanner_(scanner), limits_(limits) {}

  Result<std::vector<BvhJoint>> parse() {
    do {
      SINEW_CHECK(parse_statement());
    } while (!open_.empty() || (scanner_.find_word() && !scanner_.accept_label("motion")));
    return std::move(joints_);
  }

  /// Those that were not saved as Unicode.
  const std::vector<std::string>& guessed_names() const { return guessed_names_; }

 private:
  Status parse_statement() {
    // A file with several skeletons may start each with HIERARCHY.
    if (open_.empty()) scanner_.accept("hierarchy");
    if (scanner_.accept("root") || scanner_.accept("joint")) return open_joint(false);
    if (open_.empty()) return fail(scanner_.unexpected_word(joints_.empty() ? "ROOT" : "MOTION or another ROOT"));
    if (scanner_.accept("end") || scanner_.accept("endsite") || scanner_.accept("end_site")) return open_joint(true);
    if (scanner_.accept("offset")) return parse_offset();
    if (scanner_.accept("channels")) return parse_channels();
    if (!scanner_.accept("}")) {
      return fail(scanner_.unexpected_word(fmt::format("a JOINT or the closing brace of \"{}\"", current().name)));
    }
    open_.pop_back();
    return {};
  }

  Status open_joint(bool is_end_site) {
    SINEW_CHECK(check_room());
    const std::string_view saved = scanner_.rest_of_line();
    const std::string name = decode_text(as_bytes(saved));
    if (!is_end_site && is_in_code_page(saved)) guessed_names_.push_back(name);
    if (!scanner_.accept("{")) return fail(scanner_.unexpected_word("an opening brace"));
    joints_.push_back(
        {.name = is_end_site ? end_site_name(current().name) : name, .parent = open_.empty() ? kNone : open_.back()});
    open_.push_back(static_cast<int>(joints_.size()) - 1);
    return {};
  }

  Status check_room() const {
    const bool too_deep = open_.size() >= limits_.depth;
    if (!too_deep && joints_.size() < limits_.nodes) return {};
    Error error = scanner_.error(too_deep ? fmt::format("its joints are nested more than {} deep", limits_.depth)
                                          : fmt::format("it has more than {} joints", limits_.nodes),
                                 or_raise(too_deep ? Limit::kNesting : Limit::kNodes, "Export a smaller skeleton"));
    error.code = ErrorCode::kLimitExceeded;
    return fail(std::move(error));
  }

  Status parse_offset() {
    for (int axis = 0; axis < 3; ++axis) {
      const std::optional<float> value = scanner_.accept_number();
      if (!value) return fail(scanner_.unexpected_word("one of an OFFSET's three numbers"));
      current().offset[axis] = *value;
    }
    return {};
  }

  // The names decide how many channels there are: the length of the rows will confirm them.
  Status parse_channels() {
    const std::optional<float> declared = scanner_.accept_number();
    if (!declared) return fail(scanner_.unexpected_word("the number of CHANNELS"));
    std::vector<BvhChannel>& channels = current().channels;
    while (std::optional<BvhChannel> channel = channel_named(scanner_.peek_word())) {
      scanner_.next_word();
      channel->column = columns_++;
      channels.push_back(*channel);
    }
    if (static_cast<float>(channels.size()) < *declared && !at_statement()) {
      return fail(scanner_.unexpected_word("a channel such as Xposition or Zrotation"));
    }
    return {};
  }

  bool at_statement() {
    const std::string word = to_lower(scanner_.peek_word());
    return word == "joint" || word == "offset" || word == "}" || word.starts_with("end");
  }

  BvhJoint& current() { return joints_[open_.back()]; }

  BvhScanner& scanner_;
  const Limits& limits_;
  std::vector<BvhJoint> joints_;
  std::vector<int> open_;
  std::vector<std::string> guessed_names_;
  size_t columns_ = 0;
};

}  // namespace

bool skip_to_hierarchy(BvhScanner& scanner) {
  while (scanner.find_word()) {
    if (scanner.accept("hierarchy")) return true;
    if (scanner.rest_of_line().empty()) return false;
  }
  return false;
}

Result<std::vector<BvhJoint>> parse_bvh_hierarchy(BvhScanner& scanner, const ReadOptions& options, Warnings& warnings) {
  HierarchyParser parser(scanner, options.limits);
  Result<std::vector<BvhJoint>> joints = parser.parse();
  if (!parser.guessed_names().empty()) warnings.push_back(code_page_warning(options.path, parser.guessed_names()));
  return joints;
}

}  // namespace sinew
