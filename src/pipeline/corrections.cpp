#include "sinew/pipeline/corrections.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/json_fault.h"
#include "pipeline/side_file.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/report.h"

namespace sinew {
namespace {

constexpr int kCorrectionsFormat = 1;

std::optional<ReferenceSource> reference_named(std::string_view word) {
  if (word == "node") return ReferenceSource::kNodePose;
  if (word == "bind") return ReferenceSource::kBindPose;
  if (word == "first-frame") return ReferenceSource::kFirstFrame;
  if (word == "motion") return ReferenceSource::kMotion;
  return std::nullopt;
}

bool is_generated(const std::string& name) { return name.starts_with("builtin:") || name.starts_with("pack:"); }

bool names_a_file(const std::string& reference) {
  return !reference.empty() && !reference_named(reference) && !is_generated(reference);
}

std::string corrections_path_for(const Host& host, const std::string& path) {
  return side_file_of(host, path, ".fit.json");
}

std::optional<float> seconds_in(std::string_view text) {
  const std::string digits = (trim(text).starts_with('.') ? "0" : "") + std::string(trim(text));
  const nlohmann::json number = nlohmann::json::parse(digits, nullptr, false);
  if (!number.is_number() || !(std::abs(number.get<double>()) < 1e6)) return std::nullopt;
  return number.get<float>();
}

class CorrectionsReader {
 public:
  explicit CorrectionsReader(std::string path) : path_(std::move(path)) {}

  Result<Corrections> read(const std::string& text) {
    // The parser's own error would have to be thrown to tell its place.
    nlohmann::json document;
    try {
      document = nlohmann::json::parse(text, nullptr, true, true);
    } catch (const nlohmann::json::parse_error& error) {
      return fail(json_fault(text, error.byte, path_));
    } catch (const nlohmann::json::exception&) {
      return refuse("", "it holds a number that is too large");
    }
    if (!document.is_object()) return refuse("", "it must hold one JSON object");
    for (const auto& [key, value] : document.items()) SINEW_CHECK(read_member(key, value));
    return corrections_;
  }

 private:
  tl::unexpected<Error> refuse(std::string place, std::string cause) const {
    return fail({.file = path_,
                 .place = std::move(place),
                 .cause = std::move(cause),
                 .remedy = "Correct it, or delete the file and save it again with `sinew retarget --save`"});
  }

  Status read_member(const std::string& key, const nlohmann::json& value) {
    if (key == "format") return value == kCorrectionsFormat ? Status{} : refuse(key, "this Sinew reads format 1 only");
    if (key == "reference") return read_reference(value);
    if (key == "contacts") return read_contacts(value);
    if (key != "floor" && key != "arm_spacing")
      return refuse(key, "the settings are reference, floor, arm_spacing and contacts");
    const int most = key == "floor" ? 1000 : 90;
    if (!value.is_number() || std::abs(value.get<double>()) > most)
      return refuse(key, fmt::format("it must be a number from -{0} to {0}", most));
    (key == "floor" ? corrections_.floor_m : corrections_.arm_spacing_deg) = value.get<float>();
    return {};
  }

  Status read_reference(const nlohmann::json& value) {
    if (!value.is_string())
      return refuse("reference", "it must be node, bind, first-frame, motion or the name of a file");
    corrections_.reference = value.get<std::string>();
    if (!names_a_file(corrections_.reference)) return {};
    const std::optional<std::string> inside = contained_path(corrections_.reference);
    if (!inside) return refuse("reference", "it names a file outside its folder");
    corrections_.reference = join_paths(folder_of(path_), *inside);
    return {};
  }

  Status read_contacts(const nlohmann::json& clips) {
    if (!clips.is_object()) return refuse("contacts", "it must hold a list for each clip");
    for (const auto& [clip, list] : clips.items()) {
      std::vector<Contact>& contacts = corrections_.contacts[clip];
      for (const nlohmann::json& item : list) {
        const Result<std::vector<Contact>> parsed =
            parse_contact(item.is_string() ? item.get<std::string>() : item.type_name());
        if (!parsed) return refuse("contacts." + clip, parsed.error().cause);
        contacts.insert(contacts.end(), parsed->begin(), parsed->end());
      }
    }
    return {};
  }

