// Puts every clip of one file on the character of another.
//   retarget_c builtin:brute builtin:walk brute-walks.glb
#include <sinew.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 4) {
    fputs("Usage: retarget_c CHARACTER CLIPS OUTPUT\n", stderr);
    return 2;
  }
  sinew_host* host = NULL;
  sinew_asset* character = NULL;
  sinew_asset* source = NULL;
  sinew_error* error = NULL;

  const int failed = sinew_host_create(&host, &error) || sinew_asset_load(host, argv[1], &character, &error) ||
                     sinew_asset_load(host, argv[2], &source, &error) ||
                     sinew_asset_retarget(character, source, NULL, SINEW_FIT_FULL, &error) ||
                     sinew_asset_save(character, argv[3], &error);

  for (size_t i = 0; i < sinew_asset_count_warnings(character); ++i) {
    fprintf(stderr, "warning: %s\n", sinew_error_get_message(sinew_asset_get_warning(character, i)));
  }
  if (failed) fprintf(stderr, "%s\n", sinew_error_get_message(error));

  sinew_error_free(error);
  sinew_asset_free(source);
  sinew_asset_free(character);
  sinew_host_free(host);
  return failed;
}
