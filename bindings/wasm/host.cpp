// The host under Emscripten: its file system, one thread, and neither network nor mesh codecs.
#include "sinew/native/host.h"

#include "native/disk.h"
#include "native/today.h"

sinew::Host sinew::native_host() { return {.files = make_disk(), .today = today(), .data_folder = "/packs"}; }
