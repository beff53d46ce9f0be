#include "gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <map>

#include "core/text.h"
#include "sinew/native/storage.h"

namespace sinew::server {
namespace {

constexpr std::string_view kPacksPath = "packs/";
constexpr size_t kShortestToken = 16;

bool is_made_of(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || marks.find(static_cast<char>(letter)) != std::string_view::npos;
  });
}

// Takes as long wherever they differ.
bool is_same_secret(std::string_view a, std::string_view b) {
  size_t difference = a.size() ^ b.size();
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) difference |= static_cast<unsigned char>(a[i] ^ b[i]);
  return difference == 0;
}

std::string in_url(const std::string& address) {
  return address.find(':') == std::string::npos ? address : "[" + address + "]";
}

std::string without_port(const std::string& host) {
  const size_t colon = host.rfind(':');
  return colon == std::string::npos || host.ends_with(']') ? host : host.substr(0, colon);
}

std::string after_scheme(const std::string& origin) {
  return origin.substr(std::min(origin.size(), origin.find("//") + 2));
}

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    unsigned code = 0;
    const char* digits = text.data() + i + 1;
    const bool is_escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += is_escape ? static_cast<char>(code) : text[i];
    if (is_escape) i += 2;
  }
  return plain;
}

std::string media_type_of(const std::string& path) {
  static const std::map<std::string, std::string> types{{"html", "text/html; charset=utf-8"},
                                                        {"js", "text/javascript"},
                                                        {"mjs", "text/javascript"},
                                                        {"css", "text/css"},
                                                        {"json", "application/json"},
                                                        {"wasm", "application/wasm"},
                                                        {"svg", "image/svg+xml"},
                                                        {"png", "image/png"},
                                                        {"jpg", "image/jpeg"},
                                                        {"gif", "image/gif"},
                                                        {"ico", "image/x-icon"},
                                                        {"woff2", "font/woff2"},
                                                        {"txt", "text/plain; charset=utf-8"}};
  const auto found = types.find(to_lower(path.substr(path.rfind('.') + 1)));
  return found == types.end() ? "application/octet-stream" : found->second;
}

Answer turn_away(unsigned status, const char* why) { return {.status = status, .body = std::string(why) + "\n"}; }

}  // namespace

Result<Gate> Gate::make(const Host& host, const Options& options) {
  Gate gate;
  gate.host_ = host;
  gate.offers_packs_ = options.offers_packs;
  const char* given = std::getenv("SINEW_TOKEN");
  gate.token_ = given != nullptr ? given : random_token();
  if (gate.token_.size() < kShortestToken || !is_made_of(gate.token_, "-_")) {
    return fail({ErrorCode::kInvalidArgument, "", "SINEW_TOKEN", "this is no token",
                 "Give 16 or more random letters and digits, or unset it"});
  }
  if (!options.folder.empty()) {
    if (host.files->kind(options.folder) != FileKind::kFolder) {
      return fail({ErrorCode::kNotFound, options.folder, "", "there is no such folder", "Check the path"});
    }
    gate.folder_ = host.files->real_path(options.folder);
    if (!gate.folder_.ends_with('/')) gate.folder_ += '/';
  }
  std::string& origin = gate.public_origin_ = to_lower(options.public_url);
  if (origin.ends_with('/')) origin.pop_back();
  const bool has_scheme = origin.starts_with("https://") || origin.starts_with("http://");
  if (!origin.empty() && (!has_scheme || !is_made_of(after_scheme(origin), "-.:[]"))) {
    return fail({ErrorCode::kInvalidArgument, "", "--public-url", "this is no scheme and host",
                 "Give one such as https://scenes.example.org"});
  }
  return gate;
}

std::string Gate::link(const std::string& address, int port) const {
  return fmt::format(
      "{}/{}/", public_origin_.empty() ? fmt::format("http://{}:{}", in_url(address), port) : public_origin_, token_);
}

Answer Gate::answer(const Visit& visit) const {
  // A page of another site may point a name of its own at this address, or just ask for it.
  const std::string host = to_lower(visit.host);
  const std::string name = without_port(host);
  const bool is_public = !public_origin_.empty() && name == without_port(after_scheme(public_origin_));
  if (!is_public && name != "localhost" && name != in_url(visit.local_address))
    return turn_away(403, "This server does not go by that name.");
  if (const std::string origin = to_lower(visit.origin);
      !origin.empty() && origin != public_origin_ && origin != "http://" + host) {
    return turn_away(403, "Pages of other sites are not served.");
  }

  const std::string path = visit.target.substr(0, visit.target.find('?'));
  const size_t slash = path.find('/', 1);
  if (slash == std::string::npos || !is_same_secret(std::string_view(path).substr(1, slash - 1), token_)) {
    return turn_away(403, "Use the whole link that the server printed.");
  }
  const std::string rest = percent_decoded(std::string_view(path).substr(slash + 1));
  if (rest == "scene") return {.status = 426, .body = "This is a WebSocket.\n", .is_scene = true};
  if (folder_.empty() && rest.empty())
    return {.body = "Sinew is sharing a scene. Its WebSocket is this link, followed by \"scene\".\n"};
  if (offers_packs_ && rest.starts_with(kPacksPath))
    return rest == kPacksPath ? list_of_packs() : static_file(packs_folder(), rest.substr(kPacksPath.size()));
  Answer file = static_file(folder_, rest.empty() || rest.ends_with('/') ? rest + "index.html" : rest);
  // The editor's assets are named by their content. Kept by the browser, they can start a worker with the server away.
  file.never_changes = offers_packs_ && file.status == 200 && rest.starts_with("assets/");
  return file;
}

std::string Gate::packs_folder() const { return host_.files->real_path(host_.data_folder + "/packs") + "/"; }

Answer Gate::list_of_packs() const {
  const auto names_in = [&](const std::string& folder) {
    std::vector<std::string> names = host_.files->list(packs_folder() + folder).value_or(std::vector<std::string>());
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    return names;
  };
  Json::Array paths;
  for (const std::string& pack : names_in("")) {
    for (const std::string& file : names_in(pack)) paths.emplace_back(fmt::format("{}/{}", pack, file));
  }
  return {.type = media_type_of(".json"), .body = to_string(Json(std::move(paths)))};
}

Answer Gate::static_file(const std::string& folder, const std::string& path) const {
  const bool is_plain =
      !folder.empty() && ("/" + path).find("/.") == std::string::npos && path.find('\0') == std::string::npos;
  const std::string real = is_plain ? host_.files->real_path(folder + path) : "";
  if (is_plain && real.starts_with(folder) && host_.files->kind(real) == FileKind::kFile) {
    if (const Result<SharedBytes> bytes = host_.files->read(real, host_.limits)) {
      return {.type = media_type_of(path), .body = std::string(as_text(bytes->view()))};
    }
  }
  return turn_away(404, "There is no such file.");
}

}  // namespace sinew::server
