#include "formats/fbx/syntax.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace sinew::fbx {
namespace {

using Parsed = tl::expected<void, SyntaxFault>;

tl::unexpected<SyntaxFault> fault_at(size_t offset, std::string cause) {
  return tl::unexpected<SyntaxFault>({.offset = offset, .cause = std::move(cause)});
}

tl::unexpected<SyntaxFault> too_deep_at(size_t offset) {
  return tl::unexpected<SyntaxFault>(
      {.offset = offset, .cause = "its records are nested too deeply", .too_deep = true});
}

class BinaryParser {
 public:
  static constexpr size_t kHeaderSize = 27;

  BinaryParser(std::string_view file, Encoding encoding, size_t word_size)
      : file_(file), encoding_(encoding), word_size_(word_size) {}

  // Reads records up to `end` or a null record. Only the top level has to end in one.
  Parsed read_children(Record& parent, size_t end, uint32_t depth_left) {
    if (depth_left == 0) return too_deep_at(at_);
    const size_t header_size = 3 * word_size_ + 1;
    while (at_ < end || !parent) {
      if (end - at_ < header_size) return overrun(parent);
      uint64_t record_end = word(0);
      const uint64_t values_size = word(2);
      const size_t name_size = static_cast<uint8_t>(file_[at_ + header_size - 1]);
      if (record_end == 0 && values_size == 0 && name_size == 0) break;
      const size_t values_start = at_ + header_size + name_size;
      if (record_end == 0)
        record_end = values_start + values_size;  // Some writers leave it out where there is no child.
      if (record_end > end) return overrun(parent);
      if (name_size == 0 || record_end < values_start || values_size > record_end - values_start) {
        return fault_at(at_, "the sizes that this record states contradict each other");
      }
      Record record{.name = file_.substr(at_ + header_size, name_size),
                    .stored_values = file_.substr(values_start, values_size),
                    .encoding = encoding_};
      if (!holds_values(record, word(1))) return fault_at(at_, "this record does not hold the values that it states");
      at_ = values_start + values_size;
      if (Parsed inner = read_children(record, record_end, depth_left - 1); !inner) return inner;
      at_ = record_end;
      parent.children.push_back(std::move(record));
    }
    parent.children.shrink_to_fit();
    return {};
  }

 private:
  static bool holds_values(const Record& record, uint64_t count) {
    ValueReader reader = record.values();
    while (count > 0 && reader.next()) --count;
    return count == 0;
  }

  uint64_t word(size_t index) const {
    return load_unsigned(file_.substr(at_ + index * word_size_, word_size_), encoding_);
  }

  Parsed overrun(const Record& parent) const {
    if (parent) return fault_at(at_, "this record runs past the end of the one that holds it");
    return fault_at(at_,
                    fmt::format("the file is cut short: it ends after {} bytes, inside this record", file_.size()));
  }

  std::string_view file_;
  Encoding encoding_;
  size_t word_size_;
  size_t at_ = kHeaderSize;
};

class TextParser {
 public:
  explicit TextParser(std::string_view file) : file_(file), at_(file.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  Parsed read_children(Record& parent, uint32_t depth_left) {
    if (depth_left == 0) return too_deep_at(at_);
    for (skip_blanks(); at_ < file_.size() && file_[at_] != '}'; skip_blanks()) {
      Record record;
      if (Parsed head = read_name_and_values(record); !head) return head;
      if (at_ == file_.size() && trim(record.stored_values).empty()) return ends_inside(record);
      if (at_ < file_.size() && file_[at_] == '{') {
        ++at_;
        if (Parsed inner = read_children(record, depth_left - 1); !inner) return inner;
      }
      parent.children.push_back(std::move(record));
    }
    parent.children.shrink_to_fit();
    if (at_ == file_.size()) return parent ? ends_inside(parent) : Parsed{};
    if (!parent) return fault_at(at_, "this brace closes nothing");
    ++at_;
    return {};
  }

 private:
  static bool is_name_letter(char c) {
    return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_' || c == '-' ||
           c == '|' || c == '(' || c == ')';
  }

  Parsed ends_inside(const Record& record) const {
    return fault_at(at_, fmt::format("the file is cut short: it ends inside {}", record.name));
  }

  size_t line_end() const { return std::min(file_.find_first_of("\r\n", at_), file_.size()); }

  void skip_blanks() {
    while (at_ < file_.size() && (static_cast<uint8_t>(file_[at_]) <= ' ' || file_[at_] == ';')) {
      at_ = file_[at_] == ';' ? line_end() : at_ + 1;
    }
  }

  // Values may go on over many lines, so they end only at a brace or at the next record's name.
  Parsed read_name_and_values(Record& record) {
    const size_t name_start = at_;
    while (at_ < file_.size() && is_name_letter(file_[at_])) ++at_;
    if (at_ == file_.size()) return fault_at(name_start, "the file is cut short: it ends inside a name");
    if (at_ == name_start || file_[at_] != ':') return fault_at(name_start, "a name and a colon should come here");
    record.name = file_.substr(name_start, at_ - name_start);
    const size_t values_start = ++at_;
    while (at_ < file_.size() && file_[at_] != '{' && file_[at_] != '}') {
      if (file_[at_] == ':') {
        while (is_name_letter(file_[at_ - 1])) --at_;
        break;
      }
      if (file_[at_] == '"') {
        const size_t close = file_.find('"', at_ + 1);
        if (close == std::string_view::npos) return fault_at(at_, "the file is cut short: this string never ends");
        at_ = close;
      }
      at_ = file_[at_] == ';' ? line_end() : at_ + 1;
    }
    record.stored_values = file_.substr(values_start, at_ - values_start);
    return {};
  }

  std::string_view file_;
  size_t at_;
};

}  // namespace

tl::expected<RecordTree, SyntaxFault> parse_binary(std::string_view file, uint32_t most_depth) {
  constexpr int64_t kFirstWideVersion = 7500;
  if (file.size() < BinaryParser::kHeaderSize) return fault_at(0, "the file is cut short: it ends inside its header");
  if (!file.starts_with(kBinaryMagic)) return fault_at(0, "its header has been altered, as by a text editor");
  const Encoding encoding = file[kBinaryMagic.size()] == 0 ? Encoding::kLittleEndian : Encoding::kBigEndian;
  RecordTree tree{.root = {.encoding = encoding},
                  .version = static_cast<int64_t>(load_unsigned(file.substr(kBinaryMagic.size() + 1, 4), encoding))};
  BinaryParser parser(file, encoding, tree.version >= kFirstWideVersion ? 8 : 4);
  return parser.read_children(tree.root, file.size(), most_depth).map([&] { return std::move(tree); });
}

tl::expected<RecordTree, SyntaxFault> parse_text(std::string_view file, uint32_t most_depth) {
  RecordTree tree;
  return TextParser(file).read_children(tree.root, most_depth).map([&] {
    // Without a header, the sections tell the generation.
    const int64_t guess = tree.root["Documents"] ? 7400 : (tree.root["Objects"] ? 6100 : 0);
    tree.version = tree.root["FBXHeaderExtension"]["FBXVersion"].integer(0, guess);
    return std::move(tree);
  });
}

}  // namespace sinew::fbx
