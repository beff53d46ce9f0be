#include "sinew/runtime/liveliness.h"

#include <bit>

#include "runtime/container.h"

// The section is a version and then every field in turn, each as one 32-bit word. A list or a text
// has its length first.
namespace sinew {
namespace {

constexpr std::string_view kLivelinessSection = "liveliness";
constexpr uint32_t kLivelinessVersion = 1;

// Hands the fields of an item to `visit`, in their order in the file. `T` may be const.
template <typename T, typename Visit>
void visit_fields(T& v, Visit& visit) {
  using Item = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Item, Vec3>) {
    visit(v.x, v.y, v.z);
  } else if constexpr (std::is_same_v<Item, Vec4>) {
    visit(v.x, v.y, v.z, v.w);
  } else if constexpr (std::is_same_v<Item, Collider>) {
    visit(v.node, v.shape, v.inside, v.offset, v.tail, v.normal, v.radius_m);
  } else if constexpr (std::is_same_v<Item, SpringSettings>) {
    visit(v.stiffness, v.drag, v.gravity, v.gravity_direction, v.radius_m);
  } else if constexpr (std::is_same_v<Item, SpringJoint>) {
    visit(v.node, v.tail, v.settings);
  } else if constexpr (std::is_same_v<Item, Spring>) {
    visit(v.name, v.joints, v.colliders, v.center);
  } else if constexpr (std::is_same_v<Item, Constraint>) {
    visit(v.node, v.source, v.kind, v.axis, v.weight);
  } else if constexpr (std::is_same_v<Item, MorphBind>) {
    visit(v.morph, v.weight);
  } else if constexpr (std::is_same_v<Item, MaterialBind>) {
    visit(v.material, v.property, v.base, v.target);
  } else if constexpr (std::is_same_v<Item, Expression>) {
    visit(v.name, v.binary, v.mouth, v.blink, v.look, v.morphs, v.materials);
  } else if constexpr (std::is_same_v<Item, GazeRange>) {
    visit(v.input_deg, v.output);
  } else if constexpr (std::is_same_v<Item, GazeRules>) {
    visit(v.by_expression, v.offset, v.inner, v.outer, v.down, v.up);
  } else {
    visit(v.colliders, v.springs, v.constraints, v.expressions, v.gaze);
  }
}

template <typename T>
constexpr bool kIsOneWord = std::is_integral_v<T> || std::is_enum_v<T>;

template <typename T>
concept ListOfFields = requires(T list) { list.emplace_back(); } || std::is_same_v<T, std::string>;

constexpr uint32_t last_value_of(ColliderShape) { return static_cast<uint32_t>(ColliderShape::kPlane); }
constexpr uint32_t last_value_of(ConstraintKind) { return static_cast<uint32_t>(ConstraintKind::kRotation); }
constexpr uint32_t last_value_of(Override) { return static_cast<uint32_t>(Override::kBlend); }
constexpr uint32_t last_value_of(MaterialProperty) {
  return static_cast<uint32_t>(MaterialProperty::kTextureTransform);
}

struct FieldWriter {
  template <typename... T>
  void operator()(const T&... fields) {
    (write(fields), ...);
  }

  template <typename T>
  void write(const T& field) {
    if constexpr (std::is_same_v<T, float>) {
      words.push_back(std::bit_cast<uint32_t>(field));
    } else if constexpr (std::is_same_v<T, char>) {
      words.push_back(static_cast<unsigned char>(field));
    } else if constexpr (kIsOneWord<T>) {
      words.push_back(static_cast<uint32_t>(field));
    } else if constexpr (ListOfFields<T>) {
      write(field.size());
      for (const auto& item : field) write(item);
    } else if constexpr (std::is_same_v<T, std::optional<GazeRules>>) {
      write(field.has_value());
      if (field) write(*field);
    } else {
      visit_fields(field, *this);
    }
  }

  std::vector<uint32_t> words;
};

struct FieldReader {
  template <typename... T>
  void operator()(T&... fields) {
    (read(fields), ...);
  }

  uint32_t word() {
    uint32_t value = 0;
    is_sound = is_sound && bytes.size() >= sizeof value;
    if (!is_sound) return 0;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes = bytes.subspan(sizeof value);
    return value;
  }

  template <typename T>
  void read(T& field) {
    if constexpr (std::is_same_v<T, float>) {
      field = std::bit_cast<float>(word());
      is_sound = is_sound && std::isfinite(field);
    } else if constexpr (kIsOneWord<T>) {
      const uint32_t value = word();
      if constexpr (std::is_enum_v<T>) is_sound = is_sound && value <= last_value_of(T{});
      field = static_cast<T>(is_sound ? value : 0);
    } else if constexpr (ListOfFields<T>) {
      for (uint32_t left = word(); left > 0 && is_sound; --left) {
        field.push_back({});
        read(field.back());
      }
    } else if constexpr (std::is_same_v<T, std::optional<GazeRules>>) {
      if (word() != 0) read(field.emplace());
    } else {
      visit_fields(field, *this);
    }
  }

  ByteView bytes;
  bool is_sound = true;
};

}  // namespace

Result<Liveliness> load_liveliness(PackedCharacter character, std::string_view file) {
  FieldReader reader{character.section(kLivelinessSection)};
  Liveliness liveliness;
  if (reader.bytes.empty()) return liveliness;
  if (reader.word() > kLivelinessVersion) {
    return fail({.code = ErrorCode::kUnsupported,
                 .file = std::string(file),
                 .cause = "its springs and expressions were packed by a later version of Sinew",
                 .remedy = "Update Sinew, or pack the character again"});
  }
  reader(liveliness);
  if (!reader.is_sound) return packed::malformed(file, {}, "its springs and expressions are invalid");
  return liveliness;
}

Bytes with_liveliness(PackedCharacter character, const Liveliness& liveliness) {
  FieldWriter writer;
  writer(kLivelinessVersion, liveliness);
  const ByteView bytes(reinterpret_cast<const uint8_t*>(writer.words.data()), writer.words.size() * sizeof(uint32_t));
  return with_section(character, kLivelinessSection, bytes);
}

}  // namespace sinew
