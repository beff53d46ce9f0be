// Plays a packed clip on a packed character, with the runtime alone.
//   sinew rig pack builtin:mannequin -o hero.rig
//   sinew clip pack builtin:walk --humanoid -o walk.clips
//   play_c hero.rig walk.clips
#include <sinew.h>
#include <stdio.h>
#include <stdlib.h>

static void stop(const char* message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

static void* read_file(const char* path, size_t* size) {
  FILE* file = fopen(path, "rb");
  const long end = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void* bytes = end >= 0 ? malloc((size_t)end + 1) : NULL;
  if (!bytes) {
    perror(path);
    exit(1);
  }
  rewind(file);
  *size = fread(bytes, 1, (size_t)end, file);
  fclose(file);
  return bytes;
}

static void print_head(sinew_pose* pose, const sinew_character* character, const sinew_clip* clip) {
  const size_t joints = sinew_character_count_joints(character);
  const int32_t head = sinew_character_find_bone(character, "head");
  sinew_matrix* model = malloc(joints * sizeof *model);
  if (head < 0 || !model) stop("This example needs a humanoid.");
  for (int frame = 0; frame < 4; ++frame) {
    const float time_s = 0.25f * (float)frame;
    sinew_pose_sample(pose, clip, sinew_clip_wrap_time(clip, time_s));
    sinew_pose_write_matrices(pose, model, joints);
    printf("At %.2f s the head is %.3f m high.\n", time_s, model[head].rows[1][3]);
  }
  free(model);
}

int main(int argc, char** argv) {
  if (argc != 3) stop("Usage: play_c PACKED_CHARACTER PACKED_CLIPS");
  size_t character_size, clips_size;
  void* character_bytes = read_file(argv[1], &character_size);
  void* clips_bytes = read_file(argv[2], &clips_size);

  sinew_character* character;
  sinew_clips* clips;
  sinew_pose* pose;
  sinew_error* error;
  if (sinew_character_load(character_bytes, character_size, SINEW_BORROW, argv[1], &character, &error) ||
      sinew_clips_load(clips_bytes, clips_size, SINEW_BORROW, argv[2], &clips, &error) ||
      sinew_clip_check(sinew_clips_get(clips, 0), character, &error) || sinew_pose_create(character, &pose, &error)) {
    stop(sinew_error_get_message(error));
  }

  printf("Sinew %s with %s\n", sinew_version_get(), sinew_simd_get_name());
  print_head(pose, character, sinew_clips_get(clips, 0));

  sinew_pose_free(pose);
  sinew_clips_free(clips);
  sinew_character_free(character);
  free(clips_bytes);
  free(character_bytes);
  return 0;
}
