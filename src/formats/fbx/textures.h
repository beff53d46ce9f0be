#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/fbx/objects.h"
#include "sinew/asset/mesh.h"

namespace sinew::fbx {

/// The texture with a file that stands behind a layered or procedural one; or null.
const Object* file_texture_of(const Object& texture);

/// Finds the pictures that textures name, in the file or near it, and adds each to the asset once.
/// Every `texture` here is a result of `file_texture_of`.
class TextureLibrary {
 public:
  TextureLibrary(Document& document, const ObjectGraph& graph, std::vector<Image>& images);

  /// As PNG or JPEG. A picture that cannot be found or read gives an image with no bytes.
  Result<Texture> plain(const Object* texture);

  struct Cutout {
    Texture texture;
    AlphaMode mode = AlphaMode::kOpaque;
  };
  /// A colour picture with an opacity map as its alpha. Either may be null.
  Result<Cutout> with_opacity(const Object* color, const Object* opacity);

  /// Two grey maps packed as glTF wants them. Either may be null; one that is missing reads as 1.
  Result<Texture> metallic_roughness(const Object* metallic, const Object* roughness, bool is_glossiness);

  Result<bool> is_present(const Object* texture);
  /// Whether the picture has the blue cast of tangent-space normals, as a height map has not.
  Result<bool> holds_normals(const Object* texture);
  /// One warning each for the pictures that are missing, that cannot be read, and that are turned.
  void warn_of_losses();

 private:
  struct Picture {
    std::string name;
    SharedBytes bytes;
    int image = kNone;
  };

  Result<Picture*> picture_of(const Object& texture);
  Result<SharedBytes> bytes_of(const Object* texture);
  SharedBytes search_folders(const std::string& path) const;
  int add_image(const std::string& name, const SharedBytes& bytes);
  Texture placed(const Object& texture, int image);

  Document& document_;
  std::vector<Image>& images_;
  std::map<std::string, const Record*> embedded_;                                           // By path.
  std::map<std::string, Picture> pictures_;                                                 // By path.
  std::map<std::pair<const uint8_t*, const uint8_t*>, std::pair<int, AlphaMode>> cutouts_;  // By their parts' bytes.
  std::map<std::pair<const uint8_t*, const uint8_t*>, int> packed_;
  std::vector<std::string> missing_;
  std::vector<std::string> unreadable_;
  std::set<std::string> turned_;
};

}  // namespace sinew::fbx
