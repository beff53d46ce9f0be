// Poses a thousand characters in one call, with the runtime alone. It takes the files that play.c does.
#include <sinew/runtime/crowd.h>

#include <cstdio>
#include <fstream>
#include <iterator>

namespace {

sinew::Bytes read_file(const char* path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

sinew::Status pose_crowd(const char* character_path, const char* clips_path) {
  // These are used in place, so they must outlive the character and the clips.
  const sinew::Bytes character_bytes = read_file(character_path);
  const sinew::Bytes clips_bytes = read_file(clips_path);
  SINEW_TRY(const auto character, sinew::PackedCharacter::load(character_bytes, character_path));
  SINEW_TRY(const auto clips, sinew::PackedClip::load_all(clips_bytes, clips_path));
  const sinew::PackedClip clip = clips.at(0);
  SINEW_CHECK(sinew::check_suits(clip, character));

  constexpr size_t kCount = 1000;
  std::vector<sinew::Layer> layers(kCount);
  std::vector<sinew::CrowdMember> members(kCount);
  for (size_t i = 0; i < kCount; ++i) {
    layers[i] = {.clip = clip, .time_s = clip.wrap(0.25f * static_cast<float>(i))};
    members[i].layers = {&layers[i], 1};
  }

  // With a job system, give each thread a worker and a range of the members.
  std::vector<sinew::Matrix3x4> model(kCount * character.joint_count());
  sinew::CrowdWorker worker(character);
  worker.update({.members = members, .model_from_joint = model});

  const int head = character.joint_of(sinew::Bone::kHead);
  for (size_t i = 0; i < 4 && head != sinew::kNone; ++i) {
    const sinew::Vec3 head_m = sinew::to_affine(model[i * character.joint_count() + head]).translation;
    std::printf("At %.2f s the head is %.3f m high.\n", layers[i].time_s, head_m.y);
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("Usage: crowd_cpp PACKED_CHARACTER PACKED_CLIPS\n", stderr);
    return 2;
  }
  const sinew::Status done = pose_crowd(argv[1], argv[2]);
  if (!done) std::fprintf(stderr, "%s\n", sinew::to_string(done.error()).c_str());
  return done ? 0 : 1;
}
