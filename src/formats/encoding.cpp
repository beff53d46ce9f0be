#include "formats/encoding.h"

#include <fmt/format.h>

#include "core/text.h"

namespace sinew {

bool is_in_code_page(std::string_view bytes) {
  const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || bytes.find('\0') < 2;
  // What was UTF-8 already stays as it is, but for a byte order mark.
  return !is_wide && !bytes.ends_with(decode_text(as_bytes(bytes)));
}

Warning code_page_warning(const std::string& path, std::span<const std::string> names) {
  return {.file = path,
          .cause = fmt::format("its text is not UTF-8 and is read as Latin-1, which garbles other scripts{}{}",
                               names.empty() ? "" : ": ", list_in_words(names, 3)),
          .remedy =
              "If a name looks wrong, open the file in a text editor with its own encoding, such as Windows-1251 or "
              "Shift-JIS, and save it as UTF-8"};
}

}  // namespace sinew
