#include "sinew/native/host.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <cstdlib>

#include "native/codecs.h"
#include "native/disk.h"
#include "native/download.h"
#include "native/simplifier.h"
#include "native/today.h"

namespace sinew {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string data_folder() {
  if (std::string home = environment("SINEW_HOME"); !home.empty()) return home;
  if (const std::string data = environment("XDG_DATA_HOME"); !data.empty()) return data + "/sinew";
  return environment("HOME") + "/.local/share/sinew";
}

void on_every_core(size_t count, const std::function<void(size_t)>& work) {
  // A thread that waits for an inner loop must not pick up more of the outer one, or a batch
  // would hold many files in memory at once.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, work); });
}

}  // namespace

Host native_host() {
  return {.files = make_disk(),
          .codecs = native_codecs(),
          .parallel_for = on_every_core,
          .download = [](const DownloadRequest& request) { return download(request); },
          .today = today(),
          .data_folder = data_folder(),
          .simplify = simplify_triangles};
}

}  // namespace sinew
