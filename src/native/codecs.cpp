#include "native/codecs.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <exception>

namespace sinew {
namespace {

tl::unexpected<Error> undecodable(std::string cause, ErrorCode code = ErrorCode::kMalformedFile) {
  return fail({.code = code, .cause = std::move(cause), .remedy = "Export the file again, without compression"});
}

// The library asserts on sizes that the extension forbids, so they are checked first.
bool suits_its_mode(const MeshoptView& view) {
  if (view.mode == "ATTRIBUTES") {
    if (view.filter == "OCTAHEDRAL") return view.stride == 4 || view.stride == 8;
    if (view.filter == "QUATERNION") return view.stride == 8;
    return view.stride % 4 == 0 && view.stride > 0 && view.stride <= 256;
  }
  const bool holds_indices = view.mode == "INDICES" || (view.mode == "TRIANGLES" && view.count % 3 == 0);
  return holds_indices && view.filter == "NONE" && (view.stride == 2 || view.stride == 4);
}

Result<Bytes> decode_meshopt(const MeshoptView& view) {
  constexpr uint8_t kVersionOneVertices = 0xA1;
  if (!suits_its_mode(view)) return undecodable("this meshopt mode, filter and stride do not go together");
  auto* decode = meshopt_decodeVertexBuffer;
  if (view.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (view.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  Bytes bytes(view.count * view.stride);
  if (decode(bytes.data(), view.count, view.stride, view.bytes.data(), view.bytes.size()) != 0) {
    if (!view.bytes.empty() && view.bytes.front() == kVersionOneVertices) {
      return undecodable("the installed meshoptimizer cannot decode version 1 vertex data", ErrorCode::kUnsupported);
    }
    return undecodable("the meshopt data is damaged");
  }
  if (view.filter == "OCTAHEDRAL") {
    meshopt_decodeFilterOct(bytes.data(), view.count, view.stride);
  } else if (view.filter == "QUATERNION") {
    meshopt_decodeFilterQuat(bytes.data(), view.count, view.stride);
  } else if (view.filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(bytes.data(), view.count, view.stride);
  } else if (view.filter != "NONE") {
    return undecodable("Sinew has no meshopt filter " + std::string(view.filter), ErrorCode::kUnsupported);
  }
  return bytes;
}

Result<DracoMesh> copy_draco_mesh(draco::Mesh& mesh) {
  DracoMesh copy{.vertex_count = mesh.num_points()};
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) copy.triangles.push_back(corner.value());
  }
  for (int32_t i = 0; i < mesh.num_attributes(); ++i) {
    draco::PointAttribute& attribute = *mesh.attribute(i);
    attribute.set_normalized(false);
    const size_t width = attribute.num_components();
    std::vector<float>& values = copy.attributes[attribute.unique_id()];
    values.resize(copy.vertex_count * width);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      const draco::AttributeValueIndex index = attribute.mapped_index(point);
      if (index.value() >= attribute.size() || !attribute.ConvertValue(index, values.data() + point.value() * width)) {
        return undecodable("the Draco data is damaged");
      }
    }
  }
  return copy;
}

Result<DracoMesh> decode_draco(ByteView bytes) {
  try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!mesh.ok()) return undecodable("the Draco data is damaged (" + mesh.status().error_msg_string() + ")");
    return copy_draco_mesh(*mesh.value());
  } catch (const std::exception&) {  // Draco allocates whatever a damaged header asks for.
    return undecodable("the Draco data is damaged");
  }
}

}  // namespace

MeshCodecs native_codecs() { return {.meshopt = decode_meshopt, .draco = decode_draco}; }

}  // namespace sinew