  std::string path_;
  Corrections corrections_;
};

// A stored file may only name what lies in its own folder.
Result<std::string> reference_to_store(const Host& host, const std::string& path, const std::string& reference) {
  if (!names_a_file(reference)) return reference;
  const std::string folder = host.files->real_path(folder_of(path)) + "/";
  const std::string file = host.files->real_path(reference);
  if (file.starts_with(folder)) return file.substr(folder.size());
  return fail({.code = ErrorCode::kInvalidArgument,
               .file = reference,
               .cause = fmt::format("it lies outside the folder of {}, so it cannot be saved as its reference", path),
               .remedy = "Copy it into that folder, or leave out --save"});
}

}  // namespace

Result<std::vector<Contact>> parse_contact(const std::string& text) {
  if (text == "none") return std::vector<Contact>{};
  const size_t equals = text.find('=');
  const size_t dash = text.find('-', equals);
  const std::string part(trim(text.substr(0, equals)));
  const std::string side = part.ends_with("Foot") ? part.substr(0, part.size() - 4) : "";
  std::vector<Contact> contacts;
  for (const std::string& name : side.empty() ? std::vector{part} : std::vector{side + "Heel", side + "Toe"}) {
    if (dash == std::string::npos || !contact_part_named(name)) break;
    const std::optional<float> start_s = seconds_in(text.substr(equals + 1, dash - equals - 1));
    const std::optional<float> end_s = seconds_in(text.substr(dash + 1));
    if (start_s && end_s && *start_s <= *end_s) contacts.push_back({*contact_part_named(name), *start_s, *end_s});
  }
  if (!contacts.empty()) return contacts;
  return fail({.code = ErrorCode::kInvalidArgument,
               .cause = fmt::format("\"{}\" is no contact such as \"leftFoot=0.1-0.45\"", text),
               .remedy =
                   "Give a part (leftFoot, leftHeel, leftToe, leftHand, leftKnee, their right twins, hips or chest) "
                   "and its first and last time in seconds"});
}

Result<Corrections> load_corrections(const Host& host, const std::string& path, const Corrections& given) {
  const std::string file = corrections_path_for(host, path);
  if (is_generated(path) || host.files->kind(file) != FileKind::kFile) return given;
  SINEW_TRY(const SharedBytes bytes, host.files->read(file, host.limits));
  SINEW_TRY(Corrections corrections, CorrectionsReader(file).read(decode_text(bytes.view())));
  if (!given.reference.empty()) corrections.reference = given.reference;
  if (given.floor_m) corrections.floor_m = given.floor_m;
  if (given.arm_spacing_deg) corrections.arm_spacing_deg = given.arm_spacing_deg;
  for (const auto& [clip, contacts] : given.contacts) corrections.contacts[clip] = contacts;
  return corrections;
}

Result<std::string> save_corrections(const Host& host, const std::string& path, const Corrections& corrections) {
  if (is_generated(path)) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .file = path,
                 .cause = "it is no file of yours, so nothing can be saved beside it",
                 .remedy = "Write it to a file with `sinew convert`, or leave out --save"});
  }
  Json document = Json::Object{{"format", kCorrectionsFormat}};
  SINEW_TRY(const std::string reference, reference_to_store(host, path, corrections.reference));
  if (!reference.empty()) document.add("reference", reference);
  if (corrections.floor_m) document.add("floor", *corrections.floor_m);
  if (corrections.arm_spacing_deg) document.add("arm_spacing", *corrections.arm_spacing_deg);
  Json::Object clips;
  for (const auto& [clip, contacts] : corrections.contacts) {
    Json::Array spans;
    for (const Contact& contact : contacts)
      spans.emplace_back(fmt::format("{}={:.4f}-{:.4f}", name_of(contact.part), contact.start_s, contact.end_s));
    clips.emplace_back(clip, std::move(spans));
  }
  if (!clips.empty()) document.add("contacts", std::move(clips));
  std::string file = corrections_path_for(host, path);
  SINEW_CHECK(host.files->write(file, as_bytes(to_string(document) + "\n")));
  return file;
}

Result<FitOverrides> to_overrides(const Host& host, const Corrections& corrections) {
  FitOverrides overrides{.reference = reference_named(corrections.reference),
                         .floor_m = corrections.floor_m,
                         .arm_spacing_deg = corrections.arm_spacing_deg.value_or(0),
                         .contacts = corrections.contacts};
  if (!overrides.reference && !corrections.reference.empty()) {
    Result<Asset> model = load_asset(host, corrections.reference);
    if (!model && model.error().code == ErrorCode::kNotFound)
      model.error().remedy = "As a reference pose, give node, bind, first-frame, motion or a model's file";
    if (!model) return fail(model.error());
    overrides.reference_model = std::make_shared<const Asset>(skeleton_of(*model));
  }
  return overrides;
}

Result<Performer> make_performer(const Host& host, const Asset& asset) {
  SINEW_TRY(const Corrections corrections, load_corrections(host, asset.path));
  SINEW_TRY(const FitOverrides overrides, to_overrides(host, corrections));
  return Performer::make(asset, overrides);
}

}  // namespace sinew
