#include "formats/unity/yaml.h"

#ifdef __wasm__

sinew::Result<sinew::unity::Value> sinew::unity::parse_yaml(const std::string& /*text*/, const std::string& path,
                                                            size_t /*first_line*/) {
  return fail({.code = ErrorCode::kUnsupported,
               .file = path,
               .cause = "the WebAssembly build does not read Unity's files",
               .remedy = "Turn it into a graph file with `sinew graph import`"});
}

#else

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

namespace sinew::unity {
namespace {

// Unity writes no aliases, so none is followed, and a file cannot blow itself up with them.
class YamlTreeBuilder : public YAML::EventHandler {
 public:
  Value result() { return open_.front().empty() ? Value() : std::move(open_.front().front()); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { open_.back().emplace_back(""); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { OnNull(mark, anchor); }

  void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& text) override {
    open_.back().emplace_back(text);
  }

  void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.emplace_back();
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    OnSequenceStart(mark, tag, anchor, style);
  }

  void OnSequenceEnd() override { close(std::move(open_.back())); }

  void OnMapEnd() override {
    gltf::Array& flat = open_.back();
    gltf::Object members;
    for (size_t i = 0; i + 1 < flat.size(); i += 2)
      members.emplace_back(Entry(&flat[i]).text(), std::move(flat[i + 1]));
    close(std::move(members));
  }

 private:
  void close(Value list) {
    open_.pop_back();
    open_.back().push_back(std::move(list));
  }

  std::vector<gltf::Array> open_ = std::vector<gltf::Array>(1);
};

}  // namespace

Result<Value> parse_yaml(const std::string& text, const std::string& path, size_t first_line) {
  try {
    std::istringstream stream(text);
    YamlTreeBuilder builder;
    YAML::Parser(stream).HandleNextDocument(builder);
    return builder.result();
  } catch (const YAML::Exception& fault) {
    return fail({.file = path,
                 .place = "line " + std::to_string(first_line + std::max(0, fault.mark.line)),
                 .cause = "this is not valid YAML: " + fault.msg,
                 .remedy = "Save it again from Unity, and resolve any merge conflict in it"});
  }
}

}  // namespace sinew::unity

#endif
